#include <fmt/format.h>

#include <algorithm>

#include "api/states.h"
#include "base/shell.h"
#include "base/text.h"
#include "finding/position_table.h"
#include "finding/probing_order.h"
#include "game/names.h"
#include "notation/given_position.h"
#include "solve/on_demand.h"
#include "values/assessment.h"

namespace morris::api {
namespace {

DatabaseHome homeIn(const std::string& folder) {
  return folder.empty() ? DatabaseHome::fromEnvironment() : DatabaseHome(folder);
}

/// The folder goes into the environment, since a library's errors name no option of the program.
std::string howToSolve(const morris::Rules& rules, const std::string& folder) {
  if (!rules.changes.empty()) return "the program's command solve, under the same changes";
  const std::string place = folder.empty() ? "" : "MORRIS_DB=" + shellLine({folder}) + " ";
  return fmt::format("`{}morris solve {}`", place, shellLine(rules.arguments()));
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
  Database::RankedMove move = {.name = moveName(rules.board, situation.turn().rest(ranked.move)),
                               .value = exported(ranked.value),
                               .withoutHistory = exported(ranked.tableValue),
                               .isExact = ranked.value.isDecided(),
                               .replies = ranked.trap.replies,
                               .losingReplies = ranked.trap.losingReplies};
  if (rules.captures() && ranked.value.isDraw()) {
    move.risk = static_cast<double>(ranked.trap.risk) / Trap::wholeRisk;
  }
  return move;
}

}  // namespace

struct Database::State {
  Inquiry ask(const Position& position, int clock) const {
    if (clock < 0) throw InputError("the clock cannot be negative");
    return oracle.ask(game->checked(position), std::min(clock, maxClock));
  }

  Value decided(Worth value) const {
    oracle.require(value.doubt());
    return exported(value);
  }

  std::shared_ptr<const Rules::State> game;
  Oracle oracle;
};

Database Database::solve(const Rules& rules, const SolveOptions& options, const Control& control) {
  guarded([&] {
    const Rules::State& game = *rules.state_;
    const TableSet tables = options.withLimit ? fullTablesOf(game.rules) : game.rules;
    if (options.memory) requireEnoughMemory(tables, *options.memory, "the caller");
    solveSectors(
        tables, homeIn(options.folder),
        {.memory = options.memory, .onProgress = control.onProgress, .stop = control.stop});
  });
  return Database(rules, options.folder);
}

Database::Database(const Rules& rules, const std::string& folder)
    : state_(guarded([&] {
        const auto open = [folder](const TableSet& tables) {
          return openOrSolve(tables, homeIn(folder), howToSolve(tables.rules, folder));
        };
        return std::make_shared<const State>(
            State{rules.state_, Oracle(rules.state_->rules, {open}).opened()});
      })) {}

Value Database::probe(const Position& position) const { return probeAtClock(position, 0); }

Value Database::probe(const Position& position, const Move& move) const {
  return probeAtClock(position, 0, move);
}

std::vector<Move> Database::bestMoves(const Position& position) const {
  return bestMovesAtClock(position, 0);
}

Value Database::probeAtClock(const Position& position, int clock) const {
  return guarded([&] { return state_->decided(state_->ask(position, clock).value()); });
}

Value Database::probeAtClock(const Position& position, int clock, const Move& move) const {
  return guarded([&] {
    state_->game->played(position, move);
    const Inquiry inquiry = state_->ask(position, clock);
    if (inquiry.question().isDrawn) throw InputError("the move limit has ended the game");
    return state_->decided(inquiry.valued(state_->game->onBoard(move)).value);
  });
}

std::vector<Move> Database::bestMovesAtClock(const Position& position, int clock) const {
  return guarded([&] {
    const BestMoves best = state_->ask(position, clock).best();
    state_->oracle.require(best.doubt);
    return exported(best.moves);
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
    const Oracle oracle = forScatteredProbes(state_->oracle, checked.size());
    std::vector<Value> values(checked.size());
    std::atomic<std::size_t> done = 0;
    forEachInProbingOrder(oracle.tables().database(), checked, threads, [&](std::size_t index) {
      values[index] = state_->decided(oracle.ask(checked[index]).value());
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
    return mapped(assessWithTraps(state_->oracle, situation.game).moves,
                  [&](const ValuedMove& ranked) { return rankedMove(situation, ranked); });
  });
}

std::vector<Database::Row> Database::sample(const Query& query, const Control& control) const {
  return guarded([&] {
    PositionTable table(state_->oracle, filterOf(state_->game->rules, query),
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
