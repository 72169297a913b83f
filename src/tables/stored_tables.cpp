#include "tables/stored_tables.h"

#include <fmt/format.h>
#include <xxhash.h>

#include "tables/table_cache.h"

namespace morris {

const TableSet& StoredTables::set() const { return cache().set(); }

const SharedSource& StoredTables::source() const { return cache().source(); }

const std::vector<Sector>& StoredTables::sectors() const { return cache().sectors(); }

std::vector<Colour> StoredTables::sidesIn(Sector sector) const {
  const std::set<Colour>& sides = cache().turns().at(sector);
  return {sides.begin(), rules().coloursMatter() ? sides.end() : std::next(sides.begin())};
}

bool StoredTables::isStored(Sector sector) const { return cache().values(sector) != nullptr; }

bool StoredTables::isStoredWhole(Sector sector) const {
  const TableFile* table = cache().values(sector);
  return table != nullptr && (table->header().version == 1 || sector.after(Action::step) != sector);
}

int StoredTables::pliesToStored(Sector sector) const {
  int plies = 0;
  for (; plies < maxPoints && cache().turns().contains(sector) && !isStored(sector); ++plies) {
    sector = sector.after(canStep(rules(), sector) ? Action::step : Action::place);
  }
  return plies;
}

std::size_t StoredTables::blocksIn(Sector sector) const {
  return cache().values(sector)->header().blocks;
}

std::string StoredTables::signature() const {
  std::uint64_t hash = 0;
  for (const Sector sector : sectors()) {
    const TableHeader header = cache().open(sector).header();
    hash = XXH3_64bits_withSeed(&header.counts, sizeof header.counts, hash ^ header.valuesHash);
  }
  return fmt::format("{:016x}", hash);
}

void StoredTables::verifyChecksums() const {
  for (const Sector sector : sectors()) cache().open(sector).verify();
}

}  // namespace morris
