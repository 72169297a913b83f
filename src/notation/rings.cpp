#include "notation/rings.h"

#include <algorithm>

#include "base/text.h"

namespace morris {

bool hasRings(const Board& board) {
  const auto isOnBoard = [&](std::string_view name) { return board.find(name).has_value(); };
  return board.size() == 24 && std::ranges::all_of(ringPoints, [&](const auto& ring) {
           return std::ranges::all_of(ring, isOnBoard);
         });
}

bool hasDiagonals(const Board& board) {
  return std::ranges::any_of(board.joins(), [&](const Board::Join& join) {
    const Place one = board.place(join[0]);
    const Place other = board.place(join[1]);
    return one.column != other.column && one.row != other.row;
  });
}

std::optional<RingPlace> RingPlace::atStartOf(std::string_view text) {
  constexpr std::size_t longest = std::string_view("( 1, 1 )").size();
  if (!text.starts_with('(')) return std::nullopt;
  const std::size_t end = text.substr(0, longest).find(')');
  const std::size_t comma = text.substr(0, longest).find(',');
  if (end == std::string_view::npos || comma > end) return std::nullopt;
  const auto ring = parseInteger(trim(text.substr(1, comma - 1)));
  const auto place = parseInteger(trim(text.substr(comma + 1, end - comma - 1)));
  if (!ring || !place) return std::nullopt;
  RingPlace found{.text = text.substr(0, end + 1)};
  if (*ring >= 1 && *ring <= 3 && *place >= 1 && *place <= 8) {
    found.name = ringPoints.at(*ring - 1).at(*place - 1);
  }
  return found;
}

}  // namespace morris
