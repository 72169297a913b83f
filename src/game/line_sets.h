#pragma once

#include <array>
#include <vector>

#include "game/points.h"

namespace morris {

/// The lines of a board as sets of points, in any numbering. Its loops have no branch, so that the
/// compiler tests several lines at once.
class LineSets {
 public:
  void add(PointSet line) {
    all_.push_back(line);
    for (const Point point : PointsOf(line)) through_[point].push_back(line);
  }

  const std::vector<PointSet>& all() const { return all_; }
  auto begin() const { return all_.begin(); }
  auto end() const { return all_.end(); }
  const std::vector<PointSet>& through(Point point) const { return through_[point]; }

  /// The points that some line lacks, if the `men` hold all its others.
  PointSet gapsIn(PointSet men) const {
    PointSet gaps = 0;
    for (const PointSet line : all_) {
      const PointSet lacking = line & ~men;
      gaps |= (lacking & (lacking - 1)) == 0 ? lacking : 0;
    }
    return gaps;
  }

  // Lines that lie within `home` are left out.
  /// Those of `men` that stand in a complete line.
  PointSet inLines(PointSet men, PointSet home = 0) const {
    PointSet found = 0;
    for (const PointSet line : all_) found |= fills(men, line, home) ? line : 0;
    return found;
  }
  /// How many lines through `point` the `men` fill.
  int filled(PointSet men, Point point, PointSet home = 0) const {
    int count = 0;
    for (const PointSet line : through_[point]) count += fills(men, line, home) ? 1 : 0;
    return count;
  }
  /// Whether the man on `from` stands in a line, and would stand in one on `to`.
  bool areJoinedBy(PointSet men, Point from, Point to, PointSet home = 0) const {
    return filled(men, from, home) > 0 && filled(men ^ only(from) ^ only(to), to, home) > 0;
  }

  bool operator==(const LineSets& other) const { return all_ == other.all_; }

 private:
  static bool fills(PointSet men, PointSet line, PointSet home) {
    return containsAll(men, line) && (home == 0 || !containsAll(home, line));
  }

  std::vector<PointSet> all_;
  std::array<std::vector<PointSet>, maxPoints> through_;
};

}  // namespace morris
