#pragma once

#include <bit>
#include <cstdint>

namespace morris {

/// A point's number on its board. Points are numbered in the order of their names: a1, a2, b1...
using Point = std::uint8_t;

/// Bit `n` stands for point `n`.
using PointSet = std::uint32_t;

inline constexpr int maxPoints = 32;
inline constexpr Point noPoint = 255;

constexpr PointSet only(int point) { return PointSet{1} << point; }
constexpr PointSet setOf(Point point) { return point == noPoint ? 0 : only(point); }
constexpr PointSet firstPoints(int count) {
  return static_cast<PointSet>((std::uint64_t{1} << count) - 1);
}
constexpr bool contains(PointSet set, int point) { return (set & only(point)) != 0; }
constexpr bool containsAll(PointSet set, PointSet part) { return (set & part) == part; }
/// Where the processor is not known to count bits, GCC makes std::popcount() a slow call.
constexpr int sizeOf(PointSet set) {
  set -= set >> 1 & 0x55555555;
  set = (set & 0x33333333) + (set >> 2 & 0x33333333);
  return static_cast<int>(((set + (set >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24);
}
constexpr Point lowestOf(PointSet set) { return static_cast<Point>(std::countr_zero(set)); }

/// The points of a set in rising order: `for (const Point point : PointsOf(set))`.
class PointsOf {
 public:
  constexpr explicit PointsOf(PointSet set) : left_(set) {}
  constexpr PointsOf begin() const { return *this; }
  static constexpr PointsOf end() { return PointsOf(0); }
  constexpr Point operator*() const { return lowestOf(left_); }
  constexpr void operator++() { left_ &= left_ - 1; }
  constexpr bool operator==(const PointsOf&) const = default;

 private:
  PointSet left_;
};

}  // namespace morris
