#include "players/levels.h"

#include <algorithm>
#include <numeric>
#include <random>

#include "base/text.h"
#include "values/natural_play.h"

namespace morris {
namespace {

constexpr Skill easySkill = {.lookahead = 1, .halving = 35, .seesUpTo = 1, .blindFrom = 6};
constexpr Skill mediumSkill = {.lookahead = 3, .halving = 12, .seesUpTo = 9, .blindFrom = 30};

/// Of so many turns, how many go to a best move and how many to any move at all.
struct Temper {
  int careful;
  int careless;
};

Temper temperOf(Level level, const Assessment& assessment) {
  if (level == Level::easy) return {.careful = 1, .careless = 3};
  if (assessment.value == Value::win(1)) return {.careful = 1, .careless = 0};
  return {.careful = 4, .careless = 1};
}

std::vector<int> temperedWeights(Temper temper, const Assessment& assessment) {
  const auto all = static_cast<int>(assessment.moves.size());
  const Worth top = assessment.moves.front().value;
  const auto best = static_cast<int>(std::ranges::count(assessment.moves, top, &ValuedMove::value));
  // careful / best + careless / all, over the common denominator, in lowest terms.
  const int ofOthers = temper.careless * best;
  const int ofBest = temper.careful * all + ofOthers;
  const int common = std::gcd(ofBest, ofOthers);
  return mapped(assessment.moves, [&](const ValuedMove& ranked) {
    return (ranked.value == top ? ofBest : ofOthers) / common;
  });
}

std::vector<int> firstChoiceWeights(const Assessment& assessment) {
  std::vector<int> weights(assessment.moves.size());
  std::fill_n(weights.begin(), assessment.firstChoices, 1);
  return weights;
}

std::vector<int> naturalWeights(const Skill& skill, const Game& game,
                                const Assessment& assessment) {
  const std::vector<ValuedMove>& moves = assessment.moves;
  if (const auto plies = assessment.value.plies(); plies && *plies <= skill.seesUpTo) {
    return firstChoiceWeights(assessment);
  }
  const std::vector<NaturalMove> natural =
      naturalMoves(game.rules(), game.position(), mapped(moves, &ValuedMove::move), skill);
  return mapped(moves, [&](const ValuedMove& ranked) {
    const int weight = std::ranges::find(natural, ranked.move, &NaturalMove::move)->weight;
    return ranked.value < Value::draw() ? weightIfLosing(weight, ranked.value.bound(), skill)
                                        : weight;
  });
}

std::size_t drawnFrom(std::vector<int> weights, const Game& game, std::uint32_t seed) {
  std::seed_seq turn{seed, static_cast<std::uint32_t>(game.moves().size())};
  return drawnBy(std::move(weights), std::mt19937_64(turn)());
}

}  // namespace

std::string_view levelName(Level level) {
  constexpr std::array names = {"easy", "medium", "hard"};
  return names.at(static_cast<std::size_t>(level));
}

std::optional<Level> levelNamed(std::string_view name) {
  const auto* const level = foundIn(allLevels, name, levelName);
  return level == nullptr ? std::nullopt : std::optional(*level);
}

std::vector<int> moveWeights(Level level, const Game& game, const Assessment& assessment) {
  if (level == Level::hard) return firstChoiceWeights(assessment);
  if (!game.rules().captures()) return temperedWeights(temperOf(level, assessment), assessment);
  return naturalWeights(level == Level::easy ? easySkill : mediumSkill, game, assessment);
}

std::size_t drawnBy(std::vector<int> weights, std::uint64_t random) {
  std::partial_sum(weights.begin(), weights.end(), weights.begin());
  // The standard fixes what its engines give, but not what its distributions make of that.
  const auto drawn = static_cast<int>(random % weights.back());
  return std::ranges::upper_bound(weights, drawn) - weights.begin();
}

Move chooseMove(const Oracle& oracle, const Game& game, Level level, std::uint32_t seed) {
  if (level == Level::hard) {
    const std::vector<Move> moves = firstChoices(oracle, game);
    return moves[drawnFrom(std::vector(moves.size(), 1), game, seed)];
  }
  return chooseMove(assess(oracle, game), game, level, seed);
}

Move chooseMove(const Assessment& assessment, const Game& game, Level level, std::uint32_t seed) {
  return assessment.moves[drawnFrom(moveWeights(level, game, assessment), game, seed)].move;
}

}  // namespace morris
