#include "report/table.h"

#include "base/text.h"
#include "report/csv.h"

namespace morris {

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

std::string tableIn(Format format, const TextRows& rows) {
  if (format == Format::csv) return joined(rows, csvLine, "");
  if (format != Format::markdown) return alignColumns(rows);
  std::vector<std::string> lines = mapped(rows, [](const std::vector<std::string>& row) {
    return "| " + joined(row, asMarkdown, " | ") + " |\n";
  });
  lines.front() += "|" + joined(std::vector<std::string>(rows.front().size(), "---|"), "") + "\n";
  return joined(lines, "");
}

}  // namespace morris
