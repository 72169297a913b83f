#include "players/level_odds.h"

#include <map>
#include <numeric>

#include "base/error.h"
#include "base/text.h"

namespace morris {
namespace {

/// For each entry of the result, the chance that its game passes through a position.
using Chances = std::array<double, allLevels.size() * 2>;

/// Levels treat mirror images alike, so one position stands for all.
using Layer = std::map<Position, Chances>;
/// By the men on the board and the plies since the last was placed, so every move leads onwards.
using Layers = std::map<std::pair<int, int>, Layer>;

void addResult(std::vector<LevelOdds>& table, const Chances& chances, Value value, Colour toMove) {
  for (std::size_t row = 0; row < table.size(); ++row) {
    LevelOdds& odds = table[row];
    double& decided = odds.colour == toMove ? odds.loss : odds.win;
    (value.isDraw() ? odds.draw : decided) += chances[row];
  }
}

void addMoves(Layers& layers, const std::vector<LevelOdds>& table, const Chances& chances,
              const Game& game, const Assessment& assessment) {
  const std::vector<Chances*> targets = mapped(assessment.moves, [&](const ValuedMove& ranked) {
    const Position next =
        play(game.rules(), game.position(), ranked.move).canonical(game.rules().board);
    return &layers[{sizeOf(next.occupied()), game.quietPliesAfter(ranked.move)}][next];
  });
  for (std::size_t row = 0; row < table.size(); ++row) {
    const std::vector<int> weights = table[row].colour == game.position().toMove
                                         ? moveWeights(table[row].level, game, assessment)
                                         : std::vector<int>(targets.size(), 1);
    const double share = chances[row] / std::reduce(weights.begin(), weights.end());
    for (std::size_t move = 0; move < targets.size(); ++move) {
      (*targets[move])[row] += share * weights[move];
    }
  }
}

void requireExactOdds(const Rules& rules) {
  const std::string name = printable(rules.label());
  if (rules.captures() || !isListable(rules)) {
    throw InputError("exact odds need a small game in which a line wins, and " + name + " is not");
  }
  if (rules.moving != Moving::none && !rules.hasLimit()) {
    throw InputError("exact odds need a move limit, and " + name + " has none", Remedy::moveLimit);
  }
}

}  // namespace

std::vector<LevelOdds> oddsAgainstRandom(const Oracle& oracle) {
  Rules rules = oracle.rules();
  requireExactOdds(rules);
  rules.repetitions.reset();
  std::vector<LevelOdds> table;
  for (const Level level : allLevels) {
    for (const Colour colour : {Colour::white, Colour::black}) table.push_back({level, colour});
  }
  Layers layers;
  layers[{sizeOf(Position::start(rules).occupied()), 0}][Position::start(rules)].fill(1);
  while (!layers.empty()) {
    const auto layer = layers.extract(layers.begin());
    for (const auto& [position, chances] : layer.mapped()) {
      const Game game(rules, position, layer.key().second);
      if (const auto ending = game.ending()) {
        addResult(table, chances, finalValue(rules, *ending), position.toMove);
      } else {
        addMoves(layers, table, chances, game, assessWithTraps(oracle, game));
      }
    }
  }
  return table;
}

}  // namespace morris
