// What a file of outcomes says, and the moves that are picked from it, against the database.

#include <random>

#include "game/names.h"
#include "game/settings_text.h"
#include "outcomes/picker.h"
#include "packing/outcome_check.h"
#include "support/packed.h"
#include "support/random_rules.h"

namespace morris::test {
namespace {

/// How often each kind of answer was met, so that a test cannot pass for want of any.
struct Met {
  int undecided = 0;
  int spoilt = 0;
  int slow = 0;
  int drawnByHistory = 0;
};

void expectAgreement(const Packed& packed, const Question& question, const Forecast& forecast,
                     Worth truth, Value classical, Met& met) {
  ASSERT_TRUE(truth.isDecided());
  EXPECT_LE(forecast.value.least(), truth.least());
  EXPECT_GE(forecast.value.most(), truth.least());
  EXPECT_EQ(classicalOutcome(forecast.rating), classical.outcome);
  EXPECT_EQ(forecast.value.plies().value_or(0), 0);
  const bool isSlow = packed.file.scaleAt(question.turn.position).isSlow(forecast.rating);
  if (question.drawnOnReturn.empty() && (isSlow || question.clock <= question.pliesLeft)) {
    EXPECT_TRUE(forecast.value.isDecided());
  }
  met.undecided += int{!forecast.value.isDecided()};
  met.spoilt += int{std::abs(forecast.rating) == spoiltWin};
  met.slow += int{isSlow};
  met.drawnByHistory += int{forecast.value.isDraw() && std::abs(forecast.rating) > spoiltWin};
}

void expectAgreement(const Packed& packed, RatingSearch& search, const Game& game, Met& met) {
  const Rules& rules = packed.rules();
  SCOPED_TRACE(positionText(rules.board, game.position()) + " after " +
               moveNames(rules.board, game.moves()));
  const Question question(game);
  const Inquiry inquiry = packed.oracle.ask(game);
  expectAgreement(packed, question, forecastOf(search, question), inquiry.value(),
                  inquiry.tableValue(), met);
  const std::vector<MoveForecast> moves = forecastsOfMoves(search, question);
  EXPECT_EQ(moves.size(), game.legalMoves().size());
  const TableStretches* stretches = packed.oracle.stretches();
  for (const MoveForecast& forecast : moves) {
    const ValuedMove truth = inquiry.valued(forecast.move);
    expectAgreement(packed, question, forecast, truth.value, truth.tableValue, met);
    if (stretches == nullptr) continue;
    const Stretch stretch = stretches->value(game.position(), forecast.move);
    EXPECT_EQ(std::abs(forecast.rating) > spoiltWin, !stretch.isDraw());
    EXPECT_EQ(packed.file.scaleAt(game.position()).isSlow(forecast.rating),
              2 * stretch.plies > limitIn(rules, game.position()));
  }
}

void expectSoundPick(const Packed& packed, RatingSearch& search, const Game& game,
                     std::uint64_t effort) {
  const MoveForecast best = forecastsOfMoves(search, game).front();
  const MoveForecast pick = Picker(search).pick(game, effort);
  EXPECT_GE(packed.oracle.ask(game).valued(pick.move).value.least(), best.value.least());
  if (best.value.isDraw() && best.rating >= 0) {
    EXPECT_GE(pick.rating, 0);
  }
}

/// Random games, in which men often go back, so that positions repeat.
void expectAgreementInPlay(const Packed& packed, int games, std::mt19937& random, Met& met) {
  RatingSearch search(packed.file);
  for (int round = 0; round < games; ++round) {
    for (Game game(packed.rules()); game.moves().size() < 40;) {
      expectAgreement(packed, search, game, met);
      if (game.ending() || testing::Test::HasFailure()) break;
      if (random() % 8 == 0) expectSoundPick(packed, search, game, random() % 2 * 10'000);
      const std::vector<Move> legal = game.legalMoves();
      const Move last = game.moves().size() > 1 ? game.moves().end()[-2] : Move::pass();
      const Move back = Move::step(last.to, last.from);
      game.play(random() % 2 == 0 && std::ranges::count(legal, back) > 0
                    ? back
                    : legal[random() % legal.size()]);
    }
  }
}

TEST(Outcomes, AgreeWithTheDatabaseUnderRandomRules) {
  std::mt19937 random(1283);  // NOLINT(bugprone-random-generator-seed)
  Met met;
  for (int round = 0; round < 80 && !HasFailure(); ++round) {
    Rules rules = randomRules(random);
    rules.moveLimit = round % 8 == 0 ? std::nullopt : std::optional<int>(1 + random() % 14);
    if (round % 3 == 0) rules.endgameLimit = 1 + round % 7;
    if (rules.bansMayRecur()) rules.millToMill = MillToMill::free;
    rules.repetitions = round % 5 == 0 ? std::nullopt : std::optional<int>(2 + random() % 2);
    SCOPED_TRACE(settingsText(rules));
    const Packed packed(rules);
    EXPECT_EQ(fingerprint(packed.file.rules()), fingerprint(rules));
    checkOutcomes(packed.file, TableRatings(packed.oracle));
    expectAgreementInPlay(packed, 4, random, met);
  }
  EXPECT_GT(std::min({met.undecided, met.spoilt, met.slow, met.drawnByHistory}), 20);
}

TEST(Outcomes, AgreeOnEveryPositionOfTheThreeDefaultGames) {
  for (const std::string& name : defaultGames()) {
    const Packed packed(loadRules(name));
    RatingSearch search(packed.file);
    for (const Row& row : referenceRows(name + "_positions.csv")) {
      const Position position = positionIn(packed.rules(), row);
      ASSERT_EQ(outcomeCell(forecastOf(search, {packed.rules(), position}).value), row.at("value"))
          << name << ": " << positionText(packed.rules().board, position);
    }
  }
}

TEST(Outcomes, AgreeOnTwentyFourPointsWhereOneSetOfMenTakesSeveralBlocks) {
  const Packed packed(loadRules("nine", {"men=3", "black_men=5", "move_limit=30"}));
  const auto isCut = [&](const OutcomeTable& table) {
    return TableCut(packed.rules().board, table).parts > 1;
  };
  EXPECT_TRUE(std::ranges::any_of(packed.file.tables(), isCut));
  checkOutcomes(packed.file, TableRatings(packed.oracle));
  std::mt19937 random(1283);  // NOLINT(bugprone-random-generator-seed)
  Met met;
  expectAgreementInPlay(packed, 3, random, met);
}

TEST(Outcomes, WithoutTheLimitASpoiltWinIsAWin) {
  const Packed packed(loadRules("three-no-ban", {"move_limit=2"}));
  const Rules classical = withoutDrawRules(packed.rules());
  RatingSearch search(packed.file);
  EXPECT_TRUE(forecastOf(search, Game(packed.rules())).value.isDraw());
  EXPECT_TRUE(forecastOf(search, Game(classical)).value.isWin());
}

// With no clock to spare, only the shortest way to each capture wins.
TEST(Picker, WinsWithTheClockAsHighAsTheWinAllows) {
  const Packed packed(loadRules("five", {"move_limit=60"}));
  const Rules& rules = packed.rules();
  std::mt19937 random(1283);  // NOLINT(bugprone-random-generator-seed)
  const Sector sector = {.mover = 5, .waiting = 4};
  for (int played = 0; played < 12;) {
    const Position start = positionAt(rules.board, sector, Colour::white,
                                      random() % arrangements(rules.board, sector));
    const Stretch stretch = packed.oracle.stretches()->value(start);
    if (!stretch.isWin() || stretch.plies < 7) continue;
    ++played;
    RatingSearch search(packed.file);
    Picker picker(search);
    Game game(rules, start, 60 - stretch.plies);
    while (!game.ending()) {
      const bool isOurs = game.position().toMove == Colour::white;
      game.play(isOurs ? picker.pick(game).move : packed.oracle.ask(game).steadyMoves().front());
    }
    EXPECT_THAT(endingText(rules, game.position(), game.ending().value_or(Ending::line)),
                testing::StartsWith("White wins"))
        << positionText(rules.board, start);
  }
}

}  // namespace
}  // namespace morris::test
