// Positions with a ban are in no table, so they are numbered and found in a way of their own.

#include <set>

#include "base/text.h"
#include "finding/barred_ranking.h"
#include "finding/position_table.h"
#include "finding/value_search.h"
#include "solve/graph_tables.h"
#include "support/sparse.h"
#include "support/support.h"
#include "surveys/reachable.h"

namespace morris::test {
namespace {

/// Sorted. It expects each to have an id of its own, and a table to be in their order.
std::vector<Position> rowsWithIds(const Rules& rules, const TableFilter& filter,
                                  TableSelection selection = {}) {
  selection.withBest = false;
  const PositionTable table(oracleOf(rules), filter, selection);
  std::vector<Position> rows;
  std::vector<std::optional<std::uint64_t>> ids = {std::nullopt};
  table.forEachRow([&](const TableRow& row) {
    rows.push_back(row.position);
    ids.push_back(table.idOf(row.position));
  });
  if (selection.order != TableSelection::Order::ids) std::ranges::sort(ids);
  EXPECT_EQ(std::ranges::adjacent_find(ids, std::greater_equal()), ids.end());
  std::ranges::sort(rows);
  return rows;
}

class BarredRows : public testing::TestWithParam<std::string> {
 protected:
  const Rules rules = ladderWithBans(GetParam() + " move_limit=none");
};

INSTANTIATE_TEST_SUITE_P(Rules, BarredRows,
                         testing::Values("men=5", "men=4 moving=jump mills_protect=false",
                                         "men=4 moving=hop blocked=passes"),
                         [](const auto& changes) { return lettersOf(changes.param); });

TEST_P(BarredRows, EachHasOneRankAndAnImageInTheRuns) {
  int withBoth = 0;
  for (const Sector sector : sectorsOf(turnsInPlay(rules))) {
    std::set<Position> all;
    for (std::uint64_t rank = 0; rank < arrangements(rules.board, sector); ++rank) {
      const Position men = positionAt(rules.board, sector, Colour::black, rank);
      for (const Position& position : withAnyBans(rules, men)) {
        if (position.hasBan()) all.insert(position);
        withBoth += position.moverBan && position.waitingBan ? 1 : 0;
      }
    }
    const BarredRanking ranking(rules, sector);
    std::set<Position> left = all;
    for (std::uint64_t rank = 0; rank < ranking.size(); ++rank) {
      if (const auto position = ranking.at(rank, Colour::black)) {
        ASSERT_EQ(left.erase(*position), 1) << sector.name();
      }
    }
    ASSERT_TRUE(left.empty()) << sector.name();
    for (const auto [first, end] : ranking.runsUpToSymmetry()) {
      for (std::uint64_t rank = first; rank < end; ++rank) {
        const Position position = ranking.at(rank, Colour::black).value_or(Position());
        for (const Permutation& symmetry : rules.board.symmetries())
          all.erase(position.image(symmetry));
      }
    }
    ASSERT_TRUE(all.empty()) << sector.name();
  }
  EXPECT_EQ(withBoth > 0, rules.moving != Moving::slide) << "two such slides need more room";
}

TEST_P(BarredRows, OfReachablePositionsAreThoseOfTheGraph) {
  const TempFolder folder;
  const DatabaseHome home(folder.path());
  std::shared_ptr<const Reach> reach = std::make_shared<ListedReach>(rules);
  if (!ruleBeyondSectors(rules)) {
    storeReach(rules, solveSectors(rules, home).folder);
    reach = storedReach(rules, home.findOrCreate(rules), "");
  }
  const GameGraph graph(rules);
  int filtersWithBans = 0;
  for (TableFilter filter : {TableFilter(), TableFilter{.outcome = Outcome::loss},
                             TableFilter{.leastPlies = 2, .mostPlies = 3, .fold = true}}) {
    filter.reach = reach;
    std::vector<Position> wanted;
    for (GameGraph::Node node = 0; node < graph.size(); ++node) {
      const Position& position = graph.position(node);
      if (filter.admits(graph.value(node)) &&
          (!filter.fold || position == position.canonical(rules.board)))
        wanted.push_back(position);
    }
    std::ranges::sort(wanted);
    filtersWithBans += std::ranges::any_of(wanted, &Position::hasBan) ? 1 : 0;
    ASSERT_TRUE(rowsWithIds(rules, filter) == wanted);
    ASSERT_TRUE(rowsWithIds(rules, filter,
                            {.order = TableSelection::Order::random, .limit = graph.size()}) ==
                wanted);
  }
  EXPECT_GE(filtersWithBans, 2);
}

// A move may lift the other side's ban, so taking it back also gives positions that have one.
TEST(BarredPositions, AreNotAmongTheArrangementsThatASearchFinds) {
  const Rules rules = regionalGame("no-return-oblong");
  const TempFolder home;
  const Database database = sparselySolved(rules, home);
  ValueSearch search(database, {});
  for (const Sector sector : {Sector{4, 5}, Sector{5, 6}, Sector{4, 5, 1, 1}}) {
    const Tally tally = database.counts(sector);
    for (const auto& [value, count] : tally.byValue()) {
      const auto found =
          search.positions({sector, database.sidesIn(sector).front(), {value, value}});
      EXPECT_EQ(found.size(), count) << sector.name();
    }
  }
}

TEST(BarredPositions, ComeFromPlayThoughTheyAreNoArrangements) {
  const Rules rules = regionalGame("no-return-oblong");
  const TableFilter filter = {.sectors = {{3, 6}}};
  const auto played =
      rowsWithIds(rules, filter, {.order = TableSelection::Order::play, .limit = 300});
  EXPECT_TRUE(std::ranges::any_of(played, &Position::hasBan));
  EXPECT_FALSE(std::ranges::any_of(rowsWithIds(rules, filter), &Position::hasBan));
}

}  // namespace
}  // namespace morris::test
