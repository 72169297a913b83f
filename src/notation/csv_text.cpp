#include "notation/csv_text.h"

#include <csv.h>
#include <fmt/core.h>

#include "base/text.h"
#include "notation/names.h"

namespace morris {

std::string answerCells(const Board& board, const Position& position, Value value,
                        std::span<const Move> best) {
  return fmt::format("{},{},{},{},{},{},{},{}", pointNames(board, position.men(Colour::white)),
                     pointNames(board, position.men(Colour::black)), position.hand(Colour::white),
                     position.hand(Colour::black), colourName(position.toMove),
                     outcomeName(value.outcome), value.isDraw() ? "" : std::to_string(value.plies),
                     moveNames(board, best));
}

std::string csvCell(std::string_view text) {
  const bool looksLikeFormula = trim(text).find_first_of("=+-@") == 0 && !parseInteger(text);
  std::string cell = (looksLikeFormula ? "'" : "") + std::string(text);
  if (cell.find_first_of(",;\t\"\r\n") == std::string::npos) return cell;
  std::string wrapped(csv_write(nullptr, 0, cell.data(), cell.size()), '\0');
  csv_write(wrapped.data(), wrapped.size(), cell.data(), cell.size());
  return wrapped;
}

}  // namespace morris
