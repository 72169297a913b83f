#include "notation/batch.h"

#include <csv.h>
#include <fmt/core.h>

#include <algorithm>
#include <new>

#include "base/error.h"
#include "base/text.h"
#include "notation/move_text.h"

namespace morris {
namespace {

constexpr std::array<std::string_view, 5> columnNames = {"white", "black", "white_in_hand",
                                                         "black_in_hand", "to_move"};
constexpr std::size_t maxTitleLines = 100;
/// A note in quotes may run over so many lines.
constexpr std::size_t maxCellLines = 100;

/// "White in hand", "white-in-hand" and "WhiteInHand" are one name.
std::string lettersOf(std::string_view name) {
  std::string letters = lowercase(trim(name));
  std::erase_if(letters, [](char letter) {
    return letter == ' ' || letter == '_' || letter == '-' || letter == '.';
  });
  return letters;
}

bool isBlank(const std::string& cell) { return trim(cell).empty(); }

std::optional<int> parseHand(std::string_view name, const std::string& cell) {
  std::string_view text = trim(cell);
  if (text.empty()) return std::nullopt;
  // Spreadsheets and data frames write 3 as 3.0 or 3,00.
  const std::size_t mark = text.find_first_of(".,");
  if (mark != std::string_view::npos && text.size() - mark <= 3 &&
      text.find_first_not_of('0', mark + 1) == std::string_view::npos) {
    text = text.substr(0, mark);
  }
  const auto number = parseInteger(text);
  if (!number || *number < 0 || *number > maxMen) {
    throw InputError(fmt::format("{} must be a number of men, not {}", name, quote(cell)));
  }
  return static_cast<int>(*number);
}

}  // namespace

BatchReader::Record BatchReader::split(std::string_view text, char separator) {
  csv_parser parser{};
  if (csv_init(&parser, 0) != 0) throw std::bad_alloc();
  csv_set_delim(&parser, separator);
  csv_set_space_func(&parser, [](unsigned char letter) { return int{letter == ' '}; });
  Record record{.hasOpenQuote = true};
  const auto addCell = [](void* bytes, std::size_t size, void* to) {
    static_cast<Record*>(to)->cells.emplace_back(size == 0 ? "" : static_cast<char*>(bytes), size);
  };
  const auto endRecord = [](int /*letter*/, void* to) {
    static_cast<Record*>(to)->hasOpenQuote = false;
  };
  csv_set_opts(&parser, CSV_REPALL_NL);
  csv_parse(&parser, text.data(), text.size(), addCell, endRecord, &record);
  csv_parse(&parser, "\n", 1, addCell, endRecord, &record);
  if (record.hasOpenQuote) csv_fini(&parser, addCell, nullptr, &record);
  csv_free(&parser);
  return record;
}

BatchReader::BatchReader(const Rules& rules, LineReader& lines)
    : rules_(rules), setups_(rules), lines_(lines) {
  std::optional<std::size_t> firstText;
  while (const auto line = lines_.next()) {
    for (const char separator : {',', ';', '\t', '|'}) {
      if (adoptHeader(*line, separator)) return;
    }
    if (!firstText && !isBlank(line->text)) firstText = line->number;
    if (line->number > firstText.value_or(line->number) + maxTitleLines) break;
  }
  throw InputError(
      fmt::format("{}: no header names the columns white and black; start with the line "
                  "white,black,white_in_hand,black_in_hand,to_move",
                  lines_.place(firstText.value_or(1))));
}

BatchReader::Columns BatchReader::columnsNamedIn(const std::vector<std::string>& cells,
                                                 std::size_t line) const {
  Columns columns;
  std::optional<std::string_view> repeated;
  for (std::size_t column = 0; column < cells.size(); ++column) {
    const auto* name = std::ranges::find(columnNames, lettersOf(cells[column]), lettersOf);
    if (name == columnNames.end()) continue;
    auto& known = columns.at(name - columnNames.begin());
    if (known) repeated = *name;
    known = column;
  }
  if (columns[0] && columns[1] && repeated) {
    throw InputError(fmt::format("{}: two columns are called {}", lines_.place(line), *repeated));
  }
  return columns;
}

bool BatchReader::adoptHeader(const TextLine& line, char separator) {
  separator_ = separator;
  header_ = split(line.text, separator).cells;
  columns_ = columnsNamedIn(header_, line.number);
  if (columns_[0] && columns_[1]) return true;
  // A program that keeps the pipe open may send its rows in the usual order, with no header.
  const bool isRow = header_.size() >= columnNames.size() && parseInteger(trim(header_[2])) &&
                     parseInteger(trim(header_[3])) &&
                     (lettersOf(header_[4]) == "white" || lettersOf(header_[4]) == "black");
  if (!isRow) return false;
  columns_ = {0, 1, 2, 3, 4};
  header_.assign(header_.size(), "");
  lines_.putBack(line);
  return true;
}

// A quote left open must not swallow the rows after it. So a cell goes on over a line end only if
// it closes, leaves a row of the right length, and takes in nothing like a row. A program that
// waits for its answer is not kept waiting for the rest of a position.
BatchReader::Record BatchReader::readRecord(const TextLine& line) {
  Record record = split(line.text, separator_);
  if (!record.hasOpenQuote) return record;
  if (lines_.isLive() && std::ranges::count(columns_, record.cells.size() - 1) > 0) return record;
  std::vector<TextLine> taken;
  std::string text = line.text;
  while (taken.size() < maxCellLines && text.size() < maxLineBytes) {
    const auto more = lines_.next();
    if (!more) break;
    taken.push_back(*more);
    const bool closes = more->text.find('"') != std::string::npos;
    if (!closes && split(more->text, separator_).cells.size() >= header_.size()) break;
    text += "\n" + more->text;
    if (!closes) continue;
    Record longer = split(text, separator_);
    const Record alone = split(more->text, separator_);
    if (!alone.hasOpenQuote && alone.cells.size() == header_.size() &&
        std::ranges::count(more->text, '"') % 2 == 0) {
      break;
    }
    if (!longer.hasOpenQuote && longer.cells.size() <= header_.size()) return longer;
  }
  for (; !taken.empty(); taken.pop_back()) lines_.putBack(taken.back());
  return record;
}

Position BatchReader::positionOf(const Record& record, const BatchRow& row) const {
  if (record.hasOpenQuote) throw InputError("a quote is not closed");
  const std::size_t needed = std::ranges::max(columns_).value_or(0) + 1;
  const auto beyond =
      record.cells.begin() + std::min(std::ssize(record.cells), std::ssize(header_));
  if (record.cells.size() < needed || !std::all_of(beyond, record.cells.end(), isBlank)) {
    throw InputError(fmt::format("the row has {} under a header of {}; separate points by spaces",
                                 counted(record.cells.size(), "cell", "cells"), header_.size()));
  }
  const auto& [white, black, whiteHand, blackHand, toMove] = row.cells;
  Setup setup{.white = parsePoints(rules_.board, white),
              .black = parsePoints(rules_.board, black),
              .whiteHand = parseHand(columnNames[2], whiteHand),
              .blackHand = parseHand(columnNames[3], blackHand)};
  if (!isBlank(toMove)) setup.toMove = parseColour(toMove);
  return setups_.complete(
      setup, {.whiteHand = columnNames[2], .blackHand = columnNames[3], .toMove = columnNames[4]});
}

std::optional<BatchRow> BatchReader::next() {
  while (const auto line = lines_.next()) {
    const Record record = readRecord(*line);
    // The header comes again where files were joined.
    if (std::ranges::all_of(record.cells, isBlank) || record.cells == header_) continue;
    BatchRow row;
    for (std::size_t cell = 0; cell < row.cells.size(); ++cell) {
      const std::size_t column = columns_.at(cell).value_or(record.cells.size());
      if (column < record.cells.size()) row.cells.at(cell) = trim(record.cells[column]);
    }
    try {
      row.position = positionOf(record, row);
    } catch (const InputError& error) {
      row.problem = fmt::format("{}: {}", lines_.place(line->number), error.what());
    }
    return row;
  }
  return std::nullopt;
}

}  // namespace morris
