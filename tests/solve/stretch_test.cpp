#include "game/stretch.h"

#include <random>

#include "solve/sector_solver.h"
#include "support/random_rules.h"
#include "support/support.h"
#include "surveys/check.h"
#include "tables/table_file.h"

namespace morris::test {
namespace {

/// Minimax over positions with their clocks, which knows nothing of stretches.
class ClockSearch {
 public:
  explicit ClockSearch(const Rules& rules) : rules_(rules) {}

  Outcome outcomeOf(const Position& position, int clock) {
    if (const auto ending = endingOf(rules_, position)) return finalValue(rules_, *ending).outcome;
    if (clock >= rules_.moveLimit) return Outcome::draw;
    if (const auto found = known_.find({position, clock}); found != known_.end())
      return found->second;
    Outcome best = Outcome::loss;
    for (const Move move : legalMoves(rules_, position)) {
      best = std::max(
          best, opposite(outcomeOf(play(position, move), move.isReversible() ? clock + 1 : 0)));
      if (best == Outcome::win) break;
    }
    return known_[{position, clock}] = best;
  }

 private:
  const Rules& rules_;
  std::map<std::pair<Position, int>, Outcome> known_;
};

TEST(Stretches, TellTheOutcomeAtEveryClock) {
  for (const std::string change : {"men=4", "place_or_move=true"}) {
    const Rules rules = loadRules("three-no-diagonals", {"line=captures", change, "move_limit=4"});
    const GameGraph graph(rules);
    const std::vector<Stretch> stretches = graph.allValues<Stretch>(rules);
    ClockSearch search(rules);
    int changed = 0;
    for (GameGraph::Node node = 0; node < graph.size(); node += 7) {
      const Stretch value = stretches[node];
      for (int clock = 0; clock < 4; ++clock) {
        const Outcome outcome = clock + value.plies <= 4 ? value.outcome : Outcome::draw;
        ASSERT_EQ(outcome, search.outcomeOf(graph.position(node), clock))
            << node << " at " << clock;
        changed += outcome == value.outcome ? 0 : 1;
      }
    }
    EXPECT_GT(changed, 100);
  }
}

TEST(Stretches, AreTheSameFromBothSolversOnRandomBoards) {
  std::mt19937 random(1254);  // NOLINT(bugprone-random-generator-seed)
  const auto anyValue = [&] {
    const auto plies = static_cast<int>(random() % 25) - 12;
    if (plies == 0) return Stretch::draw();
    return plies > 0 ? Stretch::win(plies) : Stretch::loss(-plies);
  };
  for (int game = 0; game < 30; ++game) {
    Rules rules = randomRules(random);
    rules.moveLimit = 1 + game % 9;
    SCOPED_TRACE(valueRulesText(rules));
    const TempFolder home;
    const SolveOptions sparse = {.storeAllUpTo = 0, .memory = 0};
    const auto database = databaseIn<Stretch>(
        rules, solveSectors(limitTablesOf(rules), DatabaseHome(home.path()), sparse).folder);
    const GameGraph graph(rules);
    const std::vector<Stretch> stretches = graph.allValues<Stretch>(rules);
    for (GameGraph::Node node = 0; node < graph.size(); ++node) {
      const Position& position = graph.position(node);
      ASSERT_EQ(database.probe(position), stretches[node]) << "node " << node;
      if (node % 8 != 0 || graph.edges(node).empty()) continue;
      const GameGraph::Edge edge = graph.edges(node)[random() % graph.edges(node).size()];
      const auto [worst, best] = std::minmax({anyValue(), anyValue()});
      const RangeOf<Stretch> range = {worst, best};
      ASSERT_EQ(database.probe(position, edge.move, range),
                range.nearest(valueOfMove(rules, edge.move, stretches[edge.target])))
          << "node " << node;
    }
  }
}

TEST(Stretches, ComeBackTheSameWhenAnyFileIsRebuilt) {
  const Rules rules = loadRules("achi", {"line=captures", "men=5", "move_limit=5"});
  const TempFolder temp;
  const auto solve = [&] {
    return solveSectors(limitTablesOf(rules), DatabaseHome(temp.path()), {.storeAllUpTo = 0})
        .folder;
  };
  const std::filesystem::path folder = solve();
  EXPECT_TRUE(checkDatabase(databaseIn<Stretch>(rules, folder)).isComplete);
  const Files whole = filesIn(folder);
  for (const auto& [name, bytes] : whole) {
    std::filesystem::remove(folder / name);
    ASSERT_TRUE(filesIn(solve()) == whole) << name;
  }
}

// Values that follow from their moves are right.
TEST(DeepValues, OfStretchesAreExactUpToTheLimit) {
  constexpr int limit = 140;
  const Rules rules = loadRules(sourcePath("tests/reference/too-deep.toml"), {"move_limit=140"});
  const TempFolder temp;
  const auto database = databaseIn<Stretch>(
      rules, solveSectors(limitTablesOf(rules), DatabaseHome(temp.path())).folder);
  const auto expectToFollow = [&](const Position& position) {
    const std::vector<Stretch> values = database.probe(position, legalMoves(rules, position));
    ASSERT_TRUE(values.empty() || std::ranges::max(values) == database.probe(position));
  };
  std::set<int> lengths;
  for (const Sector sector : database.sectors()) {
    const DeepList list =
        TableFile(database.source(), TableId(database.set(), sector)).readDeepList();
    for (const DeepEntry& entry : list) {
      const Position position = sector.position(entry.mover, entry.waiting, Colour::white);
      lengths.insert(database.probe(position).plies);
      expectToFollow(position);
      // A quiet step can be taken back, which gives the positions that lead here.
      const Position turned = play(position, Move::pass());
      for (const Move move : legalMoves(rules, turned)) {
        expectToFollow(play(play(turned, move.takingNothing()), Move::pass()));
      }
    }
  }
  ASSERT_EQ(lengths.size(), limit + 1 - deepStretch);
  EXPECT_EQ(*lengths.rbegin(), limit);
}

}  // namespace
}  // namespace morris::test
