#include <set>

#include "finding/position_table.h"
#include "finding/probing_order.h"
#include "finding/shuffle.h"
#include "finding/value_search.h"
#include "game/retraction.h"
#include "support/random_rules.h"
#include "support/sparse.h"
#include "support/support.h"

namespace morris::test {
namespace {

using Order = TableSelection::Order;
using Positions = std::vector<Position>;

Positions rowsOf(const Database& database, const TableFilter& filter,
                 TableSelection selection = {}) {
  Positions rows;
  selection.withBest = false;
  PositionTable(oracleOf(database), filter, selection).forEachRow([&](const TableRow& row) {
    rows.push_back(row.position);
  });
  return rows;
}

std::set<Position> setOf(const Positions& positions) {
  return {positions.begin(), positions.end()};
}

/// The filters as the manual words them.
bool passes(const Oracle& oracle, const Turns& turns, const TableFilter& filter,
            const Position& position) {
  const Value value = oracle.ask(position).value().bound();
  if (filter.outcome.value_or(value.outcome) != value.outcome) return false;
  if (filter.limitsPlies() && (value.isDraw() || value.plies < filter.leastPlies.value_or(0) ||
                               value.plies > filter.mostPlies.value_or(1000))) {
    return false;
  }
  const auto keeps = [&](const ValuedMove& move) { return move.value.least() == value.outcome; };
  if (filter.onlyMove && std::ranges::count_if(oracle.ask(position).moves(), keeps) != 1)
    return false;
  const Position other = turned(position);
  const auto sides = turns.find(Sector::of(other));
  return !filter.zugzwang ||
         (value.isLoss() && sides != turns.end() && sides->second.contains(other.toMove) &&
          isPossible(oracle.rules(), other) && oracle.ask(other).value().isLoss());
}

TEST(Shuffle, GivesEachNumberOnce) {
  for (const std::uint64_t size : {1, 2, 3, 16, 17, 1000, 4096}) {
    const Shuffle shuffle(size, 5);
    std::set<std::uint64_t> seen;
    for (std::uint64_t index = 0; index < size; ++index) seen.insert(shuffle[index]);
    EXPECT_EQ(seen.size(), size);
    EXPECT_EQ(*seen.rbegin(), size - 1);
  }
}

TEST(Retraction, UndoesEveryMoveAndInventsNone) {
  std::mt19937 random(14);  // NOLINT(bugprone-random-generator-seed): the test is to repeat
  for (int round = 0; round < 60; ++round) {
    const Rules rules = randomRules(random);
    SCOPED_TRACE(valueRulesText(rules));
    Position position = Position::start(rules);
    for (int ply = 0; ply < 30 && !endingOf(rules, position); ++ply) {
      const MoveList moves = legalMoves(rules, position);
      const Position next = play(rules, position, moves[random() % moves.size()]);
      const Positions found = positionsBefore(rules, next, Sector::of(position));
      ASSERT_THAT(found, testing::Contains(position));
      for (const Position& before : found) {
        ASSERT_TRUE(std::ranges::any_of(legalMoves(rules, before), [&](Move move) {
          return play(rules, before, move) == next;
        }));
      }
      position = next;
    }
  }
}

TEST(ValueSearch, FindsAllTheLongestValuesByTakingMovesBack) {
  const TempFolder home;
  const Database database = sparselySolved(loadRules("five"), home);
  const Board& board = database.rules().board;
  ValueSearch search(database, {});
  std::set<bool> storedKinds;
  for (const Sector sector : database.sectors()) {
    for (const Outcome outcome : {Outcome::win, Outcome::loss}) {
      const auto plies = database.counts(sector).longest(outcome);
      if (!plies) continue;
      const Value value = {outcome, *plies};
      const ValueSearch::Query query = {sector, database.sidesIn(sector).front(), {value, value}};
      const double probing = search.probeCost(sector, false) *
                             static_cast<double>(arrangements(board, sector)) /
                             static_cast<double>(board.symmetries().size());
      if (search.costOf(query) >= probing) continue;
      if (!database.isStored(sector) || sector.after(Action::step) == sector)
        storedKinds.insert(database.isStored(sector));
      const Positions found = search.positions(query);
      EXPECT_EQ(setOf(found).size(), database.counts(sector).byValue().at(value)) << sector.name();
      for (const Position& position : found) ASSERT_EQ(database.probe(position), value);
    }
  }
  EXPECT_EQ(storedKinds.size(), 2) << "both a table that is left out and one stored in part";
}

TEST(PositionTable, FiltersKeepJustTheRowsThatPass) {
  std::mt19937 random(15);  // NOLINT(bugprone-random-generator-seed): the test is to repeat
  const std::vector<TableFilter> filters = {{.outcome = Outcome::draw},
                                            {.leastPlies = 4},
                                            {.outcome = Outcome::loss, .mostPlies = 2},
                                            {.outcome = Outcome::win, .onlyMove = true},
                                            {.zugzwang = true}};
  std::vector<std::size_t> matches(filters.size());
  for (int games = 0; games < 14;) {
    Rules rules = randomRules(random);
    if (positionBound(rules) > 15'000) continue;
    if (++games % 2 == 0) rules.moveLimit = 1 + games / 4;
    if (games % 3 == 0) rules.endgameLimit = 1 + games / 6;
    SCOPED_TRACE(valueRulesText(rules));
    const TempFolder home;
    const Database database = sparselySolved(rules, home);
    const Oracle oracle = oracleOf(database);
    const Turns turns = turnsOf(rules);
    const Positions all = rowsOf(database, {});
    for (std::size_t index = 0; index < filters.size(); ++index) {
      Positions expected = all;
      std::erase_if(expected, [&](const Position& each) {
        return !passes(oracle, turns, filters[index], each);
      });
      matches[index] += expected.size();
      ASSERT_TRUE(rowsOf(database, filters[index]) == expected) << index;
      const Positions sample =
          rowsOf(database, filters[index], {.order = Order::random, .limit = 100'000});
      ASSERT_TRUE(sample.size() == expected.size() && setOf(sample) == setOf(expected)) << index;
      expected.resize(std::min<std::size_t>(expected.size(), 3));
      ASSERT_TRUE(rowsOf(database, filters[index], {.limit = 3}) == expected) << index;
    }
  }
  EXPECT_THAT(matches, testing::Each(testing::Gt(0)));
}

TEST(PositionTable, ASampleIsEvenOverSectorsAndValues) {
  const Database database = databaseOf(loadRules("five", {"move_limit=none"}));
  // The first has its rare values listed, and the second is tried at random.
  for (const TableFilter& filter :
       {TableFilter{.leastPlies = 30}, TableFilter{.outcome = Outcome::loss}}) {
    constexpr double size = 4000;
    std::map<Sector, double> drawn;
    for (const Position& position :
         rowsOf(database, filter, {.order = Order::random, .limit = size, .seed = 3})) {
      ++drawn[Sector::of(position)];
    }
    const auto total = static_cast<double>(PositionTable(oracleOf(database), filter).mostRows());
    ASSERT_GT(total, size);
    for (const Sector sector : database.sectors()) {
      TableFilter part = filter;
      part.sectors = {sector};
      const double expected =
          size * static_cast<double>(PositionTable(oracleOf(database), part).mostRows()) / total;
      EXPECT_NEAR(drawn[sector], expected, 4 * std::sqrt(expected) + 1) << sector.name();
    }
  }
}

TEST(PositionTable, AFoldedSampleIsEvenOverClasses) {
  const Database database = databaseOf(loadRules("five", {"move_limit=none"}));
  const TableFilter filter = {.sectors = {{1, 1, 4, 4}}, .fold = true};
  const Positions classes = rowsOf(database, filter);
  std::map<Position, int> drawn;
  for (std::uint32_t seed = 0; seed < 40 * classes.size(); ++seed) {
    ++drawn[rowsOf(database, filter, {.order = Order::random, .limit = 1, .seed = seed}).at(0)];
  }
  ASSERT_EQ(drawn.size(), classes.size());
  for (const auto& [position, times] : drawn) EXPECT_NEAR(times, 40, 22);
}

TEST(PositionTable, PlayGivesDifferentPositionsThatGamesReach) {
  for (const Rules& rules : {loadRules("three"), loadRules("six", {"men=3"})}) {
    const GameGraph graph(rules);
    const Positions rows =
        rowsOf(databaseOf(rules), {.outcome = Outcome::draw}, {.order = Order::play, .limit = 50});
    EXPECT_EQ(setOf(rows).size(), 50);
    for (const Position& position : rows) {
      const auto node = graph.find(position);
      EXPECT_TRUE(node && graph.value(*node).isDraw());
    }
  }
}

}  // namespace
}  // namespace morris::test
