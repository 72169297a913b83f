#include "game/symmetry.h"

#include <span>
#include <utility>

#include "game/subsets.h"

namespace morris {
namespace {

/// Backtracking over the image of each point in turn.
class SymmetrySearch {
 public:
  SymmetrySearch(const std::vector<PointSet>& lines, const std::vector<PointSet>& neighbours)
      : neighbours_(neighbours), images_(neighbours.size()), linesAt_(neighbours.size()) {
    for (const PointSet line : lines) {
      for (const Point first : PointsOf(line)) {
        linesAt_[first].push_back(line);
        for (const Point second : PointsOf(line ^ only(first))) {
          thirds_[first][second] |= line ^ only(first) ^ only(second);
        }
      }
    }
    orderByConnection();
  }

  /// Those that keep the first `fixed` points of the order in place; stops once past the limit.
  std::vector<std::vector<Point>> find(std::size_t fixed) {
    fixed_ = fixed;
    found_.clear();
    extend(0, 0, 0);
    return found_;
  }

 private:
  // A point joined to many earlier ones has few possible images, which keeps the search narrow.
  void orderByConnection() {
    const PointSet all = firstPoints(static_cast<int>(neighbours_.size()));
    for (PointSet placed = 0; placed != all; placed |= only(order_.back())) {
      Point best = lowestOf(all & ~placed);
      for (const Point point : PointsOf(all & ~placed)) {
        if (sizeOf(neighbours_[point] & placed) > sizeOf(neighbours_[best] & placed)) best = point;
      }
      order_.push_back(best);
    }
  }

  PointSet imageOf(PointSet set) const {
    PointSet image = 0;
    for (const Point point : PointsOf(set)) image |= only(images_[point]);
    return image;
  }

  bool fits(Point point, Point image, PointSet placed, PointSet used) const {
    if (linesAt_[point].size() != linesAt_[image].size() ||
        sizeOf(neighbours_[point]) != sizeOf(neighbours_[image]) ||
        imageOf(neighbours_[point] & placed) != (neighbours_[image] & used)) {
      return false;
    }
    // Pairs of points tell all only of lines of three, so each line is tried once it has its image.
    for (const PointSet line : linesAt_[point]) {
      const PointSet rest = line ^ only(point);
      if (!containsAll(placed, rest)) continue;
      if (std::ranges::count(linesAt_[image], imageOf(rest) | only(image)) == 0) return false;
    }
    return std::ranges::all_of(std::span(order_).first(sizeOf(placed)), [&](Point other) {
      const PointSet thirds = thirds_[point][other];
      const PointSet imageThirds = thirds_[image][images_[other]];
      return sizeOf(thirds) == sizeOf(imageThirds) &&
             imageOf(thirds & placed) == (imageThirds & used);
    });
  }

  void extend(std::size_t depth, PointSet placed, PointSet used) {
    if (depth == order_.size()) {
      found_.push_back(images_);
      return;
    }
    const Point point = order_[depth];
    const PointSet unused = firstPoints(static_cast<int>(order_.size())) & ~used;
    for (const Point image : PointsOf(depth < fixed_ ? only(point) : unused)) {
      if (found_.size() > maxSymmetries) return;
      if (!fits(point, image, placed, used)) continue;
      images_[point] = image;
      extend(depth + 1, placed | only(point), used | only(image));
    }
  }

  std::vector<PointSet> neighbours_;
  std::vector<Point> images_;
  std::vector<std::vector<PointSet>> linesAt_;
  /// The other points of the lines through these two.
  std::array<std::array<PointSet, maxPoints>, maxPoints> thirds_{};
  std::vector<Point> order_;
  std::size_t fixed_ = 0;
  std::vector<std::vector<Point>> found_;
};

}  // namespace

Permutation::Permutation(std::vector<Point> images) : images_(std::move(images)) {
  for (std::size_t point = 0; point < images_.size(); ++point) {
    auto& table = byByte_[point / 8];
    const PointSet bit = only(static_cast<int>(point % 8));
    for (PointSet lower = 0; lower < bit; ++lower) {
      table[bit | lower] = table[lower] | only(images_[point]);
    }
  }
}

Permutation Permutation::inverse() const {
  std::vector<Point> sources(images_.size());
  for (std::size_t point = 0; point < images_.size(); ++point) {
    sources[images_[point]] = static_cast<Point>(point);
  }
  return Permutation(std::move(sources));
}

std::vector<PointSet> leastSets(const std::vector<Permutation>& symmetries, int men) {
  std::vector<PointSet> sets;
  const auto points = static_cast<int>(symmetries.front().images().size());
  forEachSubset(firstPoints(points), men, [&](PointSet set) {
    const auto isLess = [set](const Permutation& symmetry) { return symmetry.ofSet(set) < set; };
    if (std::ranges::none_of(symmetries, isLess)) sets.push_back(set);
  });
  return sets;
}

SymmetryGroup findSymmetries(const std::vector<PointSet>& lines,
                             const std::vector<PointSet>& neighbours) {
  SymmetrySearch search(lines, neighbours);
  std::size_t fixed = 0;
  auto found = search.find(fixed);
  while (found.size() > maxSymmetries) found = search.find(++fixed);
  std::ranges::sort(found);
  return {.members = {found.begin(), found.end()}, .isComplete = fixed == 0};
}

}  // namespace morris
