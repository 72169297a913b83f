#pragma once

#include <array>
#include <cstdint>

#include "game/points.h"

namespace morris {

inline constexpr auto pascalTriangle = [] {
  std::array<std::array<std::uint32_t, maxPoints + 2>, maxPoints + 1> rows{};
  rows[0][0] = 1;
  for (int n = 1; n <= maxPoints; ++n) {
    rows[n][0] = 1;
    for (int k = 1; k <= n; ++k) rows[n][k] = rows[n - 1][k - 1] + rows[n - 1][k];
  }
  return rows;
}();

/// The number of ways to pick `k` of `n` points; 0 where there is none.
constexpr std::uint64_t choose(int n, int k) { return k < 0 || k > n ? 0 : pascalTriangle[n][k]; }

/// Puts bit `i` of `packed` on the `i`-th point of `among`.
constexpr PointSet spreadOver(PointSet packed, PointSet among) {
  PointSet set = 0;
  for (; packed != 0; packed >>= 1, among &= among - 1) {
    set |= among & -among & -(packed & 1);
  }
  return set;
}

/// How many subsets of `among` have the size of `set` and are smaller as numbers.
constexpr std::uint32_t rankAmong(PointSet set, PointSet among) {
  std::uint32_t rank = 0;
  int picked = 0;
  for (const Point point : PointsOf(set)) {
    rank += pascalTriangle[sizeOf(among & (only(point) - 1))][++picked];
  }
  return rank;
}

/// Gives rankAmong() for many subsets of one set, which it has counted through beforehand.
class SubsetRanking {
 public:
  constexpr explicit SubsetRanking(PointSet among) {
    for (std::uint8_t place = 0; const Point point : PointsOf(among)) places_[point] = place++;
  }

  constexpr std::uint32_t of(PointSet set) const {
    std::uint32_t rank = 0;
    for (int picked = 0; const Point point : PointsOf(set))
      rank += pascalTriangle[places_[point]][++picked];
    return rank;
  }

 private:
  std::array<std::uint8_t, maxPoints> places_{};
};

/// The subset of `among` with `size` points whose rankAmong() is `rank`.
constexpr PointSet subsetAt(std::uint64_t rank, int size, PointSet among) {
  PointSet packed = 0;
  for (int place = sizeOf(among) - 1; size > 0; --place) {
    if (choose(place, size) > rank) continue;
    rank -= choose(place, size--);
    packed |= only(place);
  }
  return spreadOver(packed, among);
}

/// The one that follows `set` in that order, if any does.
constexpr PointSet nextSubset(PointSet set, PointSet among) {
  // Carry the lowest run up, and drop its rest to the bottom.
  const PointSet carried = ((set | ~among) + (set & -set)) & among;
  PointSet next = carried;
  for (PointSet run = set & ~carried; (run &= run - 1) != 0; among &= among - 1) {
    next |= among & -among;
  }
  return next;
}

/// Visits the subsets of `among` that have `size` points, in the order of rankAmong().
template <class Visit>
void forEachSubset(PointSet among, int size, Visit visit) {
  std::uint64_t left = choose(sizeOf(among), size);
  for (PointSet set = left > 0 ? spreadOver(firstPoints(size), among) : 0; left > 0; --left) {
    visit(set);
    set = nextSubset(set, among);
  }
}

}  // namespace morris
