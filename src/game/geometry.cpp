#include "game/geometry.h"

#include <algorithm>
#include <set>

#include "base/text.h"

namespace morris {
namespace {

/// A turn or a mirror of the square, by where it takes a step to the right and a step up.
struct Motion {
  std::string_view name;
  Place right;
  Place up;

  Place of(Place way) const {
    return {way.column * right.column + way.row * up.column,
            way.column * right.row + way.row * up.row};
  }
};

constexpr std::array<Motion, 8> motions = {
    {{"as it is", {1, 0}, {0, 1}},
     {"quarter turn right", {0, -1}, {1, 0}},
     {"half turn", {-1, 0}, {0, -1}},
     {"quarter turn left", {0, 1}, {-1, 0}},
     {"mirrored left to right", {-1, 0}, {0, 1}},
     {"mirrored top to bottom", {1, 0}, {0, -1}},
     {"mirrored in the rising diagonal", {0, 1}, {1, 0}},
     {"mirrored in the falling diagonal", {0, -1}, {-1, 0}}}};

bool pointSameWay(Place one, Place other) {
  return one == other || (one.column * other.row == one.row * other.column &&
                          one.column * other.column + one.row * other.row > 0);
}

/// A motion's index; that plus their number if it also changes distances from the middle; or else
/// twice their number.
std::size_t kindOf(const Permutation& symmetry, const std::vector<Place>& fromMiddle) {
  for (std::size_t kind = 0; kind < 2 * motions.size(); ++kind) {
    bool fits = true;
    for (std::size_t point = 0; point < fromMiddle.size(); ++point) {
      const Place moved = motions.at(kind % motions.size()).of(fromMiddle[point]);
      const Place image = fromMiddle[symmetry.ofPoint(point)];
      fits = fits && (kind < motions.size() ? moved == image : pointSameWay(moved, image));
    }
    if (fits) return kind;
  }
  return 2 * motions.size();
}

std::string nameOfKind(std::size_t kind) {
  if (kind >= 2 * motions.size()) return "points exchanged";
  if (kind == motions.size()) return "inside out";
  return std::string(motions.at(kind % motions.size()).name) +
         (kind > motions.size() ? ", inside out" : "");
}

}  // namespace

std::vector<Place> placesOf(const Board& board, bool packed) {
  std::vector<Place> places(board.size());
  for (const auto axis : {&Place::column, &Place::row}) {
    std::set<int> used;
    for (const Point point : PointsOf(board.points())) used.insert(board.place(point).*axis);
    for (const Point point : PointsOf(board.points())) {
      const int index = board.place(point).*axis;
      places[point].*axis =
          packed ? std::distance(used.begin(), used.find(index)) : index - *used.begin();
    }
  }
  return places;
}

Place farCorner(const std::vector<Place>& places) {
  return {.column = std::ranges::max(places, {}, &Place::column).column,
          .row = std::ranges::max(places, {}, &Place::row).row};
}

std::vector<NamedSymmetry> namedSymmetries(const Board& board) {
  std::vector<Place> fromMiddle = placesOf(board, false);
  const Place far = farCorner(fromMiddle);
  for (Place& place : fromMiddle) place = {2 * place.column - far.column, 2 * place.row - far.row};
  auto kinds = mapped(board.symmetries(), [&](const Permutation& symmetry) {
    return std::pair(kindOf(symmetry, fromMiddle), &symmetry);
  });
  std::ranges::sort(kinds);
  return mapped(
      kinds, [](const auto& kind) { return NamedSymmetry{nameOfKind(kind.first), kind.second}; });
}

}  // namespace morris
