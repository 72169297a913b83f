#include "tables/stored_tables.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <atomic>

#include "base/error.h"
#include "base/lazy.h"
#include "game/moves.h"

namespace morris {
namespace {

/// A search comes back to the same few blocks again and again. So each thread keeps some at hand,
/// where it finds them with no lock and no symmetry to try.
struct BlockAtHand {
  const TableFile* table = nullptr;
  PointSet mover = 0;  ///< as they stand
  SubsetRanking ranking{0};
  const Permutation* numbering = nullptr;
  BlockCache::Scores::weak_type scores;  ///< the rest is void once they are gone
};

BlockAtHand& atHand(const TableFile& table, PointSet mover) {
  constexpr std::size_t places = 512;
  thread_local std::vector<BlockAtHand> blocks(places);
  return blocks[placeOfKey(BlockCache::keyOf(table, mover), places)];
}

std::atomic<std::uint64_t> tablesOpened = 0;

}  // namespace

struct StoredTables::Shared {
  struct Entry {
    Lazy<std::unique_ptr<TableFile>> file;
    Lazy<DeepList> deep;
  };

  Shared(TableSet tables, SharedSource files, std::size_t cacheBytes)
      : set(std::move(tables)), source(std::move(files)), blocks(cacheBytes) {
    for (auto entry = entries.begin(); const Sector sector : sectors)
      slots[slotOf(sector)] = &*entry++;
  }

  std::size_t slotOf(Sector sector) const {
    const std::size_t base = mostMen + 1;
    return ((sector.mover * base + sector.waiting) * base + sector.moverHand) * base +
           sector.waitingHand;
  }

  /// Null if the game has no such sector.
  const Entry* entryOf(Sector sector) const {
    const auto fits = [this](int men) { return men >= 0 && men <= mostMen; };
    const bool isInRange = fits(sector.mover) && fits(sector.waiting) && fits(sector.moverHand) &&
                           fits(sector.waitingHand);
    return isInRange ? slots[slotOf(sector)] : nullptr;
  }

  bool isSecondSide(const Position& position) const {
    return id.sides == 2 && position.toMove == Colour::black;
  }

  const std::uint64_t number = ++tablesOpened;
  TableSet set;
  SharedSource source;
  BlockCache blocks;
  Turns turns = turnsOf(set.rules);
  std::vector<Sector> sectors = sectorsOf(turns);
  TableId id{set, {}};
  int mostMen = set.rules.mostMen();
  std::vector<Entry> entries = std::vector<Entry>(sectors.size());
  std::vector<const Entry*> slots{slotOf({mostMen, mostMen, mostMen, mostMen}) + 1, nullptr};
};

StoredTables::StoredTables(TableSet tables, SharedSource source, std::size_t cacheBytes)
    : shared_(std::make_shared<Shared>(std::move(tables), std::move(source), cacheBytes)) {}

const TableSet& StoredTables::set() const { return shared_->set; }

const SharedSource& StoredTables::source() const { return shared_->source; }

std::uint64_t StoredTables::number() const { return shared_->number; }

const std::vector<Sector>& StoredTables::sectors() const { return shared_->sectors; }

std::vector<Colour> StoredTables::sidesIn(Sector sector) const {
  const std::set<Colour>& sides = shared_->turns.at(sector);
  return {sides.begin(), rules().coloursMatter() ? sides.end() : std::next(sides.begin())};
}

TableFile StoredTables::open(Sector sector) const {
  if (!shared_->turns.contains(sector)) throw InputError("the game has no sector " + sector.name());
  TableId id = shared_->id;
  id.sector = sector;
  return {source(), id};
}

const TableFile* StoredTables::values(Sector sector) const {
  const auto opened = [&] {
    TableFile file = open(sector);
    return file.hasValues() ? std::make_unique<TableFile>(std::move(file)) : nullptr;
  };
  const Shared::Entry* entry = shared_->entryOf(sector);
  return entry == nullptr ? nullptr : entry->file.get(opened).get();
}

int StoredTables::pliesToStored(Sector sector) const {
  int plies = 0;
  for (; plies < maxPoints && shared_->turns.contains(sector) && !isStored(sector); ++plies) {
    sector = sector.after(canStep(rules(), sector) ? Action::step : Action::place);
  }
  return plies;
}

std::optional<StoredTables::Block> StoredTables::blockOf(const Position& position) const {
  const TableFile* table = values(Sector::of(position));
  if (table == nullptr) return std::nullopt;
  BlockAtHand& known = atHand(*table, position.mover);
  const bool isKnown = known.table == table && known.mover == position.mover;
  BlockCache::Scores scores = isKnown ? known.scores.lock() : nullptr;
  if (!scores) {
    const Permutation& numbering = table->numberingFor(position.mover);
    const PointSet mover = numbering.ofSet(position.mover);
    scores = shared_->blocks.find(*table, mover);
    known = {table, position.mover, SubsetRanking(~mover), &numbering, scores};
  }
  const Score* side =
      scores.get() + (shared_->isSecondSide(position) ? table->blockLength() / 2 : 0);
  return Block{{std::move(scores), side}, known.numbering, known.ranking};
}

std::optional<Value> StoredTables::lookUp(const Position& position) const {
  if (position.hasBan()) return std::nullopt;
  // Only where a line wins do the scores of finished positions mean nothing.
  if (!rules().captures() && endingOf(rules(), position)) return std::nullopt;
  const auto block = blockOf(position);
  const Score score = block ? (*block)[position.waiting] : leftOutScore;
  if (score == leftOutScore) return std::nullopt;
  if (!isDeep(score)) return valueOf(score);
  const Sector sector = Sector::of(position);
  const DeepEntry* deep =
      findDeep(shared_->entryOf(sector)->deep.get([&] { return values(sector)->readDeepList(); }),
               {.side = shared_->isSecondSide(position) ? 1U : 0U,
                .mover = position.mover,
                .waiting = position.waiting});
  return deep != nullptr ? deep->value() : valueOf(score);
}

std::string StoredTables::signature() const {
  std::uint64_t hash = 0;
  for (const Sector sector : sectors()) {
    const TableHeader header = open(sector).header();
    hash = XXH3_64bits_withSeed(&header.counts, sizeof header.counts, hash ^ header.valuesHash);
  }
  return fmt::format("{:016x}", hash);
}

}  // namespace morris
