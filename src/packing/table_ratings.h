#pragma once

#include <optional>
#include <vector>

#include "outcomes/block_code.h"
#include "values/oracle.h"

namespace morris {

/// The ratings that a game's database gives. Safe for many threads.
class TableRatings {
 public:
  /// Opens all the game's tables, and throws MissingDatabase if it lacks any.
  explicit TableRatings(const Oracle& oracle);

  const Rules& rules() const { return values_.rules(); }
  /// Differs between databases whose values do.
  std::string signature() const;

  /// Those that a block of a file of outcomes holds.
  std::vector<Rating> ofBlock(const TableCut& cut, PointSet mover, std::size_t block) const;

 private:
  /// `stretch` is asked only where it matters.
  template <class GetStretch>
  Rating ratingFrom(Sector sector, Value value, GetStretch stretch) const;

  Database values_;
  std::optional<DatabaseOf<Stretch>> stretches_;
};

}  // namespace morris
