#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/line_sets.h"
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

/// Points, the joins along which men slide, and the lines that count.
class Board {
 public:
  using Line = std::vector<Point>;  ///< three or more, each joined to the next
  using Join = std::array<Point, 2>;

  /// Along a line, from some point.
  struct Hop {
    Point over;
    Point to;

    auto operator<=>(const Hop&) const = default;
  };

  Board() = default;

  /// The points are the places named. Throws InputError past maxPoints.
  Board(const std::vector<std::vector<Place>>& lines, const std::vector<std::vector<Place>>& links);

  int size() const { return static_cast<int>(places_.size()); }
  PointSet points() const { return firstPoints(size()); }
  Place place(Point point) const { return places_[point]; }
  const std::string& name(Point point) const { return names_[point]; }
  /// The point with this lower-case name.
  std::optional<Point> find(std::string_view name) const;

  /// Sorted, like joins(), so that the order in a rule file makes no difference.
  const std::vector<Line>& lines() const { return lines_; }
  /// Lines that were given again with their points in another order, which adds joins and hops.
  const std::vector<Line>& reorderedLines() const { return reorderedLines_; }
  const LineSets& lineSets() const { return lineSets_; }
  /// Every pair of neighbours, along lines and links alike.
  const std::vector<Join>& joins() const { return joins_; }
  /// Those of them that lie along no line.
  const std::vector<Join>& links() const { return links_; }
  bool isLink(Join join) const { return std::ranges::binary_search(links_, join); }
  PointSet neighbours(Point point) const { return neighbours_[point]; }
  const std::vector<Hop>& hopsFrom(Point point) const { return hops_[point]; }
  int shortestLine() const { return shortestLine_; }

  /// The identity first.
  const std::vector<Permutation>& symmetries() const { return *symmetries_; }
  bool hasAllSymmetries() const { return drawn_->isComplete; }
  /// Of the symmetries of the lines and joins, uses only those that also keep something else.
  void useSymmetriesThat(const std::function<bool(const Permutation&)>& keep);

  bool operator==(const Board& other) const {
    return places_ == other.places_ && lineSets_ == other.lineSets_ && joins_ == other.joins_;
  }

 private:
  Point pointAt(Place place) const;
  void addLine(PointSet set, const Line& line);
  void join(Point first, Point second);

  std::vector<Place> places_;
  std::vector<std::string> names_;
  std::vector<Line> lines_;
  std::vector<Line> reorderedLines_;
  LineSets lineSets_;
  std::vector<Join> joins_;
  std::vector<Join> links_;
  std::vector<PointSet> neighbours_;
  std::vector<std::vector<Hop>> hops_;
  int shortestLine_ = maxPoints;
  std::shared_ptr<const SymmetryGroup> drawn_;
  std::shared_ptr<const std::vector<Permutation>> symmetries_;
};

}  // namespace morris
