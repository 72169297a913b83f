#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "game/value.h"

namespace morris {

/// How many positions have each value.
template <class V>
class TallyOf {
 public:
  void add(V value, std::uint64_t positions = 1) {
    if (positions > 0) counts_[value] += positions;
  }
  void add(const TallyOf& other) {
    for (const auto& [value, positions] : other.counts_) add(value, positions);
  }

  /// Only the values that occur, the worst first.
  const std::map<V, std::uint64_t>& byValue() const { return counts_; }
  std::uint64_t count(Outcome outcome) const {
    std::uint64_t sum = 0;
    for (const auto& [value, positions] : counts_) sum += value.outcome == outcome ? positions : 0;
    return sum;
  }
  std::uint64_t total() const {
    return count(Outcome::win) + count(Outcome::draw) + count(Outcome::loss);
  }
  /// The plies of the longest win or loss, if there is one.
  std::optional<int> longest(Outcome outcome) const {
    std::optional<int> plies;
    for (const auto& [value, positions] : counts_) {
      if (value.outcome == outcome) plies = std::max(plies.value_or(0), value.plies);
    }
    return plies;
  }

  bool operator==(const TallyOf&) const = default;

 private:
  std::map<V, std::uint64_t> counts_;
};

using Tally = TallyOf<Value>;

}  // namespace morris
