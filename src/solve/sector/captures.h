#pragma once

#include <vector>

#include "solve/sector/engine.h"

namespace morris {

/// For one group of victims: the score of the best capture, in positions in which a line has just
/// been completed. A row is worked out when it is first asked for. For one thread at a time.
class Captures {
 public:
  /// `after` is the shape of those positions, victims first, and `reduced` the table with a victim
  /// fewer; without one, a line ends the game.
  void start(Engine& engine, const Shape& after, const Matrix* reduced, const RowGroup& victims);

  /// The rows with `size` of the capturing side's men on the row points. Those that `links` read
  /// are up to date.
  Rows<const Score> rows(int size, std::span<const RowLink> links);

 private:
  /// Where the positions lie once one particular man, or any on the lane points, is gone.
  struct Source {
    const RowGroup* group;
    const Permutation* symmetry;
    const Engine::Removals* programs;
  };

  void findSources(Engine& engine);

  const Engine* engine_ = nullptr;
  const Shape* after_ = nullptr;
  const Matrix* reduced_ = nullptr;
  const RowGroup* victims_ = nullptr;
  std::vector<Source> sources_;
  std::vector<LaneProgram::Vector> rows_;
  std::vector<std::uint8_t> isKnown_;
  std::vector<RowLink> links_;
  std::vector<PointSet> men_;
};

}  // namespace morris
