// The games of tests/reference/family, whose values are from an independent solver.

#include <fmt/format.h>

#include <unordered_set>

#include "base/text.h"
#include "game/setup.h"
#include "solve/sector_solver.h"
#include "support/support.h"
#include "surveys/perft.h"
#include "surveys/statistics.h"

namespace morris::test {
namespace {

/// Listing more takes too long under the sanitizers.
constexpr std::uint64_t mostListed = 450'000;

Rules familyGame(const std::string& name) {
  const auto file = sourcePath("tests/reference/family/" + name + ".toml");
  return loadRules(std::filesystem::exists(file) ? file.string() : name);
}

Row countsOf(const std::string& game) {
  const std::vector<Row> rows = referenceRows("family/counts.csv");
  return *std::ranges::find(rows, game, [](const Row& row) { return row.at("game"); });
}

Tally reachableTally(const Database& database) {
  std::vector<Position> open = {Position::start(database.rules())};
  std::unordered_set<Position, PositionHash> seen(open.begin(), open.end());
  Tally tally;
  while (!open.empty()) {
    const Position position = open.back();
    open.pop_back();
    tally.add(database.probe(position));
    for (const Move move : legalMoves(database.rules(), position)) {
      if (seen.insert(play(database.rules(), position, move)).second)
        open.push_back(play(database.rules(), position, move));
    }
  }
  return tally;
}

class Family : public testing::TestWithParam<std::string> {};

TEST_P(Family, HasTheReferenceValuesAndCounts) {
  const Rules rules = familyGame(GetParam());
  const TempFolder home;
  const Database database =
      databaseIn(rules, solveSectors(rules, DatabaseHome(home.path())).folder);
  const Setups setups(rules);
  const auto rows = referenceRows("family/" + GetParam() + ".csv");
  ASSERT_GE(rows.size(), 600);
  for (const Row& row : rows) {
    const Position position = positionIn(rules, row);
    ASSERT_EQ(database.probe(position), valueIn(row)) << row.at("white") << "," << row.at("black");
    ASSERT_EQ(setups.complete({position.men(Colour::white), position.men(Colour::black),
                               position.hand(Colour::white), position.hand(Colour::black),
                               position.toMove}),
              position);
  }
  const Row counts = countsOf(GetParam());
  if (counts.at("positions").empty() || std::stoull(counts.at("positions")) > mostListed) return;
  const Tally tally = reachableTally(database);
  EXPECT_EQ(tally.count(Outcome::win), std::stoull(counts.at("wins")));
  EXPECT_EQ(tally.count(Outcome::draw), std::stoull(counts.at("draws")));
  EXPECT_EQ(tally.count(Outcome::loss), std::stoull(counts.at("losses")));
  EXPECT_EQ(std::max(tally.longest(Outcome::win), tally.longest(Outcome::loss)),
            std::stoi(counts.at("longest")));
}

INSTANTIATE_TEST_SUITE_P(Games, Family,
                         testing::Values("rota", "shisima", "tant-fant", "picaria",
                                         "picaria-closed-centre", "tsoro-yematatu", "achi-passing",
                                         "four-in-line", "odds", "full-board", "safe-mills",
                                         "safe-mills-above-three", "double-mill", "lasker-oblong",
                                         "lasker-16", "lasker-24", "morabaraba-4"),
                         [](const auto& game) { return lettersOf(game.param); });

// White places the last man, so it is Black who loses by a full board.
TEST(FullBoard, CountsWhereMenDoNotMove) {
  const Rules usual = loadRules("tic-tac-toe");
  const Rules losing = loadRules("tic-tac-toe", {"full_board=loses"});
  EXPECT_EQ(databaseOf(usual).probe(Position::start(usual)), Value::draw());
  EXPECT_NE(tableFingerprint(losing), tableFingerprint(usual));
  EXPECT_TRUE(databaseOf(losing).probe(Position::start(losing)).isWin());
  EXPECT_EQ(databaseOf(losing).probe(gameAfter(losing, "b2 a1 a3 c1 b1 b3 a2 c2 c3").position()),
            Value::loss(0));
}

TEST(Perft, HasTheReferenceCounts) {
  for (const Row& row : referenceRows("family/counts.csv")) {
    const Rules rules = familyGame(row.at("game"));
    auto counts = mapped(splitWords(row.at("perft")),
                         [](const auto& word) { return std::uint64_t{std::stoull(word)}; });
    counts.resize(std::min<std::size_t>(counts.size(), rules.board.size() > 12 ? 5 : 7));
    EXPECT_EQ(perft(rules, Position::start(rules), counts.size()).counts, counts) << row.at("game");
  }
}

TEST(Perft, CountsTheSameWhateverItKeeps) {
  const Rules rules = loadRules("achi", {"blocked=passes", "first_man_not_on=a1"});
  const auto counts = [&](std::size_t kept) {
    return perft(rules, Position::start(rules), 9, {.mostKept = kept}).counts;
  };
  EXPECT_EQ(counts(0), counts(1000));
  EXPECT_EQ(counts(20), counts(1000));
  EXPECT_THAT(
      errorOf([&] { perft(loadRules("nine-holes"), Position::start(loadRules("three")), 64); }),
      HasSubstr("does not fit in 64 bits"));
}

TEST(GraphTables, AGameTooLargeIsRefusedByItsRule) {
  const std::map<std::vector<std::string>, std::string> causes = {
      {{"moving=hop"}, R"(moving = "hop")"},
      {{"blocked=passes"}, R"(blocked = "passes")"},
      {{"white_starts_on=a1,d1,g1", "starting_lines_count=false"}, "starting_lines_count = false"},
      {{"white_starts_on=a1", "first_man_not_on=b2"}, "first_man_not_on"}};
  const TempFolder home;
  for (const auto& entry : causes) {
    const Rules rules = loadRules("nine", entry.first);
    EXPECT_THAT(errorOf([&] { solveSectors(rules, DatabaseHome(home.path())); }),
                HasSubstr(entry.second));
  }
  EXPECT_TRUE(std::filesystem::is_empty(home.path()));
}

TEST(GraphTables, AreMendedLikeAnyOthers) {
  const Rules rules = loadRules("tant-fant");
  const TempFolder folder;
  const DatabaseHome home(folder.path());
  const auto path = solveSectors(rules, home).folder;
  const std::string bytes = readFile(path / "3-3-0-0.table");
  std::filesystem::remove(path / "3-3-0-0.table");
  EXPECT_EQ(solveSectors(rules, home).sectorsWritten, 1);
  EXPECT_EQ(readFile(path / "3-3-0-0.table"), bytes);
}

}  // namespace
}  // namespace morris::test
