#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "notation/line_reader.h"
#include "notation/setup.h"

namespace morris {

struct BatchRow {
  /// White, black, the two hands and the side to move, as they were given.
  std::array<std::string, 5> cells;
  std::optional<Position> position;
  std::string problem;  ///< with its place, if there is no position
};

/// Reads positions from a table, one row at a time. The header may stand under a title, and decides
/// the separator and the order of the columns. Empty rows are passed over.
class BatchReader {
 public:
  /// Reads up to the header. Throws InputError if there is none, or if it is ambiguous.
  BatchReader(const Rules& rules, LineReader& lines);

  std::optional<BatchRow> next();

 private:
  /// For each of BatchRow::cells, its column if it has one.
  using Columns = std::array<std::optional<std::size_t>, 5>;

  struct Record {
    std::vector<std::string> cells;
    bool hasOpenQuote = false;
  };

  static Record split(std::string_view text, char separator);
  Columns columnsNamedIn(const std::vector<std::string>& cells, std::size_t line) const;
  bool adoptHeader(const TextLine& line, char separator);
  Record readRecord(const TextLine& line);
  Position positionOf(const Record& record, const BatchRow& row) const;

  const Rules& rules_;
  Setups setups_;
  LineReader& lines_;
  char separator_ = ',';
  Columns columns_;
  std::vector<std::string> header_;
};

}  // namespace morris
