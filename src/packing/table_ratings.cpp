#include "packing/table_ratings.h"

#include "base/error.h"
#include "base/text.h"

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

TableRatings::TableRatings(const Oracle& oracle) : values_(oracle.tables().database()) {
  if (rules().bansMayRecur()) {
    throw InputError("a file of outcomes cannot hold " + printable(rules().label()) +
                     ", where a step from mill to mill may take nothing");
  }
  if (oracle.lacksLimitTables()) oracle.require(Doubt::limitTables);
  if (const TableStretches* stretches = oracle.stretches()) stretches_ = stretches->database();
}

std::string TableRatings::signature() const {
  return values_.signature() + (stretches_ ? stretches_->signature() : "");
}

template <class GetStretch>
Rating TableRatings::ratingFrom(Sector sector, Value value, GetStretch stretch) const {
  if (value.isDraw()) return 0;
  const int sign = value.isWin() ? 1 : -1;
  const RatingScale ratings(rules(), sector);
  const bool beatsLimit = value.plies <= pliesWithinLimit(rules(), sector, 0);
  if (beatsLimit && value.plies <= ratings.stretchOf(ratings.usualWin()))
    return sign * ratings.usualWin();
  if (stretches_) {
    const Stretch found = stretch();
    return sign *
           (found.isDraw() ? spoiltWin : std::min(ratings.win(found.plies), ratings.usualWin()));
  }
  // Here nothing is captured and all placements come first, so the length tells.
  if (!beatsLimit) return sign * spoiltWin;
  return sign * (sector.moverHand > 0 ? ratings.usualWin() : ratings.win(value.plies));
}

std::vector<Rating> TableRatings::ofBlock(const TableCut& cut, PointSet mover,
                                          std::size_t block) const {
  const Rules& game = rules();
  const PointSet free = game.board.points() & ~mover;
  const int men = cut.sector.waiting;
  Position position =
      cut.sector.position(mover, subsetAt(cut.firstOf(block), men, free), cut.toMove);
  const BlockValues values(values_, position);
  std::optional<BlockValues<Stretch>> stretches;
  if (stretches_) stretches.emplace(*stretches_, position);
  std::vector<Rating> ratings(cut.lengthOf(block), noRating);
  const int moversOnLanes = sizeOf(mover & cut.lanes);
  for (Rating& rating : ratings) {
    // Where a line wins, the tables' values mean nothing once a side has one.
    if (isLeftOut(moversOnLanes, sizeOf(position.waiting & cut.lanes))) {
      rating = noRating;
    } else if (!game.captures() && (!isPossible(game, position) || endingOf(game, position))) {
      rating = 0;
    } else {
      // NOLINTNEXTLINE(bugprone-unchecked-optional-access): asked only if there are stretches
      rating = ratingFrom(cut.sector, values.of(position), [&] { return stretches->of(position); });
    }
    position.waiting = nextSubset(position.waiting, free);
  }
  return ratings;
}

}  // namespace morris
