#include "game/board.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/error.h"
#include "base/text.h"

namespace morris {

std::optional<Place> Place::named(std::string_view name) {
  if (name.size() < 2 || name.size() > 3 || name[0] < 'a' || name[0] > 'z') return std::nullopt;
  const auto row = parseInteger(name.substr(1));
  if (!row || *row < 1 || name[1] == '0') return std::nullopt;
  return Place{.column = name[0] - 'a', .row = static_cast<int>(*row) - 1};
}

std::string Place::name() const {
  return static_cast<char>('a' + column) + std::to_string(row + 1);
}

Board::Board(const std::vector<std::array<Place, 3>>& lines,
             const std::vector<std::array<Place, 2>>& links) {
  std::set<Place> places;
  for (const auto& line : lines) places.insert(line.begin(), line.end());
  for (const auto& link : links) places.insert(link.begin(), link.end());
  if (places.size() > maxPoints) {
    throw InputError(
        fmt::format("the board has {} points, and the limit is {}", places.size(), maxPoints));
  }
  places_.assign(places.begin(), places.end());
  neighbours_.resize(places_.size());
  linesThrough_.resize(places_.size());

  std::map<PointSet, Line> distinct;
  for (const auto& [first, middle, last] : lines) {
    const Line line = {pointAt(std::min(first, last)), pointAt(middle),
                       pointAt(std::max(first, last))};
    distinct.emplace(only(line[0]) | only(line[1]) | only(line[2]), line);
    join(line[0], line[1]);
    join(line[1], line[2]);
  }
  for (const auto& [set, line] : distinct) addLine(line);
  for (const auto& [first, second] : links) join(pointAt(first), pointAt(second));
  std::ranges::sort(joins_);
  symmetries_ = findSymmetries(lineSets_, neighbours_);
}

Point Board::pointAt(Place place) const {
  return static_cast<Point>(std::ranges::find(places_, place) - places_.begin());
}

void Board::addLine(Line line) {
  lines_.push_back(line);
  lineSets_.push_back(only(line[0]) | only(line[1]) | only(line[2]));
  for (const Point point : line) linesThrough_[point].push_back(lineSets_.back());
}

void Board::join(Point first, Point second) {
  if (contains(neighbours_[first], second)) return;
  neighbours_[first] |= only(second);
  neighbours_[second] |= only(first);
  joins_.push_back({std::min(first, second), std::max(first, second)});
}

std::optional<Point> Board::find(std::string_view name) const {
  const auto place = Place::named(name);
  if (!place || pointAt(*place) == size()) return std::nullopt;
  return pointAt(*place);
}

PointSet Board::inLines(PointSet men) const {
  PointSet result = 0;
  for (const PointSet line : lineSets_) result |= containsAll(men, line) ? line : 0;
  return result;
}

bool Board::hasLineThrough(PointSet men, Point point) const {
  return std::ranges::any_of(linesThrough_[point],
                             [men](PointSet line) { return containsAll(men, line); });
}

}  // namespace morris
