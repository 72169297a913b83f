#pragma once

#include <array>
#include <deque>
#include <map>
#include <tuple>
#include <unordered_map>

#include "game/sector.h"

namespace morris {

/// A number for each of very many positions. It keeps no position, but four bytes for each of the
/// arrangements near one that it has met. Reading is safe for many threads.
class PositionNumbers {
 public:
  /// Positions that are the least of their images take least room `byMover`. Others are quicker
  /// without, since the moves of a page then lead to few pages.
  PositionNumbers(const Rules& rules, bool byMover);

  /// The position gets a number with the next layer, unless it has one.
  void meet(const Position& position);
  /// Numbers the positions that have been met since the last call. Returns false if there are none.
  bool closeLayer();

  std::uint32_t count() const { return layerEnds_.back(); }
  int layers() const { return static_cast<int>(layerEnds_.size()) - 1; }
  std::size_t pages() const { return pages_.size(); }
  std::uint64_t bytes() const { return pages_.size() * sizeof(Page); }
  /// Of a position that has been numbered. The first is 0.
  std::uint32_t numberOf(const Position& position) const;

  /// Calls `visit(number, position)` for those of a layer that are on a page. Numbers rise from
  /// layer to layer, and within one from page to page.
  template <class Visit>
  void forEachOn(int layer, std::size_t index, Visit visit) const {
    const Page& page = pages_[index];
    if (page.last <= layerEnds_[layer]) return;
    for (std::size_t at = 0; at < pageLength; ++at) {
      const std::uint32_t cell = page.cells[at];
      if (cell > layerEnds_[layer] && cell <= layerEnds_[layer + 1])
        visit(cell - 1, positionAt(page, at));
    }
  }

  /// With no more than these, the numbers cannot run out.
  static constexpr std::uint64_t mostBytes = 16'000'000'000;

 private:
  static constexpr std::size_t pageLength = 256;
  static constexpr std::uint32_t met = UINT32_MAX;

  /// All of a position but where its men stand: the sector, the side to move and the two bans.
  using Turn = std::tuple<Sector, Colour, Ban, Ban>;

  static Turn turnOf(const Position& position) {
    return {Sector::of(position), position.toMove, position.moverBan, position.waitingBan};
  }

  struct Page {
    Turn turn;
    std::uint64_t firstRank;
    std::uint32_t last = 0;                         ///< the greatest of its cells
    std::array<std::uint32_t, pageLength> cells{};  ///< 0, `met`, or one more than a number
  };

  /// Its own inverse.
  Position asRanked(const Position& position) const;
  Position positionAt(const Page& page, std::size_t cell) const;

  const Board& board_;
  bool byMover_;
  std::map<Turn, std::unordered_map<std::uint64_t, Page*>> byRank_;
  std::deque<Page> pages_;
  std::vector<std::uint32_t> layerEnds_ = {0};
};

}  // namespace morris
