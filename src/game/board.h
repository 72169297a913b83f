#pragma once

#include <array>
#include <compare>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/points.h"
#include "game/symmetry.h"

namespace morris {

/// Where a point is drawn, counted from 0 at a1, the bottom left.
struct Place {
  int column = 0;
  int row = 0;

  /// Reads a lower-case name: a letter and a number from 1 to 99.
  static std::optional<Place> named(std::string_view name);
  std::string name() const;
  auto operator<=>(const Place&) const = default;
};

/// Points, the joins along which men slide, and the lines of three that count.
class Board {
 public:
  using Line = std::array<Point, 3>;  ///< the middle point is joined to both ends
  using Join = std::array<Point, 2>;

  Board() = default;

  /// The points are the places named. Throws InputError past maxPoints.
  Board(const std::vector<std::array<Place, 3>>& lines,
        const std::vector<std::array<Place, 2>>& links);

  int size() const { return static_cast<int>(places_.size()); }
  PointSet points() const { return firstPoints(size()); }
  Place place(Point point) const { return places_[point]; }
  std::string name(Point point) const { return places_[point].name(); }
  /// The point with this lower-case name.
  std::optional<Point> find(std::string_view name) const;

  /// Sorted, like joins(), so that the order in a rule file makes no difference.
  const std::vector<Line>& lines() const { return lines_; }
  const std::vector<PointSet>& lineSets() const { return lineSets_; }
  const std::vector<PointSet>& linesThrough(Point point) const { return linesThrough_[point]; }
  /// Every pair of neighbours, along lines and links alike.
  const std::vector<Join>& joins() const { return joins_; }
  PointSet neighbours(Point point) const { return neighbours_[point]; }

  /// Those of `men` that stand in a complete line.
  PointSet inLines(PointSet men) const;
  /// Whether `men` fill a line through `point`.
  bool hasLineThrough(PointSet men, Point point) const;

  /// The identity first.
  const std::vector<Permutation>& symmetries() const { return symmetries_.members; }
  bool hasAllSymmetries() const { return symmetries_.isComplete; }

  bool operator==(const Board& other) const {
    return places_ == other.places_ && lineSets_ == other.lineSets_ && joins_ == other.joins_;
  }

 private:
  Point pointAt(Place place) const;
  void addLine(Line line);
  void join(Point first, Point second);

  std::vector<Place> places_;
  std::vector<Line> lines_;
  std::vector<PointSet> lineSets_;
  std::vector<std::vector<PointSet>> linesThrough_;
  std::vector<Join> joins_;
  std::vector<PointSet> neighbours_;
  SymmetryGroup symmetries_;
};

}  // namespace morris
