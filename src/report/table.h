#pragma once

#include "base/text_table.h"
#include "report/style.h"

namespace morris {

/// Rows under a heading, as CSV, as Markdown, or else lined up for a terminal.
std::string tableIn(Format format, const TextRows& rows);

/// Prose as Markdown that shows just that prose, wherever it stands.
std::string asMarkdown(const std::string& prose);

}  // namespace morris
