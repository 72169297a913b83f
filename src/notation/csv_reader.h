#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/line_reader.h"

struct csv_parser;

namespace morris {

struct CsvRow {
  std::vector<std::string> cells;
  std::size_t line = 0;
  std::string problem;  ///< set if the cells may not be all that the row holds

  /// Of one line, which may leave a quote open.
  static CsvRow of(std::string_view text, char separator);

  /// Trimmed, and empty if there is no such cell.
  std::string_view cell(std::optional<std::size_t> column) const;
  bool isBlank() const;
};

/// Reads the rows under a header. A cell in quotes may run over several lines. If it does not close
/// as CSV requires, its first line is a bad row, and the others are rows of their own.
class CsvReader {
 public:
  /// On a pipe, whoever writes may be waiting for the answer to a row. So a row that leaves a quote
  /// open in one of the `urgent` columns is given at once, as a bad one.
  CsvReader(LineReader& lines, char separator, std::vector<std::size_t> urgent);

  std::optional<CsvRow> next();

 private:
  std::optional<CsvRow> continued(const std::string& first);

  LineReader& lines_;
  std::shared_ptr<csv_parser> parser_;
  std::vector<std::size_t> urgent_;
};

}  // namespace morris
