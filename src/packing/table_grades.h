#pragma once

#include <optional>
#include <vector>

#include "outcomes/block_code.h"
#include "tables/database.h"

namespace morris {

/// The grades that a game's database gives. Safe for many threads.
class TableGrades {
 public:
  /// `stretches` must be there if the rules need them.
  TableGrades(Database values, std::optional<DatabaseOf<Stretch>> stretches)
      : values_(std::move(values)), stretches_(std::move(stretches)) {}

  const Rules& rules() const { return values_.rules(); }
  GradeScale scale() const { return GradeScale(rules()); }
  /// Differs between databases whose values do.
  std::string signature() const;

  /// Those that a block of a file of outcomes holds.
  std::vector<Grade> ofBlock(const TableCut& cut, PointSet mover, std::size_t block) const;

 private:
  /// Whether the game ends too soon for the grade to be marked.
  bool isShort(Value value) const { return value.plies <= scale().stretchOf(scale().usualWin()); }
  /// `stretch` is asked only where it matters.
  template <class GetStretch>
  Grade gradeFrom(Sector sector, Value value, GetStretch stretch) const;

  Database values_;
  std::optional<DatabaseOf<Stretch>> stretches_;
};

}  // namespace morris
