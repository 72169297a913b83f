#include "packing/outcome_writer.h"

#include <algorithm>
#include <cstring>

#include "base/text.h"
#include "game/settings_text.h"
#include "packing/training.h"
#include "solve/sector/layout/split_board.h"

namespace morris {
namespace {

/// Coding a table takes about so many times as long as training its model.
constexpr std::uint64_t codingShare = 3;

/// Sections that lie end to end in a file, from some place on.
struct Sections {
  template <class Items>
  Section add(const Items& items) {
    const auto content = std::as_bytes(std::span(items));
    const std::uint64_t place = end();
    bytes.resize(bytes.size() + content.size());
    std::ranges::copy(content,
                      std::as_writable_bytes(std::span(bytes)).last(content.size()).begin());
    return {.start = place, .bytes = content.size(), .checksum = sectionChecksum(content, place)};
  }
  std::uint64_t end() const { return start + bytes.size(); }

  std::uint64_t start;
  std::vector<std::uint8_t> bytes;
};

// A table's record in the file of work holds its sections, and then its OutcomeTable.
RecordFile::Label labelOf(const OutcomeTable& table) {
  const auto [mover, waiting, moverHand, waitingHand] = table.sector;
  return {mover, waiting, moverHand, waitingHand, static_cast<std::uint8_t>(table.side)};
}

std::uint64_t workId(const TableRatings& ratings) {
  const std::string text = fingerprint(ratings.rules()) + ratings.signature();
  return sectionChecksum(std::as_bytes(std::span(text)), outcomeFormat);
}

void writeBytes(std::ostream& out, std::span<const std::byte> bytes) {
  out.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
}

}  // namespace

OutcomeWriter::OutcomeWriter(TableRatings ratings, const std::filesystem::path& work)
    : ratings_(std::move(ratings)), clues_(ratings_.rules().board), work_(work, workId(ratings_)) {
  const Rules& rules = ratings_.rules();
  // The solver's lanes and symmetries, so that the database stores the very entries that are
  // wanted.
  const SplitBoard split(rules.board);
  for (const Permutation& numbering : split.numberings) {
    symmetries_.emplace_back(
        mapped(numbering.images(), [&](Point bit) { return split.toPoints.ofPoint(bit); }));
  }
  for (const Sector sector : sectorsOf(rules)) {
    const Storage storage = storageOf(rules, sector);
    if (storage == Storage::counts) continue;
    if (!movers_.contains(sector.mover))
      movers_[sector.mover] = leastSets(symmetries_, sector.mover);
    const PointSet lanes = storage == Storage::part ? split.toPoints.ofSet(split.lanePoints) : 0;
    tables_.push_back({.sector = sector.bytes(), .lanes = lanes});
    if (rules.coloursMatter())
      tables_.push_back({.sector = sector.bytes(), .side = 1, .lanes = lanes});
  }
  std::ranges::sort(tables_, std::greater(), [&](const OutcomeTable& table) {
    return std::pair(entriesOf(table), labelOf(table));
  });
}

std::uint64_t OutcomeWriter::entriesOf(const OutcomeTable& table) const {
  return moversOf(table).size() * std::uint64_t{TableCut(ratings_.rules().board, table).entries};
}

std::vector<std::byte> OutcomeWriter::page(const BlockCode& code, std::span<const PointSet> movers,
                                           std::size_t number) const {
  std::vector<std::byte> lengths;
  std::vector<std::byte> blocks;
  const std::size_t end = std::min((number + 1) * blocksInPage, movers.size() * code.cut.parts);
  for (std::size_t block = number * blocksInPage; block < end; ++block) {
    const PointSet mover = movers[block / code.cut.parts];
    const auto bytes = code.encode(mover, block, ratings_.ofBlock(code.cut, mover, block));
    std::size_t length = bytes.size();
    for (; length >= 128; length >>= 7) lengths.push_back(std::byte(length | 128));
    lengths.push_back(std::byte(length));
    blocks.insert(blocks.end(), bytes.begin(), bytes.end());
  }
  lengths.insert(lengths.end(), blocks.begin(), blocks.end());
  return lengths;
}

void OutcomeWriter::packTable(OutcomeTable table, const Model& model, std::uint64_t start,
                              const Threads& threads, ProgressSum& progress) {
  const TableCut cut(ratings_.rules().board, table);
  const BlockCode code = {clues_, {ratings_.rules(), cut.sector}, cut, model};
  const std::span<const PointSet> movers = moversOf(table);
  std::vector<std::vector<std::byte>> pages((movers.size() * code.cut.parts + blocksInPage - 1) /
                                            blocksInPage);
  threads.forEach(pages.size(), [&](std::size_t number, int /*thread*/) {
    pages[number] = page(code, movers, number);
    progress.add(codingShare * entriesOf(table) / pages.size());
  });
  Sections sections = {start};
  table.units = static_cast<std::uint32_t>(model.units());
  table.model = sections.add(model.weights());
  table.pages = sections.add(mapped(pages, [&](const auto& bytes) { return sections.add(bytes); }));
  sections.add(std::array{table});
  work_.append(labelOf(table), sections.bytes, 1, threads);
}

void OutcomeWriter::pack(const Threads& threads, const std::function<void(double)>& onProgress) {
  work_.verify(threads);
  const auto bytesOf = [this](const OutcomeTable& table) {
    return work_.contentBytes(labelOf(table)) - sizeof table;
  };
  std::uint64_t end = sizeof(OutcomeHeader);
  std::span<const OutcomeTable> left = tables_;
  for (; !left.empty() && work_.has(labelOf(left.front())); left = left.subspan(1))
    end += bytesOf(left.front());
  std::uint64_t entries = 0;
  for (const OutcomeTable& table : left) entries += entriesOf(table);
  ProgressSum progress((codingShare + 1) * entries, onProgress);
  while (!left.empty()) {
    // A model is trained by one thread, so each thread takes a table. They are of much the same
    // size.
    const auto batch = left.first(std::min<std::size_t>(left.size(), Threads::count()));
    std::vector<Model> models(batch.size(), Model(0, 0));
    threads.forEach(batch.size(), [&](std::size_t item, int /*thread*/) {
      const OutcomeTable& table = batch[item];
      models[item] = trainModel(ratings_, clues_, TableCut(ratings_.rules().board, table),
                                moversOf(table), threads);
      progress.add(entriesOf(table));
    });
    for (std::size_t item = 0; item < batch.size(); ++item) {
      packTable(batch[item], models[item], end, threads, progress);
      end += bytesOf(batch[item]);
    }
    left = left.subspan(batch.size());
  }
}

void OutcomeWriter::write(std::ostream& out) const {
  const OutcomeHeader header;
  writeBytes(out, std::as_bytes(std::span(&header, 1)));
  Sections rest = {sizeof header};
  std::vector<OutcomeTable> tables = tables_;
  for (OutcomeTable& table : tables) {
    std::vector<std::uint8_t> record(work_.contentBytes(labelOf(table)));
    work_.read(labelOf(table), record);
    const std::size_t bytes = record.size() - sizeof table;
    std::memcpy(&table, &record[bytes], sizeof table);
    writeBytes(out, std::as_bytes(std::span(record).first(bytes)));
    rest.start += bytes;
  }
  for (const auto& [men, movers] : movers_) {
    const Section section = rest.add(movers);
    for (OutcomeTable& table : tables) {
      if (std::cmp_equal(table.sector[0], men)) table.movers = section;
    }
  }
  std::vector<Point> images;
  for (const Permutation& symmetry : symmetries_)
    std::ranges::copy(symmetry.images(), std::back_inserter(images));
  const OutcomeContents contents = {.rules = rest.add(settingsText(ratings_.rules())),
                                    .symmetries = rest.add(images),
                                    .tables = rest.add(tables)};
  rest.add(std::array{rest.add(std::array{contents})});
  writeBytes(out, std::as_bytes(std::span(rest.bytes)));
}

}  // namespace morris
