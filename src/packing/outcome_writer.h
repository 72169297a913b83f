#pragma once

#include <filesystem>
#include <map>
#include <ostream>

#include "base/progress_sum.h"
#include "base/threads.h"
#include "packing/table_ratings.h"
#include "store/record_file.h"

namespace morris {

/// Writes a file of outcomes in two steps. The first takes nearly all the time, and keeps each
/// table that it finishes in a file of work, from which a later writer goes on. The bytes are the
/// same on every machine, however often it was stopped.
class OutcomeWriter {
 public:
  /// Whatever the file of work holds for other rules or values is written over.
  OutcomeWriter(TableRatings ratings, const std::filesystem::path& work);

  void pack(const Threads& threads, const std::function<void(double)>& onProgress);
  void write(std::ostream& out) const;

 private:
  std::span<const PointSet> moversOf(const OutcomeTable& table) const {
    return movers_.at(table.sector[0]);
  }
  std::uint64_t entriesOf(const OutcomeTable& table) const;
  std::vector<std::byte> page(const BlockCode& code, std::span<const PointSet> movers,
                              std::size_t number) const;
  void packTable(OutcomeTable table, const Model& model, std::uint64_t start,
                 const Threads& threads, ProgressSum& progress);

  TableRatings ratings_;
  BoardClues clues_;
  std::vector<Permutation> symmetries_;
  std::map<int, std::vector<PointSet>> movers_;  ///< for each number of men
  std::vector<OutcomeTable> tables_;             ///< the largest first
  RecordFile work_;
};

}  // namespace morris
