#include "game/game.h"

#include <algorithm>

namespace morris {

Game::Game(const Rules& rules, const Position& start, int quietPlies)
    : rules_(&rules),
      repetitions_(rules.repetitions),
      hasLimit_(rules.hasLimit()),
      positions_{start},
      quietPlies_{quietPlies},
      seen_{{start, 1}} {}

Game Game::withoutDrawRules(const Rules& rules, const Position& start) {
  Game game(rules, start);
  game.waive(Ending::repetition);
  game.waive(Ending::moveLimit);
  return game;
}

std::span<const Position> Game::recentPositions() const {
  return std::span(positions_).last(std::min<std::size_t>(quietPlies() + 1, positions_.size()));
}

int Game::timesSeen(const Position& position) const {
  const auto found = seen_.find(position);
  return found == seen_.end() ? 0 : found->second;
}

std::optional<Ending> Game::ending() const {
  if (const auto ending = endingOf(*rules_, position())) return ending;
  if (repetitions_ && timesSeen(position()) >= *repetitions_) return Ending::repetition;
  if (quietPlies() >= moveLimit().value_or(Value::endless)) return Ending::moveLimit;
  return std::nullopt;
}

std::vector<Move> Game::legalMoves() const {
  return ending() ? std::vector<Move>() : turn().moves(*rules_);
}

void Game::play(Move move) {
  quietPlies_.push_back(quietPliesAfter(move));
  positions_.push_back(morris::play(*rules_, position(), move));
  moves_.push_back(move);
  begun_.reset();
  ++seen_[position()];
}

void Game::undo() {
  if (--seen_[position()] == 0) seen_.erase(position());
  moves_.pop_back();
  begun_.reset();
  positions_.pop_back();
  quietPlies_.pop_back();
}

}  // namespace morris
