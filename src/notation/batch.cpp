#include "notation/batch.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numeric>
#include <span>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "game/names.h"
#include "notation/fen.h"
#include "notation/given_position.h"
#include "notation/move_text.h"

namespace morris {
namespace {

constexpr std::array<std::string_view, 10> columnNames = {
    "white",        "black",        "white_in_hand", "black_in_hand", "to_move",
    "white_barred", "black_barred", "fen",           "moves",         "clock"};
constexpr std::size_t maxTitleLines = 100;
/// So many rows of a file are looked at to tell whether a column with no name holds anything.
constexpr std::size_t rowsAhead = 1000;
/// Splits nothing, for a table of one column.
constexpr char noSeparator = '\x1f';

/// Unlike lettersOf(), it keeps other signs, since "white %" or "# moves" is another column.
std::string columnKey(std::string_view name) {
  std::string key = lowercase(trim(name));
  std::erase_if(key,
                [](char sign) { return std::string_view(" _-.").find(sign) != std::string::npos; });
  return key;
}

/// Spreadsheets and data frames write 3 as 3.0, 3,00 or 3E+00. Since 3.000 may also be three
/// thousand, it is read only if that is more than `most`.
std::optional<int> wholeNumberIn(std::string_view cell, int most) {
  const std::string text = respelled(cell, {{',', "."}});
  if (text.empty() || text.find_first_not_of("0123456789+-.eE") != std::string::npos)
    return std::nullopt;
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  const bool mayBeThousands = text.ends_with(".000") && number > 0 && number * 1000 <= most;
  if (*end != '\0' || number < 0 || number != std::floor(number) || mayBeThousands)
    return std::nullopt;
  return static_cast<int>(std::min<double>(number, most + 1));
}

std::optional<int> parseHand(std::string_view name, std::string_view cell) {
  if (cell.empty()) return std::nullopt;
  const auto number = wholeNumberIn(cell, maxMen);
  if (!number || *number > maxMen) {
    throw InputError(fmt::format("{} must be a number of men, not {}", name, quote(cell)));
  }
  return number;
}

}  // namespace

BatchReader::BatchReader(const Rules& rules, LineReader& lines)
    : rules_(rules), setups_(rules), lines_(lines), header_(readHeader()), rows_(rowReader()) {
  chooseOtherColumns();
}

std::optional<BatchReader::Header> BatchReader::headerIn(const TextLine& line,
                                                         char separator) const {
  Header header{.cells = CsvRow::of(line.text, separator).cells, .separator = separator};
  std::optional<std::string_view> repeated;
  for (std::size_t column = 0; column < header.cells.size(); ++column) {
    const auto* name = foundIn(columnNames, columnKey(header.cells[column]), columnKey);
    if (name == nullptr) continue;
    if (name->ends_with("_barred") && !rules_.hasBans()) continue;
    auto& known = header.columns.at(name - columnNames.data());
    if (known && *name == columnNames[clock]) continue;  // it may be the user's own, twice
    if (known) repeated = *name;
    known = column;
  }
  if (header.namesMen() || header.columns[fen] || header.columns[moves]) {
    if (header.cells.size() == 1) header.separator = noSeparator;
    if (!repeated) return header;
    throw InputError(
        fmt::format("{}: two columns are called {}", lines_.place(line.number), *repeated));
  }
  // A program that keeps the pipe open may send its rows in the usual order, with no header.
  const CsvRow row{.cells = header.cells};
  const std::string side = columnKey(row.cell(toMove));
  if (!wholeNumberIn(row.cell(whiteHand), maxMen) || !wholeNumberIn(row.cell(blackHand), maxMen) ||
      (side != "white" && side != "black")) {
    return std::nullopt;
  }
  Header usual = {.cells = std::vector<std::string>(row.cells.size()),
                  .separator = separator,
                  .isGiven = false};
  const bool hasBans = rules_.hasBans() && row.cells.size() > blackBarred;
  std::iota(usual.columns.begin(), usual.columns.begin() + (hasBans ? fen : whiteBarred), 0);
  return usual;
}

std::optional<BatchReader::Header> BatchReader::headerIn(const TextLine& line) const {
  if (line.isCut) throw InputError(lines_.place(line.number) + ": " + cutLineProblem());
  for (const char separator : {',', ';', '\t', '|'}) {
    if (auto header = headerIn(line, separator)) return header;
  }
  if (!looksLikeFen(CsvRow::of(line.text, noSeparator).cell(0))) return std::nullopt;
  Header list = {.cells = {"fen"}, .separator = noSeparator, .isGiven = false};
  list.columns[fen] = 0;
  return list;
}

/// "Moves" alone on a line may be a title. It is one if a header with the men follows.
bool BatchReader::isHeaderAhead() {
  std::vector<TextLine> taken;
  bool found = false;
  while (!found && !lines_.isLive() && taken.size() < maxTitleLines) {
    const auto line = lines_.next();
    if (!line) break;
    taken.push_back(*line);
    const auto header = line->isCut ? std::nullopt : headerIn(*line);
    found = header && header->isGiven && header->namesMen();
  }
  for (; !taken.empty(); taken.pop_back()) lines_.putBack(taken.back());
  return found;
}

BatchReader::Header BatchReader::readHeader() {
  std::vector<TextLine> above;
  while (const auto line = lines_.next()) {
    if (const auto header = headerIn(*line); header && (header->namesMen() || !isHeaderAhead())) {
      if (!header->isGiven) lines_.putBack(*line);
      for (const TextLine& text : above) {
        CsvRow row = CsvRow::of(text.text, header->separator);
        row.line = text.number;
        // Excel's hint at the separator says nothing of its own.
        const bool isHint = lowercase(text.text).starts_with("sep=");
        if (!row.isBlank() && !isHint && !header->isComment(row)) title_.push_back(row);
      }
      return *header;
    }
    if (!trim(line->text).empty()) above.push_back(*line);
    if (!above.empty() && line->number > above.front().number + maxTitleLines) break;
  }
  throw InputError(fmt::format(
      "{}: no header names the columns white and black, or moves, or fen; start with the line "
      "white,black,white_in_hand,black_in_hand,to_move",
      lines_.place(above.empty() ? 1 : above.front().number)));
}

CsvReader BatchReader::rowReader() const {
  std::vector<std::size_t> urgent;
  for (const auto column : header_.columns) {
    if (column && column != header_.columns[clock]) urgent.push_back(*column);
  }
  return {lines_, header_.separator, urgent};
}

// Spreadsheets pad a table with empty columns, and data frames leave their index unnamed. A pipe
// cannot be looked into, so there only the columns after the last name count as padding.
void BatchReader::chooseOtherColumns() {
  const CsvRow names{.cells = header_.cells};
  const auto hasName = [&](std::size_t column) { return !names.cell(column).empty(); };
  std::size_t named = header_.cells.size();
  while (header_.isGiven && !hasName(named - 1)) --named;
  while (!lines_.isLive() && ahead_.size() < rowsAhead) {
    auto row = rows_.next();
    if (!row) break;
    ahead_.push_back(std::move(*row));
  }
  const auto own = positionColumns();
  for (std::size_t column = 0; column < header_.cells.size(); ++column) {
    const auto isFilled = [&](const CsvRow& row) { return !row.cell(column).empty(); };
    const bool isUsed =
        lines_.isLive() ? column < named : hasName(column) || std::ranges::any_of(ahead_, isFilled);
    if (isUsed && std::ranges::count(own, column) == 0) others_.push_back(column);
  }
}

std::vector<std::string> BatchReader::otherColumns() const {
  return mapped(others_, [&](std::size_t column) { return trim(header_.cells[column]); });
}

Setup BatchReader::setupIn(const CsvRow& source) const {
  Setup setup{.white = parsePoints(rules_.board, cell(source, white)),
              .black = parsePoints(rules_.board, cell(source, black)),
              .whiteHand = parseHand(columnNames[whiteHand], cell(source, whiteHand)),
              .blackHand = parseHand(columnNames[blackHand], cell(source, blackHand)),
              .whiteBan = parseBan(rules_.board, cell(source, whiteBarred)),
              .blackBan = parseBan(rules_.board, cell(source, blackBarred))};
  if (!cell(source, toMove).empty()) setup.toMove = parseColour(cell(source, toMove));
  return setup;
}

Situation BatchReader::playedIn(const CsvRow& source) const {
  std::string_view text = cell(source, fen);
  if (text.starts_with('\'')) text.remove_prefix(1);  // as csvCell() marks a leading @
  GivenPosition given = {.moves = std::string(cell(source, moves))};
  if (!text.empty()) given.fen = text;
  return given.situation(rules_);
}

Situation BatchReader::positionIn(const CsvRow& source, std::vector<std::string>& remarks) {
  const Setup setup = setupIn(source);
  const Column played = cell(source, fen).empty() ? moves : fen;
  const bool isPlayed = !cell(source, played).empty();
  if (isPlayed && cell(source, white).empty() && cell(source, black).empty()) {
    Situation situation = playedIn(source);
    if (setup.fits(situation.first().shown()) || setup.fits(situation.shown())) return situation;
    throw InputError(fmt::format(
        "the men in hand{} or the side to move are not those that its moves or FEN give",
        rules_.hasBans() ? ", the bans" : ""));
  }
  // Our own answers name the men beside the moves that led there, and must keep that history.
  std::optional<Situation> situation;
  try {
    if (isPlayed) situation = playedIn(source);
  } catch (const InputError&) {
    situation.reset();  // the column is the user's own
  }
  if (situation && setup.isOf(situation->shown())) return *situation;
  if (isPlayed && remarkedOn_.insert(played).second) {
    remarks.push_back(
        fmt::format("wherever the column {} does not lead to the men of white and black, it is "
                    "carried through and not read",
                    columnNames.at(played)));
  }
  return {.game = Game(rules_, setups_.complete(setup))};
}

Situation BatchReader::situationIn(const CsvRow& source, std::vector<std::string>& remarks) {
  if (!source.problem.empty()) throw InputError(source.problem);
  // Cells for bans are mostly empty, so a row may stop before them.
  const auto own = positionColumns().first(whiteBarred);
  const auto isBlank = [](const std::string& text) { return trim(text).empty(); };
  const auto within = std::min(std::ssize(source.cells), std::ssize(header_.cells));
  if (source.cells.size() <= std::ranges::max(own).value_or(0) ||
      !std::all_of(source.cells.begin() + within, source.cells.end(), isBlank)) {
    throw InputError(fmt::format("the row has {} under a header of {}; separate points by spaces",
                                 counted(source.cells.size(), "cell", "cells"),
                                 header_.cells.size()));
  }
  Situation situation = positionIn(source, remarks);
  if (const auto plies = wholeNumberIn(cell(source, clock), maxClock)) {
    setClock(situation, std::min(*plies, maxClock));
  } else if (!cell(source, clock).empty() && remarkedOn_.insert(clock).second) {
    remarks.push_back(
        fmt::format("a clock that is no whole number, such as {}, is carried through and not read",
                    quote(cell(source, clock))));
  }
  for (const std::string& remark : situation.remarks) {
    const bool isOnNumbers = remark == numberingRemark(rules_.board);
    if (!isOnNumbers || !std::exchange(hasToldNumbering_, true)) remarks.push_back(remark);
  }
  for (const PassedDraw& passed : situation.passedDraws)
    remarks.push_back(passedDrawText(passed.rule));
  return situation;
}

std::optional<BatchRow> BatchReader::next() {
  std::optional<CsvRow> source;
  // The header comes again where files were joined.
  while (!source || source->isBlank() || source->cells == header_.cells ||
         header_.isComment(*source)) {
    source = ahead_.empty() ? rows_.next() : std::move(ahead_.front());
    if (!ahead_.empty()) ahead_.pop_front();
    if (!source) return std::nullopt;
  }
  BatchRow row{.line = source->line, .cells = std::vector<std::string>(positionColumns().size())};
  CsvRow left = *source;
  for (std::size_t at = 0; at < row.cells.size(); ++at) {
    const std::size_t column = header_.columns.at(at).value_or(left.cells.size());
    if (column < left.cells.size()) row.cells.at(at) = trim(std::exchange(left.cells[column], ""));
  }
  for (const std::size_t column : others_) {
    row.others.push_back(column < left.cells.size() ? std::exchange(left.cells[column], "") : "");
  }
  row.isWhole = left.isBlank();
  try {
    row.situation = situationIn(*source, row.remarks);
    if (!row.isWhole) row.remarks.emplace_back("a cell under no name is left out");
  } catch (const InputError& error) {
    row.problem = fmt::format("{}: {}", lines_.place(row.line), error.what());
  }
  return row;
}

}  // namespace morris
