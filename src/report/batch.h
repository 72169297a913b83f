#pragma once

#include <set>
#include <string>
#include <vector>

#include "notation/batch.h"
#include "values/valued_move.h"

namespace morris {

struct BatchAnswer {
  BestMoves best;
  std::vector<ValuedMove> all;  ///< if every move is asked for

  Doubt doubt() const { return std::max(best.doubt, doubtAmong(all)); }
};

/// Writes the answers to a batch: our columns, and then the user's own.
class BatchWriter {
 public:
  /// `otherColumns` are those of the BatchReader.
  BatchWriter(const Rules& rules, std::vector<std::string> otherColumns, bool asJson,
              bool withAllMoves);

  /// With its line end, like the texts below. JSON has none.
  std::string header() const;
  /// The row with its answer, or what keeps the place of a bad one. It adds to the row's remarks.
  std::string line(BatchRow& row, const BatchAnswer& answer);

 private:
  /// A column of the user's.
  struct Column {
    std::string name;
    std::string key;  ///< differs from every other's, unless it is one of ours
    bool isReplaced = false;
  };

  std::vector<std::string> cellsOf(const BatchRow& row, const BestMoves& best) const;

  const Rules& rules_;
  std::vector<std::string> ourColumns_;
  std::vector<Column> columns_;
  bool asJson_;
  bool withAllMoves_;
  std::set<std::string> remarkedOn_;
};

}  // namespace morris
