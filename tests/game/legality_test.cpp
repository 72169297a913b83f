#include <random>

#include "game/names.h"
#include "notation/refusal_text.h"
#include "support/random_rules.h"
#include "support/support.h"

namespace morris::test {
namespace {

// Code that mixes these up must not compile.
static_assert(!std::is_constructible_v<Value, Stretch> && !std::is_constructible_v<Stretch, Value>);
static_assert(!std::is_constructible_v<Worth, Stretch> && !std::is_convertible_v<Outcome, Value>);
static_assert(!std::is_constructible_v<Database, DatabaseOf<Stretch>>);
static_assert(!std::is_convertible_v<TableSet, Rules> && !std::is_convertible_v<Turn, Position>);

/// The legal moves, each of them with one point changed, the pass, and any barred step.
std::vector<Move> movesToTry(const Game& game, std::mt19937& random) {
  const int points = game.rules().board.size();
  std::vector<Move> moves = {Move::pass(), Move::pass().taking(0)};
  if (const Ban ban = game.position().moverBan) moves.push_back(Move::barredBy(ban));
  for (const Move legal : game.legalMoves()) {
    moves.push_back(legal);
    for (Point Move::* const part : {&Move::from, &Move::to, &Move::taken, &Move::alsoTaken}) {
      Move changed = legal;
      const auto point = static_cast<Point>(random() % (points + 1));
      changed.*part = std::cmp_equal(point, points) ? noPoint : point;
      if (changed.isCapture() || changed.alsoTaken == noPoint) moves.push_back(changed);
    }
  }
  std::erase_if(moves, [](Move move) { return move.isStep() && move.to == noPoint; });
  return moves;
}

TEST(Legality, AMoveIsRefusedWithAReasonUnlessItIsListed) {
  std::mt19937 random(1283);  // NOLINT(bugprone-random-generator-seed)
  std::set<Refusal::Reason> reasons;
  for (int games = 0; games < 400; ++games) {
    // Random boards are too small for both sides to have mills.
    Rules rules = games % 10 == 0 ? loadRules("morabaraba") : randomRules(random);
    if (games % 10 == 5)
      rules = loadRules("five", {"white_starts_on=a1,a3,a5,b2,b4", "black_starts_on=d2,d3,d4",
                                 "mills_protect=always", "mill_to_mill=no_return"});
    Game game = Game::withoutDrawRules(rules, Position::start(rules));
    for (int ply = 0; ply < 25; ++ply) {
      const std::vector<Move> legal = game.legalMoves();
      for (const Move move : movesToTry(game, random)) {
        const auto refusal = refusalOf(rules, game.position(), move);
        ASSERT_EQ(!refusal, std::ranges::count(legal, move) > 0)
            << valueRulesText(rules) << moveNames(rules.board, game.moves()) << " then "
            << moveName(rules.board, move);
        if (!refusal) continue;
        reasons.insert(refusal->reason);
        ASSERT_NE(whyIllegal(game, move), "");
      }
      if (legal.empty()) break;
      game.play(legal[random() % legal.size()]);
    }
  }
  for (int reason = 0; reason <= static_cast<int>(Refusal::Reason::captureMissing); ++reason)
    EXPECT_TRUE(reasons.contains(static_cast<Refusal::Reason>(reason))) << reason;
}

}  // namespace
}  // namespace morris::test
