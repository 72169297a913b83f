#include "game/board.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/error.h"
#include "base/text.h"

namespace morris {

std::optional<Place> Place::named(std::string_view name) {
  if (name.size() < 2 || name.size() > 3 || name[0] < 'a' || name[0] > 'z') return std::nullopt;
  const auto row = parseInteger(name.substr(1));
  if (!row || name[1] == '-' || (name[1] == '0' && name.size() > 2)) return std::nullopt;
  return Place{.column = name[0] - 'a', .row = static_cast<int>(*row) - 1};
}

std::string Place::name() const {
  return static_cast<char>('a' + column) + std::to_string(row + 1);
}

Board::Board(const std::vector<std::vector<Place>>& lines,
             const std::vector<std::vector<Place>>& links) {
  std::set<Place> places;
  for (const auto& line : lines) places.insert(line.begin(), line.end());
  for (const auto& link : links) places.insert(link.begin(), link.end());
  if (places.size() > maxPoints) {
    throw InputError(
        fmt::format("the board has {} points, and the limit is {}", places.size(), maxPoints));
  }
  places_.assign(places.begin(), places.end());
  names_ = mapped(places_, &Place::name);
  neighbours_.resize(places_.size());
  hops_.resize(places_.size());

  std::map<PointSet, Line> distinct;
  for (const auto& given : lines) {
    Line line = mapped(given, [&](Place place) { return pointAt(place); });
    if (line.front() > line.back()) std::ranges::reverse(line);
    PointSet set = 0;
    for (std::size_t at = 0; at < line.size(); ++at) {
      set |= only(line[at]);
      if (at >= 1) join(line[at - 1], line[at]);
      if (at >= 2) hops_[line[at - 2]].push_back({.over = line[at - 1], .to = line[at]});
      if (at >= 2) hops_[line[at]].push_back({.over = line[at - 1], .to = line[at - 2]});
    }
    if (distinct.emplace(set, line).first->second != line) reorderedLines_.push_back(line);
  }
  for (const auto& [set, line] : distinct) addLine(set, line);
  const auto alongLines = std::ssize(joins_);
  for (const auto& link : links) join(pointAt(link[0]), pointAt(link[1]));
  links_.assign(joins_.begin() + alongLines, joins_.end());
  std::ranges::sort(links_);
  std::ranges::sort(joins_);
  for (std::vector<Hop>& hops : hops_) {
    std::ranges::sort(hops);
    hops.erase(std::ranges::unique(hops).begin(), hops.end());
  }
  drawn_ = std::make_shared<const SymmetryGroup>(findSymmetries(lineSets_.all(), neighbours_));
  symmetries_ = {drawn_, &drawn_->members};
}

void Board::useSymmetriesThat(const std::function<bool(const Permutation&)>& keep) {
  symmetries_ = {drawn_, &drawn_->members};
  if (std::ranges::all_of(drawn_->members, keep)) return;
  std::vector<Permutation> kept;
  std::ranges::copy_if(drawn_->members, std::back_inserter(kept), keep);
  symmetries_ = std::make_shared<const std::vector<Permutation>>(std::move(kept));
}

Point Board::pointAt(Place place) const {
  return static_cast<Point>(std::ranges::find(places_, place) - places_.begin());
}

void Board::addLine(PointSet set, const Line& line) {
  lines_.push_back(line);
  lineSets_.add(set);
  shortestLine_ = std::min(shortestLine_, sizeOf(set));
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

}  // namespace morris
