#include "store/database.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <cassert>
#include <utility>

#include "base/text.h"
#include "store/manifest.h"
#include "store/search.h"

namespace morris {

Database::Database(Rules rules, const std::filesystem::path& folder)
    : rules_(std::make_shared<const Rules>(std::move(rules))),
      tables_(std::make_shared<TableCache>(*rules_, folder)) {
  checkManifest(folder, *rules_);
}

Database Database::withCache(std::size_t bytes) const {
  Database copy = *this;
  copy.tables_ = std::make_shared<TableCache>(*rules_, folder(), bytes);
  return copy;
}

const std::filesystem::path& Database::folder() const { return tables_->folder(); }

const std::vector<Sector>& Database::sectors() const { return tables_->sectors(); }

std::vector<Colour> Database::sidesIn(Sector sector) const {
  const std::set<Colour>& sides = tables_->turns().at(sector);
  return {sides.begin(), rules_->coloursMatter() ? sides.end() : std::next(sides.begin())};
}

Value Database::probe(const Position& position) const {
  return Search(*rules_, *tables_).value(position, Window::open());
}

Value Database::probe(const Position& position, Move move, ValueRange range) const {
  return Search(*rules_, *tables_).valueWithin(position, move, range);
}

std::vector<Value> Database::probe(const Position& position, std::span<const Move> moves,
                                   ValueRange range) const {
  Search search(*rules_, *tables_);
  return mapped(moves, [&](Move move) { return search.valueWithin(position, move, range); });
}

std::optional<Value> Database::stored(const Position& position) const {
  if (!isPossible(*rules_, position) || (!rules_->captures() && endingOf(*rules_, position)))
    return std::nullopt;
  TableCache::Reader reader;
  return tables_->lookUp(position, reader);
}

bool Database::followsFromMoves(const Position& position, Value value) const {
  return Search(*rules_, *tables_).valueByMoves(position, Window::around({value, value})) == value;
}

bool Database::isWithin(const Position& position, ValueRange range) const {
  return range.holds(Search(*rules_, *tables_).value(position, Window::around(range)));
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

bool Database::isStoredWhole(Sector sector) const {
  const TableFile* table = tables_->values(sector);
  return table != nullptr && (table->header().version == 1 || sector.after(Action::step) != sector);
}

int Database::pliesToStored(Sector sector) const {
  int plies = 0;
  for (; plies < maxPoints && tables_->turns().contains(sector) && !isStored(sector); ++plies) {
    sector = sector.after(canStep(*rules_, sector) ? Action::step : Action::place);
  }
  return plies;
}

std::size_t Database::blocksIn(Sector sector) const {
  return tables_->values(sector)->header().blocks;
}

std::vector<Position> Database::storedWithin(Sector sector, Colour toMove, std::size_t block,
                                             ValueRange range) const {
  assert(!rules_->tableLimit);
  const TableFile& table = *tables_->values(sector);
  const PointSet mover = table.moverOf(block);
  thread_local std::vector<Score> bothSides;
  bothSides.resize(table.blockLength());
  table.readBlock(mover, bothSides);
  const std::size_t length = bothSides.size() / (rules_->coloursMatter() ? 2 : 1);
  const auto scores = toMove == Colour::white ? std::span(bothSides).first(length)
                                              : std::span(bothSides).last(length);
  // A score stands for two lengths, and a deep one for many, so this lets a few more through.
  const auto isNear = [least = scoreOf(range.worst), most = scoreOf(range.best)](Score score) {
    return static_cast<Score>(score - least) <= static_cast<Score>(most - least);
  };
  std::vector<Position> found;
  Score hasAny = 0;  // with no branch, so that the loop is vectorised
  for (const Score score : scores) hasAny |= static_cast<Score>(isNear(score));
  if (hasAny == 0) return found;
  const Permutation points = table.pointsOfBits();
  const Score* score = scores.data();
  forEachSubset(rules_->board.points() & ~mover, sector.waiting, [&](PointSet waiting) {
    const Score own = *score++;
    if (!isNear(own) || own == leftOutScore) return;
    const Position position = sector.position(mover, waiting, toMove).image(points);
    if (range.holds(isDeep(own) ? probe(position) : valueOf(own))) found.push_back(position);
  });
  return found;
}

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
