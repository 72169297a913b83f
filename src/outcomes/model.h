#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "outcomes/bit_coder.h"

namespace morris {

/// The questions that give an entry, each asked only if the earlier answers leave it open.
enum class Query : std::uint8_t { isWin, isLoss, isMarkedWin, isMarkedLoss };
inline constexpr std::size_t queries = 4;

/// Something that is so of an entry; BlockWalk lists them.
using Clue = std::uint16_t;

/// A small neural net, which gives the chance of each answer from an entry's clues. Each table has
/// its own. It works in integers, so every machine gets the same chances.
class Model {
 public:
  static constexpr std::size_t mostUnits = 32;
  /// A number for each unit. Those that a model does without stay at 0.
  struct alignas(16) Units : std::array<std::int16_t, mostUnits> {};

  /// Its weights start at 0.
  Model(std::size_t clues, std::size_t units) : rows_(clues + queries + 1), units_(units) {}

  // A row of weights for each clue, then one for each query, and one whose first few are their
  // biases. Each weight fits a byte.
  Units& row(std::size_t number) { return rows_[number]; }
  std::size_t rows() const { return rows_.size(); }
  std::size_t rowOf(Query query) const {
    return biasRow() - queries + static_cast<std::size_t>(query);
  }
  std::size_t biasRow() const { return rows() - 1; }
  std::size_t weightsIn(std::size_t row) const { return row == biasRow() ? queries : units_; }
  std::size_t units() const { return units_; }

  std::vector<std::int8_t> weights() const;
  /// False if there are too many or too few.
  bool setWeights(std::span<const std::int8_t> weights);

  /// `forEachClue` must call its argument with each of the entry's.
  template <class ForEachClue>
  Units activity(ForEachClue forEachClue) const {
    // Spelled as vectors, since the compiler would not keep the sums in registers by itself.
    using Eight = std::int16_t __attribute__((vector_size(16), may_alias));
    constexpr std::size_t eights = mostUnits / 8;
    // NOLINTBEGIN(modernize-avoid-c-arrays): std::array drops the attributes
    Eight sums[eights] = {};
    forEachClue([&sums, rows = rows_.data()](std::size_t clue) {
      const auto* weights = reinterpret_cast<const Eight*>(rows[clue].data());
      for (std::size_t part = 0; part < eights; ++part) sums[part] += weights[part];
    });
    // NOLINTEND(modernize-avoid-c-arrays)
    Units active;
    auto* parts = reinterpret_cast<Eight*>(active.data());
    for (std::size_t part = 0; part < eights; ++part) parts[part] = sums[part] & (sums[part] > 0);
    return active;
  }

  Chance chanceOf(Query query, const Units& activity) const {
    const Units& weights = rows_[rowOf(query)];
    int sum = rows_[biasRow()][static_cast<std::size_t>(query)] * biasActivity;
    for (std::size_t unit = 0; unit < mostUnits; ++unit) sum += activity[unit] * weights[unit];
    return chances[std::clamp(sum >> 6, -longestOdds, longestOdds) + longestOdds];
  }

  static constexpr int biasActivity = 128;

 private:
  static constexpr int longestOdds = 175;
  /// From even odds in the middle, each step makes the rarer answer 15/16 as likely against the
  /// other.
  static constexpr auto chances = [] {
    std::array<std::uint16_t, 2 * longestOdds + 1> table{};
    constexpr std::uint64_t even = std::uint64_t{1} << 32;
    for (std::uint64_t step = 0, odds = even; step <= longestOdds; ++step, odds = odds * 15 / 16) {
      const std::uint64_t rarer = std::max<std::uint64_t>(odds * certain / (odds + even), 1);
      table[longestOdds - step] = static_cast<std::uint16_t>(rarer);
      table[longestOdds + step] = static_cast<std::uint16_t>(certain - rarer);
    }
    return table;
  }();

  std::vector<Units> rows_;
  std::size_t units_;
};

}  // namespace morris
