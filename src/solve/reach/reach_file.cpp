#include "solve/reach/reach_file.h"

#include <fmt/format.h>

#include <cstring>
#include <utility>

#include "base/text.h"
#include "game/names.h"
#include "solve/sector/layout/distances.h"

namespace morris {
namespace {

constexpr std::size_t frameCacheBytes = 200'000'000;
constexpr int levelOfBits = 3;
/// Saved distances are soon deleted, so only the time counts.
constexpr int levelOfDistances = -3;

enum class RecordKind : std::uint8_t { bits = 1, farthest, counts, barred };

RecordFile::Label labelOf(RecordKind kind, ReachKey key) {
  const auto [mover, waiting, moverHand, waitingHand] = key.table.sector;
  RecordFile::Label label{};
  std::ranges::copy(std::array{static_cast<int>(kind), mover, waiting, moverHand, waitingHand,
                               static_cast<int>(key.table.side), key.hasLine ? 1 : 0},
                    label.begin());
  return label;
}

/// A table of distances is saved with its padding, so its length tells whether it fits.
RecordFile::Label labelOfDistances(std::uint64_t bytes) {
  return std::bit_cast<RecordFile::Label>(bytes);
}

constexpr RecordFile::Label labelOfSavedBans = {};

struct FarthestRecord {
  std::uint32_t score = unreachedScore;
  PointSet mover = 0;
  PointSet waiting = 0;
  std::array<Ban, 2> bans;  ///< of the same two
};

/// It ends with the bans of its position, which a game without any leaves out.
template <class Record>
std::span<std::uint8_t> bytesOfRecord(const Rules& rules, Record& record) {
  return {reinterpret_cast<std::uint8_t*>(&record),
          offsetof(Record, bans) + (rules.hasBans() ? sizeof record.bans : 0)};
}

void readWords(const RecordFile& file, RecordFile::Label label, BarredDistances& barred,
               const Threads& threads = {}) {
  barred.words.resize(file.contentBytes(label) / sizeof(BarredShape::Word));
  file.read(label, barred.bytes(), threads);
}

/// What `read` returns. An error on damage gets the advice.
template <class Read>
auto advising(const std::string& howToMend, Read read) {
  try {
    return read();
  } catch (const DamagedRecord& error) {
    throw MachineError(error.what() + howToMend);
  }
}

/// The order of the bits depends on how the board is split, so the id covers that too.
std::uint64_t idOf(const Rules& rules, const SplitBoard& board) {
  std::string text = valueRulesText(rules) + fmt::format("lanes {}\n", board.laneCount);
  for (const Permutation& numbering : board.numberings)
    text.append(numbering.images().begin(), numbering.images().end());
  return std::stoull(digest(text), nullptr, 16);
}

}  // namespace

ReachFile::ReachFile(const Rules& rules, std::filesystem::path folder, std::string howToMend)
    : turns(turnsInPlay(rules)),
      rules_(withSymmetriesOfPlay(rules)),
      folder_(std::move(folder)),
      howToMend_(std::move(howToMend)),
      id_(idOf(rules_, board_)),
      records_(folder_ / reachFileName, id_),
      frames_(frameCacheBytes) {
  for (const auto& [sector, sides] : turns)
    shapes_.try_emplace({sector.mover, sector.waiting}, board_, lanes_, sector.mover,
                        sector.waiting);
}

BlockCache::Scores ReachFile::frameWith(RecordFile::Label label, std::size_t byte) const {
  const std::size_t frame = byte / RecordFile::frameBytes;
  std::uint64_t cacheKey = frame;
  for (const std::uint8_t part : std::span(label).first(7))
    cacheKey = cacheKey * (maxMen + 1) + part;
  return advising(howToMend_, [&] {
    return frames_.find(cacheKey, RecordFile::frameBytes,
                        [&](std::span<Score> room) { records_.readFrame(label, frame, room); });
  });
}

bool ReachFile::contains(const Position& position) const {
  const ReachKey key = ReachKey::of(rules_, position);
  const auto label = labelOf(position.hasBan() ? RecordKind::barred : RecordKind::bits, key);
  if (!records_.has(label)) return false;
  if (!position.hasBan()) {
    const std::size_t place = placeOf(layout_, shapeOf(key.table.sector), position);
    return hasBit(frameWith(label, place / 8).get(), place % (8 * RecordFile::frameBytes));
  }
  using Word = BarredShape::Word;
  const auto wordAt = [&](std::size_t index) {
    Word word = 0;
    const std::size_t byte = index * sizeof word;
    std::memcpy(&word, frameWith(label, byte).get() + byte % RecordFile::frameBytes, sizeof word);
    return word;
  };
  return isReached(BarredShape(*bans_, key.table.sector)
                       .find(position, records_.contentBytes(label) / sizeof(Word), wordAt));
}

std::optional<std::uint64_t> ReachFile::mostWithin(Sector sector, ValueRange range) const {
  const ScoreCounts counts = advising(howToMend_, [&] { return countsOf(sector).positions; });
  std::uint64_t sum = 0;
  for (std::size_t index = scoreOf(range.worst); index <= scoreOf(range.best); ++index) {
    const auto score = static_cast<Score>(index);
    if (isDeep(score) || range.holds(valueOf(score))) sum += counts.at(index);
  }
  return sum;
}

std::vector<ReachKey> ReachFile::keysOf(Sector sector) const {
  std::vector<ReachKey> keys;
  for (const Colour side : turns.at(sector))
    std::ranges::copy(ReachKey::allOf(rules_, {sector, side}), std::back_inserter(keys));
  return keys;
}

bool ReachFile::has(TableKey table) const {
  return std::ranges::all_of(ReachKey::allOf(rules_, table), [&](ReachKey key) {
    return records_.has(labelOf(RecordKind::farthest, key));
  });
}

ReachedBits ReachFile::bitsOf(TableKey key) {
  room_.resize(std::max(room_.size(), shapeOf(key.sector).bytes() / 8));
  return {layout_, shapeOf(key.sector), key, room_};
}

ReachedBits ReachFile::read(const std::vector<ReachKey>& keys, const Threads& threads) {
  ReachedBits bits = bitsOf(keys.front().table);
  bool isFirst = true;
  for (const ReachKey key : keys) {
    const RecordFile::Label label = labelOf(RecordKind::bits, key);
    if (!records_.has(label)) continue;
    std::vector<std::uint8_t> more(std::exchange(isFirst, false) ? 0 : bits.bytes.size());
    records_.read(label, more.empty() ? bits.bytes : more, threads);
    std::ranges::transform(more, bits.bytes, bits.bytes.begin(), std::bit_or());
  }
  if (isFirst) std::ranges::fill(bits.bytes, 0);
  return bits;
}

std::unique_ptr<BarredDistances> ReachFile::readBarred(const std::vector<ReachKey>& keys,
                                                       const Threads& threads) const {
  std::unique_ptr<BarredDistances> all;
  for (const ReachKey key : keys) {
    const RecordFile::Label label = labelOf(RecordKind::barred, key);
    if (!records_.has(label)) continue;
    auto more = std::make_unique<BarredDistances>(*bans_, key.table);
    readWords(records_, label, *more, threads);
    if (all) more->add(*all);
    all = std::move(more);
  }
  return all;
}

Farthest ReachFile::farthest() const {
  Farthest farthest = {Position::start(rules_)};
  for (const auto& [sector, sides] : turns) {
    for (const ReachKey key : keysOf(sector)) {
      FarthestRecord record;
      records_.read(labelOf(RecordKind::farthest, key), bytesOfRecord(rules_, record));
      const auto score = static_cast<Score>(record.score);
      const int plies = pliesFromStart(score, key.table.side);
      if (isReached(score) && plies > farthest.plies)
        farthest = {exampleIn(record, sector, key.table.side), plies, plies >= deepPlies};
    }
  }
  return farthest;
}

std::set<Sector> ReachFile::uncounted() const {
  std::set<Sector> sectors;
  for (const auto& [sector, sides] : turns) {
    if (!records_.has(labelOf(RecordKind::counts, {sector}))) sectors.insert(sector);
  }
  return sectors;
}

ReachedCounts ReachFile::countsOf(Sector sector) const {
  ReachedCounts counts;
  records_.read(labelOf(RecordKind::counts, {sector}), bytesOfRecord(rules_, counts));
  return counts;
}

void ReachFile::addCounts(Sector sector, ReachedCounts counts) {
  records_.append(labelOf(RecordKind::counts, {sector}), bytesOfRecord(rules_, counts),
                  levelOfBits);
}

void ReachFile::add(const Engine& engine, ReachKey key, const Matrix& distances,
                    const BarredDistances* barred) {
  if (records_.has(labelOf(RecordKind::farthest, key))) return;
  const ReachedBits bits = bitsOf(key.table);
  FarthestRecord record;
  if (const auto score = bits.fill(engine, distances)) {
    const Position example = bits.firstWith(engine, distances, *score).value_or(Position());
    record.score = *score;
    setExample(record, example);
    if (const auto label = labelOf(RecordKind::bits, key); !records_.has(label))
      records_.append(label, bits.bytes, levelOfBits, engine.threads);
  }
  const auto scoreOf = [](const BarredDistances::Entry& entry) { return entry.score; };
  if (const auto far =
          barred != nullptr ? barred->firstBy(engine.threads, scoreOf) : std::nullopt) {
    if (!isReached(record.score) || std::cmp_less(far->first, record.score)) {
      record.score = far->first;
      setExample(record, far->second);
    }
    if (const auto label = labelOf(RecordKind::barred, key); !records_.has(label)) {
      BarredDistances reached = *barred;
      reached.forgetDistances();
      records_.append(label, reached.bytes(), levelOfBits, engine.threads);
    }
  }
  records_.append(labelOf(RecordKind::farthest, key), bytesOfRecord(rules_, record), levelOfBits);
}

std::filesystem::path ReachFile::pathOf(TableKey key) const {
  return folder_ / fmt::format("{}-{}{}", respelled(key.sector.name(), {{',', "-"}}),
                               colourName(key.side), distancesExtension);
}

bool ReachFile::hasSaved(TableKey key, std::uint64_t bytes) const {
  RecordFile saved(pathOf(key), id_);
  saved.verify({});
  return saved.has(labelOfDistances(bytes));
}

// The table comes last, so that a file which has it is whole.
void ReachFile::save(const SolvedTable& table, const BarredDistances* barred) {
  drop(table.key());
  RecordFile saved(pathOf(table.key()), id_);
  if (barred != nullptr) saved.append(labelOfSavedBans, barred->bytes(), levelOfDistances);
  saved.append(labelOfDistances(table.bytes.size()), table.bytes, levelOfDistances);
}

RecordFile ReachFile::savedWith(TableKey key, RecordFile::Label label) const {
  RecordFile saved(pathOf(key), id_);
  if (!saved.has(label))
    throw MachineError(printable(pathOf(key).string()) + " is missing or damaged");
  return saved;
}

void ReachFile::load(const SolvedTable& table) {
  const RecordFile::Label label = labelOfDistances(table.bytes.size());
  savedWith(table.key(), label).read(label, table.bytes);
}

void ReachFile::load(BarredDistances& barred) {
  readWords(savedWith(barred.key.turned(), labelOfSavedBans), labelOfSavedBans, barred);
}

void ReachFile::drop(TableKey key) { std::filesystem::remove(pathOf(key)); }

bool hasReachCounts(const Rules& rules, const std::filesystem::path& folder) {
  return std::filesystem::exists(folder / reachFileName) &&
         storedReach(rules, folder, "") != nullptr;
}

std::unique_ptr<const Reach> storedReach(const Rules& rules, const std::filesystem::path& folder,
                                         const std::string& howToMend) {
  auto file = std::make_unique<ReachFile>(rules, folder, howToMend);
  return file->uncounted().empty() ? std::move(file) : nullptr;
}

}  // namespace morris
