#include "base/text_table.h"

#include <fmt/format.h>

#include <algorithm>

namespace morris {
namespace {

/// The columns that it takes on a terminal. fmt tells that only by how much it pads.
std::size_t widthOf(const std::string& cell) {
  const std::size_t room = cell.size() + 1;
  return room - (fmt::formatted_size("{:{}}", cell, room) - cell.size());
}

}  // namespace

std::string alignColumns(const TextRows& rows, std::string_view alignment) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], widthOf(row[i]));
  }
  std::string text;
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - widthOf(row[i]), ' ');
      const bool right = alignment[std::min(i, alignment.size() - 1)] == 'r';
      line += (right ? padding + row[i] : row[i] + padding) + "  ";
    }
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

}  // namespace morris
