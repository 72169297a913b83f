#include "packing/table_grades.h"

namespace morris {
namespace {

/// Reads the values of the positions with one set of the mover's men.
template <class V>
class BlockValues {
 public:
  BlockValues(const DatabaseOf<V>& database, const Position& any)
      : database_(database), block_(database.blockOf(any)) {}

  V of(const Position& position) const {
    const Score score = block_ ? (*block_)[position.waiting] : leftOutScore;
    if (score == leftOutScore || isDeep(score)) return database_.probe(position);
    return fromStoredForm<V>(valueOf(score));
  }

 private:
  const DatabaseOf<V>& database_;
  std::optional<StoredTables::Block> block_;
};

}  // namespace

std::string TableGrades::signature() const {
  return values_.signature() + (stretches_ ? stretches_->signature() : "");
}

template <class GetStretch>
Grade TableGrades::gradeFrom(Sector sector, Value value, GetStretch stretch) const {
  if (value.isDraw()) return 0;
  const int sign = value.isWin() ? 1 : -1;
  const GradeScale grades = scale();
  if (isShort(value)) return sign * grades.usualWin();
  if (stretches_) {
    const Stretch found = stretch();
    return sign * (found.isDraw() ? spoiltWin : std::min(grades.win(found.plies), grades.usualWin()));
  }
  // Here nothing is captured and all placements come first, so the length tells.
  if (value.plies > pliesWithinLimit(rules(), sector, 0, rules().moveLimit.value_or(Value::endless)))
    return sign * spoiltWin;
  return sign * (sector.moverHand > 0 ? grades.usualWin() : grades.win(value.plies));
}

std::vector<Grade> TableGrades::ofBlock(const TableCut& cut, PointSet mover,
                                        std::size_t block) const {
  const Rules& game = rules();
  const PointSet free = game.board.points() & ~mover;
  const int men = cut.sector.waiting;
  Position position = cut.sector.position(mover, subsetAt(cut.firstOf(block), men, free), cut.toMove);
  const BlockValues values(values_, position);
  std::optional<BlockValues<Stretch>> stretches;
  if (stretches_) stretches.emplace(*stretches_, position);
  std::vector<Grade> grades(cut.lengthOf(block), noGrade);
  const int moversOnLanes = sizeOf(mover & cut.lanes);
  for (Grade& grade : grades) {
    // Where a line wins, the tables' values mean nothing once a side has one.
    if (isLeftOut(moversOnLanes, sizeOf(position.waiting & cut.lanes))) {
      grade = noGrade;
    } else if (!game.captures() && (!isPossible(game, position) || endingOf(game, position))) {
      grade = 0;
    } else {
      // NOLINTNEXTLINE(bugprone-unchecked-optional-access): asked only if there are stretches
      grade = gradeFrom(cut.sector, values.of(position), [&] { return stretches->of(position); });
    }
    position.waiting = nextSubset(position.waiting, free);
  }
  return grades;
}

}  // namespace morris
