#include "surveys/comparison.h"

#include "support/support.h"

namespace morris::test {
namespace {

using testing::ElementsAre;

Comparison compared(const Rules& first, const Rules& second) {
  Oracles oracles({.open = sourceOf});
  return compareGames(oracles.of(first), oracles.of(second));
}

TEST(Comparison, CountsWhatTheReferenceTablesGive) {
  const auto keyOf = [](const Row& row) {
    return row.at("white") + "," + row.at("black") + "," + row.at("to_move");
  };
  std::map<std::string, Value> still;
  for (const Row& row : referenceRows("alquerque_positions.csv")) still[keyOf(row)] = valueIn(row);
  SharedPositions expected;
  for (const Row& row : referenceRows("three_positions.csv")) {
    const auto found = still.find(keyOf(row));
    if (found == still.end()) continue;
    ++expected.shared;
    if (found->second == valueIn(row)) continue;
    ++(found->second.outcome == valueIn(row).outcome ? expected.otherPlies : expected.otherOutcome);
  }
  const SharedPositions found =
      compared(loadRules("three"), loadRules("alquerque")).positions.value_or(SharedPositions());
  EXPECT_EQ(found.shared, expected.shared);
  EXPECT_EQ(found.otherOutcome, expected.otherOutcome);
  EXPECT_EQ(found.otherPlies, expected.otherPlies);
}

TEST(Comparison, TheBanChangesOnlyTheStart) {
  const Comparison comparison = compared(loadRules("three"), loadRules("three-no-ban"));
  EXPECT_THAT(comparison.start, ElementsAre(Value::draw(), Value::win(9)));
  EXPECT_THAT(comparison.openings.at(4).values, ElementsAre(std::nullopt, Value::win(9)));
  EXPECT_EQ(comparison.positions.value_or(SharedPositions()).otherOutcome, 1);
}

TEST(Comparison, ShowsADrawRuleThatMatters) {
  const Comparison comparison =
      compared(loadRules("three-no-ban"), loadRules("three-no-ban", {"move_limit=2"}));
  EXPECT_THAT(comparison.start, ElementsAre(Value::win(9), Value::draw()));
}

TEST(CompareCommand, GivesTheShortestLineOnWhichGamesPart) {
  EXPECT_THAT(runMorris({"compare", "three", "tic-tac-toe"}).out,
              HasSubstr("The outcomes first differ after b1:"));
  EXPECT_THAT(runMorris({"compare", "three", "--set", "blocked=draws"}).out,
              HasSubstr("No line that is legal under both leads to different values"));
  EXPECT_THAT(runMorris({"compare", "three", "--set", "moving=jump", "--format", "json"}).out,
              testing::AllOf(HasSubstr(R"("rules": "three",)"), HasSubstr("three moving=jump")));
}

TEST(CompareCommand, SaysWhatItCannotCompare) {
  EXPECT_THAT(runMorris({"compare", "five", "--set", "repetitions=2"}).out,
              HasSubstr("only the start and the openings"));
  const Result boards = runMorris({"compare", "three", "nine"});
  EXPECT_EQ(boards.status, 2);
  EXPECT_THAT(boards.err, HasSubstr("different points"));
  EXPECT_EQ(runMorris({"compare", "three"}).status, 2);
}

}  // namespace
}  // namespace morris::test
