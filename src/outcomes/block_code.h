#pragma once

#include <span>
#include <vector>

#include "outcomes/block_walk.h"

namespace morris {

/// Of an entry that isLeftOut(). No position has it.
inline constexpr Rating noRating = INT32_MIN;

/// Puts an entry's queries to `ask(query, answer)`, and returns its outcome and whether it is
/// marked. The answers are those of `rating`, unless `ask` returns others.
template <class Ask>
std::pair<Outcome, bool> askQueries(Rating rating, RatingScale scale, Ask ask) {
  if (ask(Query::isWin, rating > 0))
    return {Outcome::win, ask(Query::isMarkedWin, scale.isMarked(rating))};
  if (ask(Query::isLoss, rating < 0))
    return {Outcome::loss, ask(Query::isMarkedLoss, scale.isMarked(rating))};
  return {Outcome::draw, false};
}

/// Turns the ratings of one table's blocks into bytes, and back.
struct BlockCode {
  std::vector<std::byte> encode(PointSet mover, std::size_t block,
                                std::vector<Rating> ratings) const;
  /// Any bytes give ratings that are on the scale.
  std::vector<Rating> decode(PointSet mover, std::size_t block,
                             std::span<const std::byte> bytes) const;

  const BoardClues& clues;
  RatingScale scale;
  TableCut cut;
  const Model& model;
};

}  // namespace morris
