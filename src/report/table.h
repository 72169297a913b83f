#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/text_table.h"
#include "game/turn.h"
#include "game/worth.h"
#include "notation/variants.h"
#include "report/style.h"

namespace morris {

/// The columns that a batch writes, and with which an exported table starts.
std::vector<std::string> answerColumns(const Rules& rules);

/// The cells under those. None of them needs quotes.
std::vector<std::string> answerCells(const Rules& rules, const Turn& turn, Worth value,
                                     std::span<const Move> best);

/// Users' texts as a line of CSV: quoted where needed, and marked so that no spreadsheet runs them.
std::string csvLine(const std::vector<std::string>& cells);

/// Adds a row of the settings' values and then `cells`, and before the first row, the header.
void addVariantRow(TextRows& rows, const Settings& settings, const Settings& cells);

/// Rows under a heading, as CSV, Markdown or LaTeX, or else lined up for a terminal.
std::string tableIn(Format format, const TextRows& rows);

/// A paragraph for a terminal.
std::string wrapped(const std::string& prose);
/// The same as an item of a list, whose later lines are indented.
std::string wrappedItem(const std::string& prose);

/// Prose as Markdown that shows just that prose, wherever it stands.
std::string asMarkdown(const std::string& prose);

}  // namespace morris
