#pragma once

#include <span>
#include <vector>

#include "outcomes/block_walk.h"

namespace morris {

/// Of an entry that isLeftOut(). No position has it.
inline constexpr Grade noGrade = INT32_MIN;

/// Puts an entry's queries to `ask(query, answer)`, and returns its outcome and whether it is
/// marked. The answers are those of `grade`, unless `ask` returns others.
template <class Ask>
std::pair<Outcome, bool> askQueries(Grade grade, GradeScale scale, Ask ask) {
  if (ask(Query::isWin, grade > 0))
    return {Outcome::win, ask(Query::isMarkedWin, scale.isMarked(grade))};
  if (ask(Query::isLoss, grade < 0))
    return {Outcome::loss, ask(Query::isMarkedLoss, scale.isMarked(grade))};
  return {Outcome::draw, false};
}

/// Turns the grades of one table's blocks into bytes, and back.
struct BlockCode {
  std::vector<std::byte> encode(PointSet mover, std::size_t block, std::vector<Grade> grades) const;
  /// Any bytes give grades that are on the scale.
  std::vector<Grade> decode(PointSet mover, std::size_t block,
                            std::span<const std::byte> bytes) const;

  const BoardClues& clues;
  GradeScale scale;
  TableCut cut;
  const Model& model;
};

}  // namespace morris
