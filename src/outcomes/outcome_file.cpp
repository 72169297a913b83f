#include "outcomes/outcome_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "game/settings_text.h"

namespace morris {
namespace {

constexpr int markedCode = 3;

/// Nothing if the page does not hold it.
std::optional<std::span<const std::byte>> blockIn(std::span<const std::byte> page,
                                                  std::size_t blocks, std::size_t wanted) {
  std::uint64_t start = 0;
  std::uint64_t end = 0;
  for (std::size_t block = 0; block < blocks; ++block) {
    std::uint64_t length = 0;
    for (int shift = 0, byte = 128; byte >= 128; shift += 7) {
      if (page.empty() || shift > 21) return std::nullopt;
      byte = std::to_integer<int>(page.front());
      page = page.subspan(1);
      length |= (byte & 127) << shift;
    }
    if (block <= wanted) start = std::exchange(end, end + length);
  }
  if (end > page.size()) return std::nullopt;
  return page.subspan(start, end - start);
}

}  // namespace

OutcomeFile::OutcomeFile(std::unique_ptr<const ByteSource> source, std::string name)
    : source_(std::move(source)), name_(std::move(name)) {
  readSymmetries();
  readTables();
}

void OutcomeFile::refuse(std::string_view problem) const {
  throw DamagedOutcomes(fmt::format("{} is damaged: {}", printable(name_), problem));
}

template <class Item>
std::vector<Item> OutcomeFile::read(const Section& section) const {
  const std::uint64_t size = source_->size();
  if (section.start > size || section.bytes > size - section.start ||
      section.bytes % sizeof(Item) != 0) {
    refuse("it is cut short, or has bytes added");
  }
  std::vector<Item> items(section.bytes / sizeof(Item));
  const auto bytes = std::as_writable_bytes(std::span(items));
  source_->read(bytes, section.start);
  if (sectionChecksum(bytes, section.start) != section.checksum)
    refuse(fmt::format("the bytes from {} on do not match their checksum", grouped(section.start)));
  return items;
}

OutcomeContents OutcomeFile::readContents() const {
  OutcomeHeader header = {.magic = {}};
  Section last;
  const std::uint64_t size = source_->size();
  if (size >= sizeof header) source_->read(std::as_writable_bytes(std::span(&header, 1)), 0);
  if (header.magic != OutcomeHeader().magic)
    throw InputError(printable(name_) + " is not a file of outcomes");
  if (header.format > outcomeFormat) {
    throw NewerFormat(fmt::format("{} is in format {}, newer than this program's {}",
                                  printable(name_), header.format, outcomeFormat));
  }
  if (header.format != outcomeFormat) refuse("it gives no format");
  if (size >= sizeof header + sizeof last)
    source_->read(std::as_writable_bytes(std::span(&last, 1)), size - sizeof last);
  if (last.bytes != sizeof(OutcomeContents)) refuse("it is cut short, or has bytes added");
  return read<OutcomeContents>(last).front();
}

Rules OutcomeFile::readRules() const {
  const std::vector<char> text = read<char>(contents_.rules);
  try {
    return rulesFromSettings({text.data(), text.size()});
  } catch (const InputError& error) {
    throw NewerFormat(fmt::format("{} has rules that this program does not know: {}",
                                  printable(name_), error.what()));
  }
}

void OutcomeFile::readSymmetries() {
  const std::vector<Point> images = read<Point>(contents_.symmetries);
  const int points = rules_.board.size();
  if (images.empty() || images.size() % points != 0 || images.size() / points > maxSymmetries)
    refuse("its symmetries do not fit its board");
  for (auto first = images.begin(); first != images.end(); first += points) {
    const std::vector<Point> one(first, first + points);
    const auto& known = rules_.board.symmetries();
    if (!std::ranges::is_permutation(one, known.front().images()))
      refuse("its symmetries do not fit its board");
    symmetries_.emplace_back(one);
  }
}

void OutcomeFile::readTables() {
  tables_ = read<OutcomeTable>(contents_.tables);
  for (const OutcomeTable& table : tables_) {
    if (table.sector[0] + table.sector[1] > rules_.board.size())
      refuse("a table has more men than points");
    const TableCut& cut = cuts_.emplace_back(rules_.board, table);
    numbers_[{cut.sector, cut.toMove}] = cuts_.size() - 1;
  }
  // Without these, a search could take for ever.
  for (const Sector sector : sectorsOf(rules_)) {
    const bool isThere =
        stores(sector) && (!coloursMatter_ || numbers_.contains({sector, Colour::black}));
    if (!isThere && storageOf(rules_, sector) != Storage::counts)
      refuse("it has no table for sector " + sector.name());
  }
}

const std::vector<PointSet>& OutcomeFile::moversOf(std::size_t table) const {
  const int men = cuts_[table].sector.mover;
  return movers_[men].get([&] {
    std::vector<PointSet> movers = read<PointSet>(tables_[table].movers);
    const auto fits = [&](PointSet set) {
      return sizeOf(set) == men && containsAll(rules_.board.points(), set);
    };
    if (!std::ranges::all_of(movers, fits) || !std::ranges::is_sorted(movers))
      refuse("a table has other men than its sector");
    return movers;
  });
}

OutcomeFile::OpenTable OutcomeFile::open(std::size_t table) const {
  const OutcomeTable& stored = tables_[table];
  OpenTable opened = {Model(clues_.count(), stored.units), read<Section>(stored.pages)};
  if (!opened.model.setWeights(read<std::int8_t>(stored.model)))
    refuse("a model does not fit its board");
  return opened;
}

void OutcomeFile::verifyChecksums() const {
  for (std::size_t table = 0; table < tables_.size(); ++table) {
    moversOf(table);
    for (const Section& page : open(table).pages) read<std::byte>(page);
  }
}

std::vector<Rating> OutcomeFile::readBlock(std::size_t table, std::size_t block) const {
  const auto opened = openTables_.find(table, [&] { return open(table); });
  const TableCut& cut = cuts_[table];
  const std::vector<PointSet>& movers = moversOf(table);
  const std::size_t number = block / blocksInPage;
  if (number >= opened->pages.size()) refuse("a table lacks a page");
  const std::vector<std::byte> page = read<std::byte>(opened->pages[number]);
  const std::size_t blocksLeft = movers.size() * cut.parts - number * blocksInPage;
  const auto bytes = blockIn(page, std::min(blocksLeft, blocksInPage), block % blocksInPage);
  if (!bytes) refuse("a page lacks a block");
  return BlockCode{clues_, {rules_, cut.sector}, cut, opened->model}.decode(
      movers[block / cut.parts], block, *bytes);
}

std::optional<OutcomeFile::Address> OutcomeFile::find(const Position& position) const {
  const auto found =
      numbers_.find({Sector::of(position), coloursMatter_ ? position.toMove : Colour::white});
  if (found == numbers_.end() || position.hasBan()) return std::nullopt;
  const std::size_t table = found->second;
  const TableCut& cut = cuts_[table];
  if (isLeftOut(sizeOf(position.mover & cut.lanes), sizeOf(position.waiting & cut.lanes)))
    return std::nullopt;
  const Position image = position.image(
      leastBy(symmetries_, [&](const Permutation& its) { return its.ofSet(position.mover); }));
  const std::vector<PointSet>& movers = moversOf(table);
  const auto mover = std::ranges::lower_bound(movers, image.mover);
  if (mover == movers.end() || *mover != image.mover) refuse("a table lacks a block");
  const std::uint32_t rank = rankAmong(image.waiting, rules_.board.points() & ~image.mover);
  return Address{.table = table,
                 .block = (mover - movers.begin()) * std::size_t{cut.parts} + rank / cut.length,
                 .entry = rank % cut.length,
                 .blockLength = cut.length};
}

Rating OutcomeFile::ratingAt(const Address& address) const {
  const RatingScale scale(rules_, cuts_[address.table].sector);
  const auto decode = [&] { return PackedBlock(readBlock(address.table, address.block), scale); };
  return blocks_.find(address.blockKey(), decode)->at(address.entry, scale);
}

OutcomeFile::PackedBlock::PackedBlock(std::span<const Rating> ratings, RatingScale scale)
    : outcomes((ratings.size() + 3) / 4) {
  for (std::uint32_t entry = 0; entry < ratings.size(); ++entry) {
    const Rating rating = ratings[entry] == noRating ? 0 : ratings[entry];
    const bool isMarked = scale.isMarked(rating);
    if (isMarked) marked.emplace_back(entry, rating);
    const int code = isMarked ? markedCode : static_cast<int>(classicalOutcome(rating));
    outcomes[entry / 4] |= code << entry % 4 * 2;
  }
  marked.shrink_to_fit();
}

Rating OutcomeFile::PackedBlock::at(std::uint32_t entry, RatingScale scale) const {
  const int code = outcomes[entry / 4] >> entry % 4 * 2 & 3;
  if (code != markedCode) return (code - 1) * scale.usualWin();
  return std::ranges::lower_bound(marked, std::pair(entry, noRating))->second;
}

}  // namespace morris
