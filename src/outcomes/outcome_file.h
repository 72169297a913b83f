#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/byte_source.h"
#include "base/lazy.h"
#include "outcomes/block_code.h"
#include "outcomes/recent.h"

namespace morris {

/// Reads a file of outcomes. Safe for many threads. Whatever reads a part that is not as it was
/// written throws DamagedOutcomes.
class OutcomeFile {
 public:
  /// `name` stands for it in messages. Throws InputError if it is some other kind of file, and
  /// NewerFormat.
  OutcomeFile(std::unique_ptr<const ByteSource> source, std::string name);

  const std::string& name() const { return name_; }
  const Rules& rules() const { return rules_; }
  RatingScale scaleAt(const Position& position) const { return {rules_, Sector::of(position)}; }
  bool stores(Sector sector) const { return numbers_.contains({sector, Colour::white}); }

  /// Where an entry is.
  struct Address {
    std::size_t table;
    std::size_t block;
    std::uint32_t entry;
    std::uint32_t blockLength;

    std::uint64_t blockKey() const { return std::uint64_t{table} << 40 | block; }
  };
  /// Of an unfinished position. Nothing if it is left to a search.
  std::optional<Address> find(const Position& position) const;
  Rating ratingAt(const Address& address) const;

  /// Reads every byte, and decodes none.
  void verifyChecksums() const;

  // For a check of everything.
  const std::vector<OutcomeTable>& tables() const { return tables_; }
  const std::vector<Permutation>& symmetries() const { return symmetries_; }
  const std::vector<PointSet>& moversOf(std::size_t table) const;
  /// Past the cache.
  std::vector<Rating> readBlock(std::size_t table, std::size_t block) const;

  [[noreturn]] void refuse(std::string_view problem) const;

 private:
  /// All that it takes to find and decode the blocks of a table.
  struct OpenTable {
    Model model;
    std::vector<Section> pages;

    std::size_t bytes() const {
      return model.rows() * sizeof(Model::Units) + pages.size() * sizeof(Section);
    }
  };

  /// Two bits for each entry: its outcome, or that it is among the marked.
  struct PackedBlock {
    PackedBlock(std::span<const Rating> ratings, RatingScale scale);
    Rating at(std::uint32_t entry, RatingScale scale) const;
    std::size_t bytes() const { return outcomes.size() + marked.size() * sizeof marked.front(); }

    std::vector<std::uint8_t> outcomes;
    std::vector<std::pair<std::uint32_t, Rating>> marked;
  };

  template <class Item>
  std::vector<Item> read(const Section& section) const;
  OutcomeContents readContents() const;
  Rules readRules() const;
  void readSymmetries();
  void readTables();
  OpenTable open(std::size_t table) const;

  std::unique_ptr<const ByteSource> source_;
  std::string name_;
  OutcomeContents contents_ = readContents();
  Rules rules_ = readRules();
  bool coloursMatter_ = rules_.coloursMatter();
  BoardClues clues_{rules_.board};
  std::vector<Permutation> symmetries_;
  std::vector<OutcomeTable> tables_;
  std::vector<TableCut> cuts_;
  std::map<std::pair<Sector, Colour>, std::size_t> numbers_;

  /// For each number of men.
  std::array<Lazy<std::vector<PointSet>>, maxPoints + 1> movers_;
  mutable Recent<OpenTable> openTables_{4'000'000};
  mutable Recent<PackedBlock> blocks_{14'000'000};
};

}  // namespace morris
