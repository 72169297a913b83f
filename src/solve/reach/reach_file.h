#pragma once

#include "solve/reach/reached_counts.h"
#include "solve/sector/running/forward_runner.h"
#include "store/record_file.h"
#include "tables/block_cache.h"

namespace morris {

/// What a database keeps of the positions that play can reach, and of the forward pass while that
/// is under way.
class ReachFile : public Reach, public DistanceKeeper {
 public:
  ReachFile(const Rules& rules, std::filesystem::path folder, std::string howToMend = "");

  bool contains(const Position& position) const override;
  std::optional<std::uint64_t> mostWithin(Sector sector, ValueRange range) const override;

  /// Forgets what is damaged.
  void verify(const Threads& threads) { records_.verify(threads); }
  /// Those of the sector that the game has.
  std::vector<ReachKey> keysOf(Sector sector) const;
  bool has(TableKey table) const;
  /// The bits that any of these keys has, which are of one sector. They last until the next call,
  /// or the next add().
  ReachedBits read(const std::vector<ReachKey>& keys, const Threads& threads);
  /// The same for the positions with a ban. Null in a game with none.
  std::unique_ptr<BarredDistances> readBarred(const std::vector<ReachKey>& keys,
                                              const Threads& threads) const;
  Farthest farthest() const;

  std::set<Sector> uncounted() const;
  ReachedCounts countsOf(Sector sector) const;
  void addCounts(Sector sector, ReachedCounts counts);

  void add(const Engine& engine, ReachKey key, const Matrix& distances,
           const BarredDistances* barred) override;
  /// Whether load() would succeed for a table of this length.
  bool hasSaved(TableKey key, std::uint64_t bytes) const;
  void save(const SolvedTable& table, const BarredDistances* barred) override;
  void load(const SolvedTable& table) override;
  void load(BarredDistances& barred) override;
  void drop(TableKey key) override;

  const Turns turns;

 private:
  const Shape& shapeOf(Sector sector) const { return shapes_.at({sector.mover, sector.waiting}); }
  /// The frame of a record that has this byte.
  BlockCache::Scores frameWith(RecordFile::Label label, std::size_t byte) const;
  RecordFile savedWith(TableKey key, RecordFile::Label label) const;
  ReachedBits bitsOf(TableKey key);
  std::filesystem::path pathOf(TableKey key) const;

  const Rules rules_;
  const SplitBoard board_{rules_.board};
  const Lanes lanes_{board_, byteOfBits};
  const Layout layout_{board_, lanes_, RowSets(board_, rules_.mostMen())};
  const std::unique_ptr<const BanLayout> bans_ = banLayoutOf(rules_, layout_);
  const std::filesystem::path folder_;
  const std::string howToMend_;
  const std::uint64_t id_;
  std::map<std::pair<int, int>, Shape> shapes_;
  RecordFile records_;
  std::vector<std::uint8_t> room_;
  mutable BlockCache frames_;
};

}  // namespace morris
