#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "analysis/assessment.h"
#include "analysis/position_table.h"
#include "analysis/probing_order.h"
#include "api/states.h"
#include "base/shell.h"
#include "base/text.h"
#include "game/names.h"
#include "solve/on_demand.h"

namespace morris::api {
namespace {

DatabaseHome homeIn(const std::string& folder) {
  return folder.empty() ? DatabaseHome::fromEnvironment() : DatabaseHome(folder);
}

/// The folder goes into the environment, since a library's errors name no option of the program.
morris::Database openDatabase(const morris::Rules& rules, const std::string& folder) {
  try {
    return openOrSolve(rules, homeIn(folder));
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

TableFilter filterOf(const morris::Rules& rules, const Database::Query& query) {
  TableFilter filter = {.leastPlies = query.leastPlies,
                        .mostPlies = query.mostPlies,
                        .onlyMove = query.onlyMove,
                        .zugzwang = query.zugzwang,
                        .fold = query.fold};
  if (query.outcome) filter.outcome = static_cast<morris::Outcome>(*query.outcome);
  for (const int plies : {query.leastPlies.value_or(0), query.mostPlies.value_or(0)}) {
    if (plies < 0 || plies > TableFilter::maxPlies) {
      throw InputError(
          fmt::format("plies must be from 0 to {}, not {}", grouped(TableFilter::maxPlies), plies));
    }
  }
  for (const std::string& name : query.sectors) filter.sectors.push_back(parseSector(rules, name));
  return filter;
}

Database::RankedMove rankedMove(const Situation& situation, const ValuedMove& ranked) {
  const morris::Rules& rules = situation.game.rules();
  Database::RankedMove move = {.name = moveName(rules.board, ranked.move, situation.owing),
                               .value = exported(ranked.value),
                               .withoutHistory = exported(ranked.tableValue),
                               .isExact = !ranked.isInDoubt,
                               .replies = ranked.trap.replies,
                               .losingReplies = ranked.trap.losingReplies};
  if (rules.captures() && ranked.value.isDraw()) {
    move.risk = static_cast<double>(ranked.trap.risk) / Trap::wholeRisk;
  }
  return move;
}

}  // namespace

struct Database::State {
  State(std::shared_ptr<const Rules::State> rules, std::string path, Oracle opened)
      : game(std::move(rules)), folder(std::move(path)), oracle(std::move(opened)) {}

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
  /// For repetition in a listable game, where an oracle keeps what it works out.
  mutable std::mutex ranking;
  Oracle ranker = oracle;
};

Database Database::solve(const Rules& rules, const SolveOptions& options, const Control& control) {
  guarded([&] {
    std::vector<morris::Rules> all = {rules.state_->rules};
    if (options.withLimit && needsLimitTables(all[0])) all.push_back(limitRules(all[0]));
    for (std::size_t done = 0; done < all.size(); ++done) {
      const auto tell = [&](double part) {
        if (control.onProgress) control.onProgress((done + part) / static_cast<double>(all.size()));
      };
      if (options.memory) requireEnoughMemory(all[done], *options.memory, "the caller");
      solveSectors(all[done], homeIn(options.folder),
                   {.memory = options.memory, .onProgress = tell, .stop = control.stop});
    }
  });
  return Database(rules, options.folder);
}

Database::Database(const Rules& rules, const std::string& folder)
    : state_(guarded([&] {
        const auto open = [folder](const morris::Rules& its) { return openDatabase(its, folder); };
        return std::make_shared<const State>(rules.state_, folder,
                                             Oracle(open(rules.state_->rules)).withLimit(open));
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

std::vector<Value> Database::probeAll(const std::vector<Position>& positions,
                                      const Control& control) const {
  return guarded([&] {
    const Threads threads = {.stop = control.stop};
    std::vector<morris::Position> checked;
    checked.reserve(positions.size());
    try {
      for (const Position& position : positions) checked.push_back(state_->game->checked(position));
    } catch (const InputError& error) {
      throw InputError(fmt::format("at index {}: {}", checked.size(), error.what()));
    }
    const morris::Database database = forScatteredProbes(state_->oracle.database(), checked.size());
    std::vector<Value> values(checked.size());
    std::atomic<std::size_t> done = 0;
    forEachInProbingOrder(database, checked, threads, [&](std::size_t index) {
      values[index] = exported(database.probe(checked[index]));
      if (control.onProgress) control.onProgress(static_cast<double>(++done) / checked.size());
    });
    return values;
  });
}

std::vector<Database::RankedMove> Database::rank(const Rules::Game& game) const {
  return guarded([&] {
    const morris::Rules& rules = state_->game->rules;
    const Situation& situation = game.state_->situation;
    if (morris::fingerprint(situation.game.rules()) != morris::fingerprint(rules)) {
      throw InputError(fmt::format("the game is under {}, and the database under {}",
                                   printable(situation.game.rules().label()),
                                   printable(rules.label())));
    }
    std::unique_lock lock(state_->ranking, std::defer_lock);
    if (!state_->ranker.isForManyThreads()) lock.lock();
    return mapped(assessWithTraps(state_->ranker, situation.game, situation.owing).moves,
                  [&](const ValuedMove& ranked) { return rankedMove(situation, ranked); });
  });
}

std::vector<Database::Row> Database::sample(const Query& query, const Control& control) const {
  return guarded([&] {
    PositionTable table(state_->oracle.database(), filterOf(state_->game->rules, query),
                        {.order = static_cast<TableSelection::Order>(query.order),
                         .limit = query.count,
                         .seed = query.seed,
                         .withBest = query.withBest});
    table.threads.stop = control.stop;
    table.onProgress = control.onProgress;
    std::vector<Row> rows;
    table.forEachRow([&](const TableRow& row) {
      rows.push_back({exported(row.position), exported(row.best.value), exported(row.best.moves)});
    });
    return rows;
  });
}

}  // namespace morris::api
