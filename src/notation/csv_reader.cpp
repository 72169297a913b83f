#include "notation/csv_reader.h"

#include <csv.h>

#include <algorithm>

#include "base/text.h"

namespace morris {
namespace {

constexpr std::size_t maxCellLines = 100;

std::shared_ptr<csv_parser> parserFor(char separator) {
  std::shared_ptr<csv_parser> parser(new csv_parser, [](csv_parser* own) {
    csv_free(own);
    delete own;
  });
  csv_init(parser.get(), 0);
  csv_set_delim(parser.get(), separator);
  csv_set_space_func(parser.get(), [](unsigned char letter) { return int{letter == ' '}; });
  return parser;
}

/// The text must hold one row at most. The options are libcsv's.
CsvRow parsed(csv_parser& parser, std::string_view text, unsigned char options = 0) {
  CsvRow row{.problem = "a quote is not closed"};
  const auto addCell = [](void* bytes, std::size_t size, void* to) {
    static_cast<CsvRow*>(to)->cells.emplace_back(size == 0 ? "" : static_cast<char*>(bytes), size);
  };
  const auto endRow = [](int /*letter*/, void* to) { static_cast<CsvRow*>(to)->problem.clear(); };
  csv_set_opts(&parser, CSV_REPALL_NL | options);
  if (csv_parse(&parser, text.data(), text.size(), addCell, endRow, &row) == text.size())
    csv_parse(&parser, "\n", 1, addCell, endRow, &row);
  csv_fini(&parser, addCell, nullptr, &row);
  return row;
}

}  // namespace

CsvRow CsvRow::of(std::string_view text, char separator) {
  return parsed(*parserFor(separator), text);
}

std::string_view CsvRow::cell(std::optional<std::size_t> column) const {
  return column && *column < cells.size() ? trim(cells[*column]) : "";
}

bool CsvRow::isBlank() const {
  return problem.empty() &&
         std::ranges::all_of(cells, [](const std::string& text) { return trim(text).empty(); });
}

CsvReader::CsvReader(LineReader& lines, char separator, std::vector<std::size_t> urgent)
    : lines_(lines), parser_(parserFor(separator)), urgent_(std::move(urgent)) {}

// A row ends with the line that makes its quotes even.
std::optional<CsvRow> CsvReader::continued(const std::string& first) {
  std::vector<TextLine> taken;
  std::string text = first;
  while (taken.size() < maxCellLines && text.size() < maxLineBytes) {
    const auto more = lines_.next();
    if (!more) break;
    text += "\n" + taken.emplace_back(*more).text;
    if (std::ranges::count(more->text, '"') % 2 == 0) continue;
    if (CsvRow row = parsed(*parser_, text, CSV_STRICT); row.problem.empty()) return row;
    break;
  }
  for (; !taken.empty(); taken.pop_back()) lines_.putBack(taken.back());
  return std::nullopt;
}

std::optional<CsvRow> CsvReader::next() {
  const auto line = lines_.next();
  if (!line) return std::nullopt;
  if (line->isCut) return CsvRow{.line = line->number, .problem = cutLineProblem()};
  CsvRow row = parsed(*parser_, line->text);
  const bool isUrgent = lines_.isLive() && std::ranges::count(urgent_, row.cells.size() - 1) > 0;
  if (!row.problem.empty() && !isUrgent) row = continued(line->text).value_or(row);
  row.line = line->number;
  return row;
}

}  // namespace morris
