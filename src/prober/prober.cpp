#include <morris/outcomes.h>

#include <algorithm>
#include <new>

#include "game/names.h"
#include "game/settings_text.h"
#include "game/setup.h"
#include "outcomes/picker.h"
#include "prober/portable_file.h"

using namespace morris;

struct morris_file {
  OutcomeFile outcomes;
  std::string rulesText = settingsText(outcomes.rules());
  Setups setups{outcomes.rules()};
};

struct morris_game {
  const Board& board() const { return game.rules().board; }

  void noteEnding() {
    const auto over = game.ending();
    ending = over ? endingText(game.rules(), game.position(), *over) : "";
  }

  void requireUnfinished() const {
    if (!ending.empty()) throw InputError("the game is over. " + ending);
  }

  Game game;
  RatingSearch search;
  Picker picker{search};
  std::string ending;
  std::vector<morris_move> moves;
};

namespace {

template <std::size_t size>
void copyText(std::string_view text, char (&room)[size]) {  // NOLINT(modernize-avoid-c-arrays)
  room[text.copy(room, size - 1)] = '\0';
}

/// Returns what `action` does, or else `failed`. No exception may pass into C.
template <class Result, class Action>
Result guarded(Result failed, morris_error* error, Action action) {
  const auto report = [&](morris_fault fault, const char* message) {
    if (error == nullptr) return failed;
    error->fault = fault;
    copyText(message, error->message);
    return failed;
  };
  try {
    return action();
  } catch (const InputError& problem) {
    return report(MORRIS_BAD_INPUT, problem.what());
  } catch (const DamagedOutcomes& problem) {
    return report(MORRIS_DAMAGED, problem.what());
  } catch (const NewerFormat& problem) {
    return report(MORRIS_TOO_NEW, problem.what());
  } catch (const std::bad_alloc&) {
    return report(MORRIS_MACHINE, "out of memory");
  } catch (const std::exception& problem) {
    return report(MORRIS_MACHINE, problem.what());
  }
}

/// So that a caller who did not see an earlier call fail gets an error, and no crash.
template <class Thing>
Thing& given(Thing* pointer, const char* name) {
  if (pointer == nullptr) throw InputError(std::string(name) + " is NULL");
  return *pointer;
}

morris_value publicValue(const morris_game& game, const Forecast& forecast) {
  const int outcome =
      static_cast<int>(forecast.value.least()) + static_cast<int>(forecast.value.most()) - 2;
  int rating = std::min<int>(std::abs(forecast.rating), MORRIS_QUICK_WIN);
  if (rating > spoiltWin)
    rating = game.search.file().scaleAt(game.game.position()).isSlow(forecast.rating)
                 ? MORRIS_SLOW_WIN
                 : MORRIS_QUICK_WIN;
  return {static_cast<morris_outcome>(outcome),
          static_cast<morris_rating>(forecast.rating < 0 ? -rating : rating)};
}

int number(Point point) { return point == noPoint ? -1 : point; }

morris_move publicMove(const morris_game& game, const MoveForecast& forecast) {
  const Move move = forecast.move;
  morris_move result = {.from = number(move.from),
                        .to = number(move.to),
                        .taken = number(move.taken),
                        .also_taken = number(move.alsoTaken),
                        .value = publicValue(game, forecast)};
  copyText(moveName(game.board(), move), result.name);
  return result;
}

[[noreturn]] void refusePoint(const Rules& rules) {
  throw InputError(fmt::format("the board has only the points 0 to {}", rules.board.size() - 1));
}

Game gameFrom(const morris_file& file, const morris_position& position) {
  const Rules& rules = file.outcomes.rules();
  if (!containsAll(rules.board.points(), position.white | position.black)) refusePoint(rules);
  const auto banOf = [&](int from, int to) {
    if (from == to) return Ban();
    if (std::min(from, to) < 0 || std::max(from, to) >= rules.board.size()) refusePoint(rules);
    return Ban{static_cast<Point>(from), static_cast<Point>(to)};
  };
  const Position start = file.setups.complete(
      {position.white, position.black, position.white_in_hand, position.black_in_hand,
       position.black_to_move != 0 ? Colour::black : Colour::white,
       banOf(position.white_barred_from, position.white_barred_to),
       banOf(position.black_barred_from, position.black_barred_to)});
  const int limit = limitIn(rules, start);
  if (position.clock < 0 || position.clock > limit)
    throw InputError(
        fmt::format("the clock must be from 0 to {}, not {}", grouped(limit), position.clock));
  return {rules, start, position.clock};
}

}  // namespace

morris_file* morris_open(const char* path, morris_error* error) {
  return guarded<morris_file*>(nullptr, error, [&] {
    return new morris_file{{std::make_unique<PortableFile>(&given(path, "the path")), path}};
  });
}

morris_file* morris_open_memory(const void* bytes, size_t size, morris_error* error) {
  return guarded<morris_file*>(nullptr, error, [&] {
    const std::span all(&given(static_cast<const std::byte*>(bytes), "the memory"), size);
    return new morris_file{{std::make_unique<MemorySource>(all), "the file in memory"}};
  });
}

void morris_close(morris_file* file) { delete file; }

const char* morris_rules(const morris_file* file) { return file->rulesText.c_str(); }

const char* morris_point_name(const morris_file* file, int point) {
  const Board& board = file->outcomes.rules().board;
  return point >= 0 && point < board.size() ? board.name(point).c_str() : nullptr;
}

morris_game* morris_new_game(const morris_file* file, const morris_position* position,
                             morris_error* error) {
  return guarded<morris_game*>(nullptr, error, [&] {
    const OutcomeFile& outcomes = given(file, "the file").outcomes;
    std::unique_ptr<morris_game> game(
        new morris_game{position == nullptr ? Game(outcomes.rules()) : gameFrom(*file, *position),
                        RatingSearch(outcomes)});
    game->noteEnding();
    return game.release();
  });
}

void morris_free_game(morris_game* game) { delete game; }

morris_position morris_position_of(const morris_game* game) {
  const Position& position = game->game.position();
  const Ban white = position.ban(Colour::white);
  const Ban black = position.ban(Colour::black);
  return {position.men(Colour::white),
          position.men(Colour::black),
          position.hand(Colour::white),
          position.hand(Colour::black),
          int{position.toMove == Colour::black},
          game->game.quietPlies(),
          number(white.from),
          number(white.to),
          number(black.from),
          number(black.to)};
}

const char* morris_ending(const morris_game* game) {
  return game->ending.empty() ? nullptr : game->ending.c_str();
}

int morris_play(morris_game* game, const char* name, morris_error* error) {
  return guarded(-1, error, [&] {
    given(game, "the game").requireUnfinished();
    const std::string wanted = lowercase(trim(&given(name, "the move")));
    const std::vector<Move> legal = game->game.legalMoves();
    const auto found = std::ranges::find_if(legal, [&](Move move) {
      return moveName(game->board(), move) == wanted ||
             moveName(game->board(), move.taking(move.alsoTaken, move.taken)) == wanted;
    });
    if (found == legal.end()) {
      throw InputError(fmt::format("{} is not among the legal moves: {}", quote(name),
                                   moveNames(game->board(), legal)));
    }
    game->game.play(*found);
    game->noteEnding();
    return 0;
  });
}

int morris_undo(morris_game* game, morris_error* error) {
  return guarded(-1, error, [&] {
    if (given(game, "the game").game.moves().empty())
      throw InputError("there is no move to take back");
    game->game.undo();
    game->noteEnding();
    return 0;
  });
}

int morris_probe(morris_game* game, morris_value* value, morris_error* error) {
  return guarded(-1, error, [&] {
    morris_game& own = given(game, "the game");
    given(value, "the value") = publicValue(own, forecastOf(own.search, own.game));
    return 0;
  });
}

int morris_moves(morris_game* game, const morris_move** moves, morris_error* error) {
  return guarded(-1, error, [&] {
    morris_game& own = given(game, "the game");
    own.moves = mapped(forecastsOfMoves(own.search, own.game),
                       [&](const MoveForecast& each) { return publicMove(own, each); });
    given(moves, "the list") = own.moves.data();
    return static_cast<int>(own.moves.size());
  });
}

int morris_pick(morris_game* game, int effort, morris_move* move, morris_error* error) {
  return guarded(-1, error, [&] {
    morris_game& own = given(game, "the game");
    own.requireUnfinished();
    if (effort < 0) throw InputError("the effort cannot be below 0");
    given(move, "the move") =
        publicMove(own, own.picker.pick(own.game, Picker::usualEffort / 100 * effort));
    return 0;
  });
}
