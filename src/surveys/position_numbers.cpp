#include "surveys/position_numbers.h"

namespace morris {

PositionNumbers::PositionNumbers(const Rules& rules, bool byMover)
    : board_(rules.board), byMover_(byMover) {}

Position PositionNumbers::asRanked(const Position& position) const {
  return byMover_ ? position.flipped() : position;
}

Position PositionNumbers::positionAt(const Page& page, std::size_t cell) const {
  const auto& [sector, toMove, moverBan, waitingBan] = page.turn;
  Position position = morris::positionAt(board_, sector, toMove, page.firstRank + cell);
  position.moverBan = moverBan;
  position.waitingBan = waitingBan;
  return asRanked(position);
}

void PositionNumbers::meet(const Position& position) {
  const Position ranked = asRanked(position);
  const Turn turn = turnOf(ranked);
  const std::uint64_t rank = rankInSector(board_, ranked);
  Page*& page = byRank_[turn][rank / pageLength];
  if (page == nullptr) page = &pages_.emplace_back(Page{turn, rank - rank % pageLength});
  std::uint32_t& cell = page->cells[rank % pageLength];
  if (cell == 0) cell = page->last = met;
}

bool PositionNumbers::closeLayer() {
  std::uint32_t end = count();
  for (Page& page : pages_) {
    if (page.last != met) continue;
    for (std::uint32_t& cell : page.cells) cell = cell == met ? ++end : cell;
    page.last = end;
  }
  if (end == count()) return false;
  layerEnds_.push_back(end);
  return true;
}

std::uint32_t PositionNumbers::numberOf(const Position& position) const {
  const Position ranked = asRanked(position);
  const std::uint64_t rank = rankInSector(board_, ranked);
  return byRank_.at(turnOf(ranked)).at(rank / pageLength)->cells[rank % pageLength] - 1;
}

}  // namespace morris
