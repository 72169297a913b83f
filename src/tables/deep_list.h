#pragma once

#include <algorithm>
#include <cstdint>
#include <tuple>
#include <vector>

#include "game/position.h"
#include "tables/score.h"

namespace morris {

/// An arrangement whose value is too long for a Score, as it stands in a table's file.
struct DeepEntry {
  std::uint32_t side = 0;  ///< 1 for Black to move where colours matter, and else 0
  PointSet mover = 0;
  PointSet waiting = 0;
  std::uint32_t plies = 0;  ///< odd for a win, and even for a loss

  Value value() const {
    const auto length = static_cast<int>(plies);
    return length % 2 == 1 ? Value::win(length) : Value::loss(length);
  }
  auto place() const { return std::tuple(side, mover, waiting); }
  auto operator<=>(const DeepEntry&) const = default;
};

/// All of a sector's deep arrangements, sorted. They are so few that no symmetry is removed.
using DeepList = std::vector<DeepEntry>;

/// The entry with the place of `wanted`, or null.
inline const DeepEntry* findDeep(const DeepList& list, const DeepEntry& wanted) {
  const auto found = std::ranges::lower_bound(list, wanted.place(), {}, &DeepEntry::place);
  return found != list.end() && found->place() == wanted.place() ? &*found : nullptr;
}

}  // namespace morris
