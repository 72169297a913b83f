#include <set>

#include "base/text.h"
#include "finding/drills.h"
#include "game/names.h"
#include "report/puzzle_text.h"
#include "support/random_rules.h"
#include "support/support.h"

namespace morris::test {
namespace {

/// The task as the manual words it, by trying everything.
struct Task {
  const Rules& rules;
  const Puzzle& puzzle;

  Colour gainer() const {
    return puzzle.goal == Outcome::win ? puzzle.position.toMove : opposite(puzzle.position.toMove);
  }

  int lead(const Position& position) const {
    const Colour other = opposite(gainer());
    return sizeOf(position.men(gainer())) + position.hand(gainer()) - sizeOf(position.men(other)) -
           position.hand(other);
  }

  bool isDoneIn(const Position& position, int moves) const {
    const bool isOwnTurn = position.toMove == gainer();
    if (const auto ending = endingOf(rules, position))
      return !isOwnTurn && finalValue(rules, *ending).isLoss();
    const auto next =
        mapped(legalMoves(rules, position), [&](Move m) { return play(rules, position, m); });
    const auto isDone = [&](const Position& after) {
      return isDoneIn(after, isOwnTurn ? moves - 1 : moves);
    };
    if (isOwnTurn) return moves > 0 && std::ranges::any_of(next, isDone);
    const auto isUp = [&](const Position& any) { return lead(any) > lead(puzzle.position); };
    return (puzzle.gain == Gain::man && isUp(position) && std::ranges::all_of(next, isUp)) ||
           std::ranges::all_of(next, isDone);
  }
};

void expectFair(const Oracle& oracle, const Puzzle& puzzle) {
  const Rules& rules = oracle.rules();
  SCOPED_TRACE(promptText(puzzle) + " " + answerText(rules, puzzle));
  const Task task = {rules, puzzle};
  const bool isWin = puzzle.goal == Outcome::win;
  const Move right = puzzle.lines.front().front();
  const std::vector<ValuedMove> moves = oracle.ask(puzzle.position).moves();
  EXPECT_GE(moves.size(), 3);
  EXPECT_NE(puzzle.temptation.front(), right);
  EXPECT_LE(2 * puzzle.moves, rules.moveLimit.value_or(8));
  bool needsEveryMove = false;
  for (const ValuedMove& each : moves) {
    const Position after = play(rules, puzzle.position, each.move);
    const int left = isWin ? puzzle.moves - 1 : puzzle.moves;
    const bool leadsToGain = (each.move == right) == isWin;
    EXPECT_EQ(each.value.least() == puzzle.goal, each.move == right);
    EXPECT_EQ(task.isDoneIn(after, left), leadsToGain) << moveName(rules.board, each.move);
    needsEveryMove |= leadsToGain && !task.isDoneIn(after, left - 1);
  }
  EXPECT_TRUE(needsEveryMove);
  for (const auto& line : {puzzle.lines.back(), puzzle.temptation}) {
    Position position = puzzle.position;
    for (const Move move : line) {
      ASSERT_EQ(std::ranges::count(legalMoves(rules, position), move), 1);
      position = play(rules, position, move);
    }
  }
}

std::vector<Puzzle> puzzlesOf(const Oracle& oracle, std::string_view id, int count) {
  const std::vector<Drill> drills = drillsOf(oracle);
  return mapped(rowsOf(oracle, *std::ranges::find(drills, id, &Drill::id), count),
                [](const TableRow& row) { return row.puzzle.value(); });
}

TEST(Puzzles, HaveOneAnswerWhichShowsWithinTheStatedDistance) {
  for (const char* game : {"three", "five"}) {
    const Oracle oracle = oracleOf(loadRules(game));
    for (const auto& [id, least, most] : {std::tuple("win-easy", 2, 2),
                                          {"win-medium", 3, 3},
                                          {"win-hard", 4, 4},
                                          {"draw-easy", 1, 2}}) {
      const std::vector<Puzzle> puzzles = puzzlesOf(oracle, id, 4);
      EXPECT_FALSE(puzzles.empty()) << game << " " << id;
      for (const Puzzle& puzzle : puzzles) {
        EXPECT_TRUE(least <= puzzle.moves && puzzle.moves <= most) << id;
        expectFair(oracle, puzzle);
      }
    }
  }
}

TEST(Puzzles, AreFairUnderAnyRules) {
  std::mt19937 random(22);  // NOLINT(bugprone-random-generator-seed): the test must be repeatable
  int found = 0;
  for (int game = 0; game < 15; ++game) {
    const Oracle oracle = oracleOf(randomRules(random));
    SCOPED_TRACE(game);
    const TableSelection sample = {.order = TableSelection::Order::random, .limit = 150};
    PositionTable(oracle, {}, sample).forEachRow([&](const TableRow& row) {
      const auto puzzle = puzzleAt(oracle, row.position);
      if (puzzle) expectFair(oracle, *puzzle);
      found += puzzle ? 1 : 0;
    });
  }
  EXPECT_GT(found, 10);
}

TEST(Puzzles, OfASetVaryInMaterialAndInIdea) {
  std::set<Sector> sectors;
  std::set<Idea::Kind> ideas;
  for (const Puzzle& puzzle : puzzlesOf(oracleOf(loadRules("five")), "win", 9)) {
    sectors.insert(Sector::of(puzzle.position));
    ideas.insert(puzzle.idea.kind);
  }
  EXPECT_GE(sectors.size(), 5);
  EXPECT_GE(ideas.size(), 3);
}

TEST(Puzzles, OfATableHaveTheirGradeAndTask) {
  const auto rows = parseRows(runShell("morris export table three --grade medium").out);
  EXPECT_EQ(rows.size(), 8);
  for (const Row& row : rows) {
    EXPECT_EQ(valueIn(row), Value::win(5));
    EXPECT_EQ(row.at("grade"), "medium");
    EXPECT_EQ(row.at("task"), "Black to move and win in three moves (5 plies).");
  }
  EXPECT_THAT(runShell("morris export table three --grade tough").err, HasSubstr("medium"));
}

}  // namespace
}  // namespace morris::test
