#pragma once

#include "outcomes/capture_search.h"
#include "outcomes/forecast.h"

namespace morris {

/// Chooses the moves of one game from a file of outcomes. It serves one thread.
class Picker {
 public:
  /// In the units of RatingSearch::effort().
  static constexpr std::uint64_t usualEffort = 1'000'000;

  /// The seed decides between moves that look alike.
  explicit Picker(RatingSearch& ratings, std::uint32_t seed = 0)
      : ratings_(ratings), captures_(ratings), luck_(seed * 0x9e3779b1U) {}

  /// The game must not be over. The move has the best value that the file shows. Of moves that
  /// draw, it takes one that needs no draw rule if it can.
  MoveForecast pick(const Game& game, std::uint64_t effort = usualEffort);

 private:
  struct Choice;

  /// The moves that the file does not tell from the best, the most promising first.
  std::vector<Choice> bestChoices(const Game& game);

  RatingSearch& ratings_;
  CaptureSearch captures_;
  std::uint32_t luck_;
};

}  // namespace morris
