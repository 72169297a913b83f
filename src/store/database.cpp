#include "store/database.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "game/stretch.h"
#include "store/manifest.h"
#include "store/table_cache.h"

namespace morris {
namespace {

constexpr Value belowAll = Value::loss(-1);
constexpr Value aboveAll = Value::win(0);
/// No search of a sound database is deeper, though it placed and took every man.
constexpr int mostDepth = 4 * maxPoints;

/// Nothing lies between it and `value`.
Value justBelow(Value value) {
  if (value.isDraw()) return Value::loss(std::numeric_limits<int>::max());
  return value.isWin() ? Value::win(value.plies + 1) : Value::loss(value.plies - 1);
}

Value justAbove(Value value) {
  if (value.isDraw()) return Value::win(std::numeric_limits<int>::max());
  return value.isWin() ? Value::win(value.plies - 1) : Value::loss(value.plies + 1);
}

}  // namespace

Database::Database(Rules rules, const std::filesystem::path& folder)
    : rules_(std::make_shared<const Rules>(std::move(rules))),
      tables_(std::make_shared<TableCache>(*rules_, folder)) {
  checkManifest(folder, *rules_);
}

const std::filesystem::path& Database::folder() const { return tables_->folder(); }

const std::vector<Sector>& Database::sectors() const { return tables_->sectors(); }

std::vector<Colour> Database::sidesIn(Sector sector) const {
  const std::set<Colour>& sides = tables_->turns().at(sector);
  return {sides.begin(), rules_->coloursMatter() ? sides.end() : std::next(sides.begin())};
}

Value Database::probe(const Position& position) const {
  return search(position, {.alpha = belowAll, .beta = aboveAll});
}

bool Database::reaches(const Position& position, Move move, Value least) const {
  return searchMove(position, move, {.alpha = justBelow(least), .beta = least}) >= least;
}

bool Database::followsFromMoves(const Position& position, Value value) const {
  return searchMoves(position, {.alpha = justBelow(value), .beta = justAbove(value)}) == value;
}

// Alpha-beta down to the stored values: the result is exact if it lies within the window, and
// otherwise on the right side of it.
Value Database::search(const Position& position, Window window) const {
  // No line can be better than a win at once, or worse than having lost.
  if (window.alpha >= Value::win(1)) return Value::win(1);
  if (window.beta <= Value::loss(0)) return Value::loss(0);
  if (const auto ending = endingOf(*rules_, position)) return finalValue(*rules_, *ending);
  const Sector sector = Sector::of(position);
  if (const TableFile* table = tables_->values(sector)) {
    if (const auto stored = tables_->lookUp(*table, position)) return *stored;
  }
  if (window.depth > mostDepth) {
    refuseTable(folder() / TableId(*rules_, sector).fileName(), "damaged: it has no values");
  }
  return searchMoves(position, window);
}

Value Database::searchMoves(const Position& position, Window window) const {
  const Sector sector = Sector::of(position);
  // Captures are the likeliest to cut the search short, but where the next sector is stored, all
  // the quiet moves together cost one block and each capture another.
  const Sector next = sector.after(canStep(*rules_, sector) ? Action::step : Action::place);
  const bool capturesFirst = tables_->values(next) == nullptr;
  const MoveList moves = legalMoves(*rules_, position);
  Value best = belowAll;
  for (const bool captures : {capturesFirst, !capturesFirst}) {
    for (const Move move : moves) {
      if (move.isCapture() != captures) continue;
      best = std::max(best, searchMove(position, move, window));
      if (best >= std::min(window.beta, Value::win(1))) return best;
      window.alpha = std::max(window.alpha, best);
    }
  }
  return best;
}

Value Database::searchMove(const Position& position, Move move, Window window) const {
  Window next = {.alpha = window.beta.forNextMover(),
                 .beta = window.alpha.forNextMover(),
                 .depth = window.depth + 1};
  if (rules_->tableLimit && move.isReversible()) {
    // A bound would not tell whether the stretch is within the limit.
    next.alpha = belowAll;
    next.beta = aboveAll;
  } else if (rules_->tableLimit) {
    // Only the outcome matters.
    next.alpha = next.alpha < Value::draw() ? justBelow(Value::draw()) : Value::draw();
    next.beta = next.beta > Value::draw() ? justAbove(Value::draw()) : Value::draw();
  }
  return valueOfMove(rules_->tableLimit, move, search(play(position, move), next));
}

std::map<Value, std::uint64_t> Database::counts(Sector sector) const {
  const TableFile table = tables_->open(sector);
  ScoreCounts byScore = table.header().counts;
  std::map<Value, std::uint64_t> byValue;
  const auto add = [&](Value stored, std::uint64_t count) {
    byValue[fromStoredForm(stored, rules_->tableLimit.has_value())] += count;
  };
  const bool isSecondSide = rules_->coloursMatter() && sidesIn(sector).front() == Colour::black;
  for (const DeepEntry& entry : table.readDeepList()) {
    if ((entry.side == 1) != isSecondSide) continue;
    add(entry.value(), 1);
    --byScore[scoreOf(entry.value())];
  }
  for (std::size_t score = 0; score < byScore.size(); ++score) {
    if (byScore[score] > 0) add(valueOf(static_cast<Score>(score)), byScore[score]);
  }
  return byValue;
}

bool Database::isStored(Sector sector) const { return tables_->values(sector) != nullptr; }

std::string Database::signature() const {
  std::uint64_t hash = 0;
  for (const Sector sector : sectors()) {
    const TableHeader header = tables_->open(sector).header();
    hash = XXH3_64bits_withSeed(&header.counts, sizeof header.counts, hash ^ header.valuesHash);
  }
  return fmt::format("{:016x}", hash);
}

void Database::verifyChecksums() const {
  for (const Sector sector : sectors()) tables_->open(sector).verify();
}

}  // namespace morris
