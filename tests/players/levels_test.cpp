#include "players/levels.h"

#include <algorithm>
#include <numeric>
#include <random>
#include <set>

#include "game/names.h"
#include "players/level_odds.h"
#include "support/support.h"

namespace morris::test {
namespace {

std::vector<std::string> lineGames() {
  std::vector<std::string> names = shippedGames();
  std::erase_if(names, [](const std::string& name) { return loadRules(name).captures(); });
  return names;
}

/// The moves that a level may play, each with its chance.
std::map<Move, double> chancesOf(Level level, const Assessment& assessment) {
  static const Rules anyLineGame = loadRules("three");
  const std::vector<int> weights = moveWeights(level, Game(anyLineGame), assessment);
  const double sum = std::reduce(weights.begin(), weights.end());
  std::map<Move, double> chances;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    if (weights[i] > 0) chances[assessment.moves[i].move] = weights[i] / sum;
  }
  return chances;
}

/// Judges a level's choices in one position by the graph solver, which the levels do not use.
struct Judge {
  const GameGraph& graph;
  GameGraph::Node node;

  int losingReplies(const GameGraph::Edge& edge) const {
    return static_cast<int>(std::ranges::count_if(
        graph.edges(edge.target), [&](const auto& reply) { return graph.value(reply).isLoss(); }));
  }

  double chanceOfBest(const std::map<Move, double>& chances) const {
    double sum = 0;
    for (const auto& edge : graph.edges(node)) {
      const auto chance = chances.find(edge.move);
      if (chance != chances.end() && graph.value(edge) == graph.value(node)) sum += chance->second;
    }
    return sum;
  }

  bool setsBestTrap(const std::map<Move, double>& chances) const {
    int most = 0;
    int leastChosen = maxPoints * maxPoints;
    for (const auto& edge : graph.edges(node)) {
      if (graph.value(edge).isDraw()) most = std::max(most, losingReplies(edge));
      if (chances.contains(edge.move)) leastChosen = std::min(leastChosen, losingReplies(edge));
    }
    return leastChosen == most;
  }
};

/// Whether Hard, playing `hard`, gets at least `least` whatever it picks and whatever the replies.
bool alwaysGets(const Oracle& oracle, Game& game, Colour hard, Outcome least, int plies) {
  const bool isHardsTurn = game.position().toMove == hard;
  if (const auto ending = game.ending()) {
    const Outcome outcome = finalValue(game.rules(), *ending).outcome;
    return (isHardsTurn ? outcome : opposite(outcome)) >= least;
  }
  if (plies == 0) return false;
  const std::vector<Move> legal = game.legalMoves();
  std::vector<Move> moves(legal.begin(), legal.end());
  if (isHardsTurn) {
    const auto chances = chancesOf(Level::hard, assessWithTraps(oracle, game));
    std::erase_if(moves, [&](Move move) { return !chances.contains(move); });
  }
  return std::ranges::all_of(moves, [&](Move move) {
    game.play(move);
    const bool gets = alwaysGets(oracle, game, hard, least, plies - 1);
    game.undo();
    return gets;
  });
}

class LevelsOfLineGame : public testing::TestWithParam<std::string> {};

TEST_P(LevelsOfLineGame, KeepTheirPromisesInEveryPosition) {
  const Rules rules = loadRules(GetParam());
  const GameGraph graph(rules);
  const Oracle oracle = oracleOf(rules);
  for (GameGraph::Node node = 0; node < graph.size(); ++node) {
    const std::size_t legal = graph.edges(node).size();
    if (legal == 0) continue;
    const Judge judge{graph, node};
    const Assessment assessment = assessWithTraps(oracle, Game(rules, graph.position(node)));
    const auto easy = chancesOf(Level::easy, assessment);
    const auto medium = chancesOf(Level::medium, assessment);
    const auto hard = chancesOf(Level::hard, assessment);
    const auto where = [&] { return moveNames(rules.board, graph.movesTo(node)); };

    // Every move of Hard's shortens a win, so no position of a won game comes twice.
    ASSERT_NEAR(judge.chanceOfBest(hard), 1, 1e-12) << where();
    ASSERT_TRUE(!graph.value(node).isDraw() || judge.setsBestTrap(hard)) << where();

    const double byLuck = static_cast<double>(assessment.best().size()) / legal;
    const double ofMedium = graph.value(node) == Value::win(1) ? 1 : 0.8 + 0.2 * byLuck;
    ASSERT_NEAR(judge.chanceOfBest(medium), ofMedium, 1e-12) << where();
    ASSERT_NEAR(judge.chanceOfBest(easy), 0.25 + 0.75 * byLuck, 1e-12) << where();
    ASSERT_EQ(easy.size(), legal) << where();
  }
}

INSTANTIATE_TEST_SUITE_P(Shipped, LevelsOfLineGame, testing::ValuesIn(lineGames()));

TEST(Hard, CannotBeBeatenUnderTheBanAsEitherColour) {
  const Rules rules = loadRules("three");
  const Oracle oracle = oracleOf(rules);
  for (const Colour hard : {Colour::white, Colour::black}) {
    // Every position after every number of plies, so the move limit is met in every way.
    std::set<Position> layer = {Position::start(rules)};
    int ply = 0;
    for (; !layer.empty(); ++ply) {
      std::set<Position> next;
      for (const Position& position : layer) {
        const Game game(rules, position, std::max(0, ply - 2 * rules.men));
        const auto reach = [&](Move move) {
          next.insert(play(rules, position, move).canonical(rules.board));
        };
        if (position.toMove != hard) {
          std::ranges::for_each(game.legalMoves(), reach);
        } else if (const auto ending = game.ending()) {
          ASSERT_TRUE(finalValue(rules, *ending).isDraw()) << "after " << ply << " plies";
        } else {
          for (const auto& choice : chancesOf(Level::hard, assessWithTraps(oracle, game))) {
            reach(choice.first);
          }
        }
      }
      layer = std::move(next);
    }
    EXPECT_EQ(ply, 67);
  }
}

TEST(Hard, WinsWithoutTheBanAgainstEveryDefence) {
  const Rules rules = loadRules("three-no-ban", {"repetitions=2"});
  const Oracle oracle = oracleOf(rules);
  Game game(rules);
  EXPECT_TRUE(alwaysGets(oracle, game, Colour::white, Outcome::win, 9));
  EXPECT_FALSE(alwaysGets(oracle, game, Colour::white, Outcome::win, 8));
}

TEST(Hard, WinsEveryWonGameThatItTakesOverNearADraw) {
  const Rules rules = loadRules("three");
  const Oracle oracle = oracleOf(rules);
  int wins = 0;
  for (const Row& row : referenceRows("three_history.csv")) {
    if (!valueIn(row).isWin()) continue;
    Game game = gameAfter(rules, row.at("moves"));
    EXPECT_TRUE(alwaysGets(oracle, game, game.position().toMove, Outcome::win, valueIn(row).plies))
        << row.at("moves");
    ++wins;
  }
  EXPECT_GT(wins, 0);
}

TEST(Hard, EscapesFromALostPositionByRepetition) {
  const Rules rules = loadRules("three");
  const Oracle oracle = oracleOf(rules);
  int escapes = 0;
  for (const Row& row : referenceRows("three_history.csv")) {
    Game game = gameAfter(rules, row.at("moves"));
    if (!valueIn(row).isDraw() || !oracle.ask(game).tableValue().isLoss()) continue;
    if (game.ending()) continue;
    game.play(chooseMove(oracle, game, Level::hard, 1));
    EXPECT_TRUE(assess(oracle, game).value.isDraw()) << row.at("moves");
    ++escapes;
  }
  EXPECT_GT(escapes, 0);
}

TEST(LevelOdds, AgreeWithGamesThatArePlayedOut) {
  const Rules rules = loadRules("three", {"repetitions=", "move_limit=6"});
  const Oracle oracle = oracleOf(rules);
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the test must be repeatable
  constexpr int games = 1000;
  for (const LevelOdds& odds : oddsAgainstRandom(oracle)) {
    std::map<Outcome, double> share;
    for (int seed = 0; seed < games; ++seed) {
      Game game(rules);
      while (!game.ending()) {
        const std::vector<Move> moves = game.legalMoves();
        game.play(game.position().toMove == odds.colour ? chooseMove(oracle, game, odds.level, seed)
                                                        : moves[random() % moves.size()]);
      }
      const Outcome outcome = oracle.ask(game).outcome();
      share[game.position().toMove == odds.colour ? outcome : opposite(outcome)] += 1.0 / games;
    }
    EXPECT_NEAR(odds.win + odds.draw + odds.loss, 1, 1e-12);
    EXPECT_NEAR(share[Outcome::win], odds.win, 0.05) << levelName(odds.level);
    EXPECT_NEAR(share[Outcome::loss], odds.loss, 0.05) << levelName(odds.level);
  }
}

TEST(Levels, WithNoTableTheEndsWithinThreePliesAreSeenAndNoOthers) {
  const Rules rules = withoutDrawRules(loadRules("three"));
  Oracles oracles({});
  const Oracle& oracle = oracles.of(rules);
  const GameGraph& graph = oracle.tables().graph();
  for (GameGraph::Node node = 0; node < graph.size(); node += 7) {
    const Game game(rules, graph.position(node));
    if (game.ending()) continue;
    for (const ValuedMove& seen : assessBySight(game).moves) {
      const Value table = oracle.ask(game).valued(seen.move).tableValue;
      EXPECT_EQ(seen.value, table.plies <= 3 ? table : Value::draw());
    }
  }
}

}  // namespace
}  // namespace morris::test
