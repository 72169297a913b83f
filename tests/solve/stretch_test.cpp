#include "game/stretch.h"

#include <random>

#include "solve/sector_solver.h"
#include "support/clock_search.h"
#include "support/random_rules.h"
#include "support/support.h"
#include "surveys/check.h"
#include "tables/stretch_block.h"
#include "tables/table_file.h"

namespace morris::test {
namespace {

TEST(Stretches, TellTheOutcomeAtEveryClock) {
  for (const std::string change : {"men=4", "place_or_move=true", "endgame_limit=2"}) {
    const std::string men = change == "place_or_move=true" ? "men=3" : "men=4";
    const Rules rules =
        loadRules("three-no-diagonals", {"line=captures", men, change, "move_limit=4"});
    const GameGraph graph(rules);
    const std::vector<Stretch> stretches = graph.allValues<Stretch>(rules);
    ClockSearch search(rules);
    int changed = 0;
    for (GameGraph::Node node = 0; node < graph.size(); node += 7) {
      const Stretch value = stretches[node];
      const int limit = limitAt(rules, graph.position(node)).value_or(0);
      for (int clock = 0; clock < limit; ++clock) {
        const Outcome outcome = clock + value.plies <= limit ? value.outcome : Outcome::draw;
        ASSERT_EQ(outcome, search.valueOf(graph.position(node), clock).outcome)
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
    if (game % 2 == 0) rules.endgameLimit = 1 + game % 5;
    SCOPED_TRACE(valueRulesText(rules));
    const TempFolder home;
    SolveOptions sparse = {.storeAllUpTo = 0};
    // With the least memory, the values leave no hints for the stretches.
    if (game % 3 == 0) sparse.memory = 0;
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
                range.nearest(valueOfMove(rules, position, edge.move, stretches[edge.target])))
          << "node " << node;
    }
  }
}

TEST(Signature, OfTheStretchesIsPinned) {
  const std::string diagonals = sourcePath("tests/reference/diagonals-4.toml");
  for (const auto& [rules, signature] : std::vector<std::pair<Rules, std::string>>{
           {loadRules("six"), "c293be36141deec3"},
           {loadRules("six", {"move_limit=20"}), "e1515f15653a5f98"},
           {loadRules("five", {"place_or_move=true", "move_limit=6"}), "15b50b7c53817cbb"},
           {loadRules(diagonals, {"move_limit=8"}), "8d726dcfb5f9ce83"}}) {
    EXPECT_EQ(valuesSignature(databaseOf<Stretch>(rules)), signature) << rules.label();
  }
}

class BothKinds : public testing::TestWithParam<std::vector<std::string>> {
 protected:
  /// Returns the files of both.
  Files solve(const TableSet& tables, SolveOptions options = {}) const {
    options.storeAllUpTo = 0;
    solveSectors(tables, home, options);
    return filesIn(temp.path());
  }

  const Rules rules = loadRules("achi", GetParam());
  const TableSet both = limitTablesOf(rules);
  const TempFolder temp;
  const DatabaseHome home{temp.path()};
};

INSTANTIATE_TEST_SUITE_P(
    Rules, BothKinds,
    testing::Values(std::vector<std::string>{"line=captures", "men=5", "move_limit=5"},
                    std::vector<std::string>{"line=captures", "place_or_move=true",
                                             "move_limit=3"}));

TEST_P(BothKinds, ComeBackTheSameWhenAnyFileIsRebuilt) {
  const Files whole = solve(both);
  EXPECT_TRUE(checkDatabase(databaseIn<Stretch>(rules, *home.find(both))).isComplete);
  for (const auto& [name, bytes] : whole) {
    std::filesystem::remove(temp.path() / name);
    ASSERT_TRUE(solve(both) == whole) << name;
  }
}

TEST_P(BothKinds, AreTheSameOnEveryPathAndWithAnyMemory) {
  const Files expected = solve(both, {.memory = 0});
  for (const std::string& path : vectorPaths()) {
    removeDatabase(*home.find(rules));
    EXPECT_TRUE(solve(both, {.vectorPath = path}) == expected) << path;
  }
}

TEST_P(BothKinds, AreTheSameIfTheValuesComeFirstOrTheSolveIsStopped) {
  const Files expected = solve(both);
  for (const bool finishesValues : {false, true}) {
    for (const double stopAt : {0.0, 0.4, 0.9}) {
      removeDatabase(*home.find(rules));
      std::atomic<bool> stop = false;
      const auto onProgress = [&](double done) { stop = done >= stopAt; };
      EXPECT_THROW(solve(both, {.onProgress = onProgress, .stop = &stop}), Interrupted);
      if (finishesValues) solve(rules);
      EXPECT_TRUE(solve(both, {.memory = 0}) == expected) << stopAt;
    }
  }
}

TEST_P(BothKinds, StayWithinTheEstimatesOfDisk) {
  const SolveOptions options = {.storeAllUpTo = 0, .memory = 0};
  const SolveCost cost = estimateSolve(both, options);
  const SolveReport report = solveSectors(both, home, options);
  EXPECT_LE(home.list().at(0).bytes, cost.database);
  EXPECT_LE(home.list().at(0).bytes + report.peakScratchBytes, cost.disk);
}

TEST(StretchBlock, ComesBackFromItsDifference) {
  std::mt19937 random(1283);  // NOLINT(bugprone-random-generator-seed)
  constexpr Score usualLoss = 2;
  std::vector<std::uint8_t> packed;
  for (int round = 0; round < 500; ++round) {
    std::vector<Score> values(1 + random() % 400);
    std::vector<Score> stretches;
    const int oneUnusualIn = 1 << round % 12;
    for (Score& value : values) {
      value = std::to_array<Score>({0, 126, leftOutScore, drawScore, 129, 255}).at(random() % 6);
      const Score usual = value > drawScore ? 254 : usualLoss;
      const Score any = random() % oneUnusualIn == 0 ? random() : usual;
      stretches.push_back(value == leftOutScore || value == drawScore ? value : any);
    }
    packStretches(values, stretches, usualLoss, packed);
    ASSERT_NE(packed.back(), 0);
    ASSERT_LE(packed.size(), values.size() + 1);
    packed.resize(values.size() + 1);
    unpackStretches(packed, values);
    ASSERT_EQ(values, stretches);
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
      const Position turned = play(rules, position, Move::pass());
      for (const Move move : legalMoves(rules, turned)) {
        expectToFollow(play(rules, play(rules, turned, move.takingNothing()), Move::pass()));
      }
    }
  }
  ASSERT_EQ(lengths.size(), limit + 1 - deepStretch);
  EXPECT_EQ(*lengths.rbegin(), limit);
}

}  // namespace
}  // namespace morris::test
