#include "report/table.h"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/text.h"
#include "game/names.h"

namespace morris {
namespace {

/// Such as -1, +0,5, -2.5e-3 or -12%, which a spreadsheet should go on reading as numbers. A lone
/// sign passes too.
bool isSignedNumber(std::string_view text) {
  if (text[0] != '-' && text[0] != '+') return false;
  const std::size_t exponent = std::min(text.find_first_of("eE"), text.size());
  const std::string_view power = text.substr(std::min(exponent + 1, text.size()));
  return text.substr(0, exponent).find_first_not_of("0123456789.,%", 1) == std::string::npos &&
         (exponent == text.size() || (isDigit(text[exponent - 1]) &&
                                      parseInteger(power.substr(power.starts_with('+') ? 1 : 0))));
}

std::string csvCell(std::string_view text) {
  const bool looksLikeFormula =
      trim(text).find_first_of("=+-@") == 0 && !isSignedNumber(trim(text));
  std::string cell = (looksLikeFormula ? "'" : "") + std::string(text);
  if (cell.find_first_of(",;\t\"\r\n") == std::string::npos) return cell;
  std::string inQuotes(csv_write(nullptr, 0, cell.data(), cell.size()), '\0');
  csv_write(inQuotes.data(), inQuotes.size(), cell.data(), cell.size());
  return inQuotes;
}

std::string asLatex(const std::string& prose) {
  return respelled(printable(prose), {{'\\', "\\textbackslash{}"},
                                      {'{', "\\{"},
                                      {'}', "\\}"},
                                      {'$', "\\$"},
                                      {'&', "\\&"},
                                      {'#', "\\#"},
                                      {'%', "\\%"},
                                      {'_', "\\_"},
                                      {'^', "\\textasciicircum{}"},
                                      {'~', "\\textasciitilde{}"},
                                      {'<', "\\textless{}"},
                                      {'>', "\\textgreater{}"},
                                      {'|', "\\textbar{}"},
                                      {'"', "''"}});
}

/// In letters. Each column holds its longest word, and they share the rest of a line by the length
/// of their texts.
std::vector<double> columnWidths(const TextRows& rows) {
  constexpr double lettersInLine = 80;
  constexpr std::size_t mostLettersWanted = 120;
  constexpr std::size_t lettersOfGap = 2;
  std::vector<double> least(rows.front().size());
  std::vector<double> wanted(least.size());
  for (const std::vector<std::string>& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      for (const std::string& word : splitAt(row[column], "-"))
        least[column] = std::max<double>(least[column], word.size() + lettersOfGap);
      wanted[column] =
          std::max<double>(wanted[column], std::min(row[column].size(), mostLettersWanted));
    }
  }
  const double spare = std::max(lettersInLine - std::reduce(least.begin(), least.end()), 0.0);
  const double share = spare / std::reduce(wanted.begin(), wanted.end());
  std::ranges::transform(least, wanted, least.begin(),
                         [&](double own, double more) { return own + share * more; });
  return least;
}

std::string latexTable(const TextRows& rows) {
  const std::vector<double> widths = columnWidths(rows);
  const double total = std::reduce(widths.begin(), widths.end());
  const auto column = [&](double width) {
    return fmt::format(R"(p{{\dimexpr{:.3f}\linewidth-2\tabcolsep}})",
                       std::floor(1000 * width / total) / 1000);
  };
  const auto cell = [](const std::string& text) { return "\\raggedright " + asLatex(text); };
  std::vector<std::string> lines = mapped(rows, [&](const std::vector<std::string>& row) {
    return joined(row, cell, " & ") + " \\tabularnewline\n";
  });
  lines.front() += "\\hline\n\\endhead\n";
  return fmt::format(R"(% Needs \usepackage{{longtable}}
{{\footnotesize\setlength{{\tabcolsep}}{{3pt}}
\begin{{longtable}}{{{}}}
\hline
{}\hline
\end{{longtable}}}}
)",
                     joined(widths, column, ""), joined(lines, ""));
}

std::string brokenIntoLines(const std::string& prose, std::size_t width) {
  std::string text = printable(prose);
  std::size_t lineStart = 0;
  while (text.size() - lineStart > width) {
    std::size_t space = text.rfind(' ', lineStart + width);
    if (space == std::string::npos || space < lineStart) space = text.find(' ', lineStart);
    if (space == std::string::npos) break;
    text[space] = '\n';
    lineStart = space + 1;
  }
  return text;
}

}  // namespace

std::vector<std::string> answerColumns(const Rules& rules) {
  return splitWords(
      fmt::format("white,black,white_in_hand,black_in_hand,to_move,{}value,plies,best",
                  rules.hasBans() ? "white_barred,black_barred," : ""));
}

std::vector<std::string> answerCells(const Rules& rules, const Turn& turn, Worth value,
                                     std::span<const Move> best) {
  const auto plies = value.plies();
  const Board& board = rules.board;
  const Position shown = turn.shown();
  std::vector<std::string> cells = positionCells(board, shown);
  for (const Colour side : bothColours) {
    if (rules.hasBans()) cells.push_back(banName(board, shown.ban(side)));
  }
  cells.emplace_back(outcomeCell(value));
  cells.push_back(plies ? std::to_string(*plies) : "");
  cells.push_back(moveNames(board, turn.rests(best)));
  return cells;
}

std::string csvLine(const std::vector<std::string>& cells) {
  return joined(cells, csvCell, ",") + "\n";
}

std::string asMarkdown(const std::string& prose) {
  const std::string text = printable(prose);
  const std::size_t afterNumber = text.find_first_not_of("0123456789");
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto isAmong = [&](std::string_view marks) {
      return marks.find(text[i]) != std::string_view::npos;
    };
    const bool startsList = i == afterNumber && isAmong(i == 0 ? "-+=" : ".)");
    if (startsList || isAmong("\\`*_[]<>|#~&$")) result += '\\';
    result += text[i];
  }
  return result;
}

std::string wrapped(const std::string& prose) { return brokenIntoLines(prose, 100) + "\n"; }

std::string wrappedItem(const std::string& prose) {
  return respelled(brokenIntoLines(prose, 96), {{'\n', "\n    "}}) + "\n";
}

void addVariantRow(TextRows& rows, const Settings& settings, const Settings& cells) {
  Settings all = settings;
  all.insert(all.end(), cells.begin(), cells.end());
  if (rows.empty()) rows.push_back(mapped(all, &Settings::value_type::first));
  rows.push_back(mapped(
      all, [](const auto& cell) { return cell.second.empty() ? "-" : printable(cell.second); }));
}

std::string tableIn(Format format, const TextRows& rows) {
  if (format == Format::csv) return joined(rows, csvLine, "");
  if (format == Format::latex) return latexTable(rows);
  if (format != Format::markdown) return alignColumns(rows);
  std::vector<std::string> lines = mapped(rows, [](const std::vector<std::string>& row) {
    return "| " + joined(row, asMarkdown, " | ") + " |\n";
  });
  lines.front() += "|" + joined(std::vector<std::string>(rows.front().size(), "---|"), "") + "\n";
  return joined(lines, "");
}

}  // namespace morris
