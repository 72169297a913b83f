#include <morris/morris.h>

#include <algorithm>

#include "analysis/assessment.h"
#include "base/error.h"
#include "base/shell.h"
#include "base/text.h"
#include "game/names.h"
#include "game/setup.h"
#include "notation/playing.h"
#include "notation/rule_file.h"
#include "solve/on_demand.h"

namespace morris::api {
namespace {

/// Runs `work`, and turns whatever it throws into an Error.
template <class Work>
auto guarded(Work work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw Error(Error::Kind::input, error.what());
  } catch (const std::exception& error) {
    throw Error(Error::Kind::database, error.what());
  }
}

Value exported(morris::Value value) {
  return {.outcome = static_cast<Outcome>(value.outcome), .plies = value.plies};
}

Position exported(const morris::Position& position) {
  return {.white = position.men(morris::Colour::white),
          .black = position.men(morris::Colour::black),
          .whiteInHand = position.hand(morris::Colour::white),
          .blackInHand = position.hand(morris::Colour::black),
          .toMove = static_cast<Colour>(position.toMove)};
}

std::vector<Move> exported(std::span<const morris::Move> moves) {
  const auto index = [](Point point) { return point == noPoint ? -1 : point; };
  return mapped(moves, [&](morris::Move move) {
    return Move{.from = index(move.from),
                .to = index(move.to),
                .taken = index(move.taken),
                .alsoTaken = index(move.alsoTaken)};
  });
}

/// The folder goes into the environment, since a library's errors name no option of the program.
morris::Database openDatabase(const morris::Rules& rules, const std::string& folder) {
  try {
    return openOrSolve(rules,
                       folder.empty() ? DatabaseHome::fromEnvironment() : DatabaseHome(folder));
  } catch (const MissingDatabase& error) {
    const std::string place = folder.empty() ? "" : "MORRIS_DB=" + shellLine({folder}) + " ";
    const std::string option = rules.tableLimit ? " --with-limit" : "";
    const std::string how =
        rules.changes.empty()
            ? "`" + place + "morris solve " + shellLine(rules.arguments()) + option + "`"
            : "the program's command solve" + option + ", under the same changes";
    throw MissingDatabase(error.what() + ("; build it with " + how));
  }
}

}  // namespace

/// Nothing that a caller passes reaches the library unchecked.
struct Rules::State {
  explicit State(morris::Rules loaded) : rules(std::move(loaded)), setups(rules) {}

  morris::Position checked(const Position& position) const {
    if (!containsAll(rules.board.points(), position.white | position.black)) {
      throw InputError("a man stands on a point that the board does not have");
    }
    return setups.complete({.white = position.white,
                            .black = position.black,
                            .whiteHand = position.whiteInHand,
                            .blackHand = position.blackInHand,
                            .toMove = static_cast<morris::Colour>(position.toMove)});
  }

  morris::Move onBoard(const Move& move) const {
    const auto [least, most] = std::minmax({move.from, move.to, move.taken, move.alsoTaken});
    const bool lacksPoint =
        (move.to < 0 && (most >= 0 || !rules.passes())) || (move.taken < 0 && move.alsoTaken >= 0);
    if (lacksPoint || least < -1 || most >= rules.board.size()) {
      throw InputError("the move names a point that the board does not have");
    }
    const auto point = [](int index) { return index < 0 ? noPoint : static_cast<Point>(index); };
    return morris::Move::step(point(move.from), point(move.to))
        .taking(point(move.taken), point(move.alsoTaken));
  }

  morris::Position played(const Position& position, const Move& move) const {
    const morris::Position from = checked(position);
    const morris::Move ply = onBoard(move);
    if (legalMoves(rules, from).contains(ply)) return morris::play(from, ply);
    throw InputError(moveName(rules.board, ply) +
                     " is illegal: " + whyIllegal(Game(rules, from), ply));
  }

  morris::Rules rules;
  Setups setups;
};

struct Database::State {
  /// `isSure` says whether an assessment without the tables for the limit answers the question.
  template <class IsSure>
  Assessment atClock(const Position& position, int clock, IsSure isSure) const {
    if (clock < 0) throw InputError("the clock cannot be negative");
    const morris::Position checked = game->checked(position);
    Assessment assessment = assessAtClock(oracle, checked, clock);
    if (isSure(assessment)) return assessment;
    // They may have been built since; if not, this says how to.
    const auto open = [&](const morris::Rules& its) { return openDatabase(its, folder); };
    open(limitRules(game->rules));
    return assessAtClock(oracle.withLimit(open), checked, clock);
  }

  std::shared_ptr<const Rules::State> game;
  std::string folder;
  Oracle oracle;
};

Rules::Rules(const std::string& nameOrPath, const std::vector<std::string>& changes)
    : state_(
          guarded([&] { return std::make_shared<const State>(loadRules(nameOrPath, changes)); })) {}

std::string Rules::label() const { return state_->rules.label(); }

std::string Rules::fingerprint() const { return morris::fingerprint(state_->rules); }

std::vector<std::string> Rules::points() const {
  return namesOf(state_->rules.board, state_->rules.board.points());
}

Position Rules::start() const { return exported(morris::Position::start(state_->rules)); }

Position Rules::after(const std::string& moves) const {
  return guarded([&] {
    Game game(state_->rules);
    playMoves(game, moves);
    return exported(game.position());
  });
}

std::vector<Move> Rules::moves(const Position& position) const {
  return guarded([&] { return exported(legalMoves(state_->rules, state_->checked(position))); });
}

Position Rules::play(const Position& position, const Move& move) const {
  return guarded([&] { return exported(state_->played(position, move)); });
}

std::string Rules::name(const Move& move) const {
  return guarded([&] { return moveName(state_->rules.board, state_->onBoard(move)); });
}

Database::Database(const Rules& rules, const std::string& folder)
    : state_(guarded([&] {
        const auto open = [folder](const morris::Rules& its) { return openDatabase(its, folder); };
        return std::make_shared<const State>(
            State{.game = rules.state_,
                  .folder = folder,
                  .oracle = Oracle(open(rules.state_->rules)).withLimit(open)});
      })) {}

Value Database::probe(const Position& position) const {
  return guarded([&] { return exported(state_->oracle.value(state_->game->checked(position))); });
}

Value Database::probe(const Position& position, const Move& move) const {
  return guarded([&] {
    return exported(state_->oracle.value(state_->game->played(position, move)).forPreviousMover());
  });
}

std::vector<Move> Database::bestMoves(const Position& position) const {
  return guarded(
      [&] { return exported(state_->oracle.best(state_->game->checked(position)).moves); });
}

Value Database::probeAtClock(const Position& position, int clock) const {
  return guarded([&] {
    return exported(
        state_->atClock(position, clock, std::mem_fn(&Assessment::isValueCertain)).value);
  });
}

Value Database::probeAtClock(const Position& position, int clock, const Move& move) const {
  return guarded([&] {
    state_->game->played(position, move);
    const auto entryIn = [&](const Assessment& assessment) {
      const auto found =
          std::ranges::find(assessment.moves, state_->game->onBoard(move), &ValuedMove::move);
      if (found == assessment.moves.end()) throw InputError("the move limit has ended the game");
      return *found;
    };
    const auto isSure = [&](const Assessment& assessment) {
      return !entryIn(assessment).isInDoubt;
    };
    return exported(entryIn(state_->atClock(position, clock, isSure)).value);
  });
}

std::vector<Move> Database::bestMovesAtClock(const Position& position, int clock) const {
  return guarded([&] {
    return exported(
        state_->atClock(position, clock, std::mem_fn(&Assessment::areBestCertain)).best());
  });
}

}  // namespace morris::api
