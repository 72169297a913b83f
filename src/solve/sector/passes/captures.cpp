#include "solve/sector/passes/captures.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "game/moves.h"

namespace morris {
namespace {

constexpr auto winningRow = [] {
  std::array<Score, maxRowBytes> row{};
  row.fill(instantWinScore);
  return row;
}();
constexpr Rows<const Score> winningRows = {winningRow.data(), 0, UINT32_MAX};

}  // namespace

void Captures::addTakes(Takes& takes, std::uint32_t rank, PointSet onLanes, PointSet back) const {
  const SplitBoard& board = engine_.layout.board;
  const Position position =
      sector_.position(0, board.toPoints.ofSet(onLanes | victims_->men | back), Colour::white);
  forEachCapture(engine_.rules, position, earned_, [&](Move way) {
    PointSet gone = board.numberings.front().ofSet(way.victims());
    if (engine_.goesForward() && gone != back) return;
    const SolvedTable* table = route_.tables.at(sizeOf(gone));
    if (gone == 0 ? table == nullptr : !route_.triesCaptures) return;
    if (table == nullptr) gone = 0;  // a win, whoever is taken
    auto& list = takes[{gone & board.rowPoints, table}];
    const ProgramCache::Take take = {.rank = rank, .men = gone & board.lanePoints};
    if (list.empty() || list.back() != take) list.push_back(take);
  });
}

Captures::Takes Captures::takesInGroup() const {
  const SplitBoard& board = engine_.layout.board;
  Takes takes;
  std::uint32_t rank = 0;
  forEachSubset(board.lanePoints, after_.first() - victims_->onRows, [&](PointSet men) {
    const PointSet others = board.points() ^ men ^ victims_->men;
    forEachSubset(others, route_.restored,
                  [&](PointSet back) { addTakes(takes, rank, men, back); });
    ++rank;
  });
  return takes;
}

void Captures::start(const RowGroup& victims) {
  const Rules& rules = engine_.rules;
  victims_ = &victims;
  sources_.clear();
  alwaysWin_ = !rules.captures() && route_.triesCaptures;
  const bool mayTakeNone = rules.millsProtect >= Protection::always || sector_.waiting == 0;
  if (earned_ > rules.mostTaken() || route_.earned > 0 || !(route_.triesCaptures || mayTakeNone))
    return;

  for (const auto& [where, takes] : takesInGroup()) {
    const auto [gone, table] = where;
    const auto [group, reachedBy] =
        engine_.layout.sets.imageOf(sizeOf(victims.men ^ gone), victims.men ^ gone);
    const int symmetry = std::countr_zero(reachedBy);
    const int onLanes = after_.first() - victims.onRows;
    sources_.push_back({.table = table,
                        .gone = gone,
                        .group = group,
                        .symmetry = &engine_.layout.board.symmetries[symmetry],
                        .programs = &engine_.programs.removals(onLanes, symmetry, takes)});
    if (table == nullptr && takes.size() == choose(engine_.layout.board.laneCount, onLanes)) {
      alwaysWin_ = true;
    }
  }
  for (Slab& slab : slabs_) slab.onRows = -1;
  bits_.start(engine_.layout.board, victims);
}

Rows<const Score> Captures::rows(int onRows) {
  if (alwaysWin_) return winningRows;
  const Shape::Slab& shape = after_.slab(victims_->onRows, onRows);
  Slab& slab = slabs_.at(onRows % slabs_.size());
  slab.bytes.resize(std::max(slab.bytes.size(), std::size_t{shape.rows} * shape.width));
  const Rows<Score> best = {.start = slab.bytes.data(), .width = shape.width, .count = shape.rows};
  if (std::exchange(slab.onRows, onRows) != onRows) {
    std::ranges::fill(best.bytes(), 0);
    raise(onRows, best);
  }
  return best.toRead();
}

void Captures::raise(int onRows, Rows<Score> best) {
  findRowsWithLines(onRows, best.count);
  workOut(onRows, best, false);
}

Rows<const Score> Captures::unspoiltRows(int onRows, std::span<RowLink> links) {
  if (alwaysWin_) return winningRows;
  wanted_.clear();
  for (RowLink& link : links) {
    const PointSet men = engine_.layout.sets.setAt(*victims_, onRows, link.from);
    link.from = wanted_.size();
    wanted_.push_back({link.from, men});
  }
  const std::uint32_t width = after_.slab(victims_->onRows, onRows).width;
  unspoilt_.resize(std::max(unspoilt_.size(), links.size() * width));
  const Rows<Score> best = {unspoilt_.data(), width, static_cast<std::uint32_t>(links.size())};
  std::ranges::fill(best.bytes(), 0);
  workOut(onRows, best, true);
  return best.toRead();
}

void Captures::findRowsWithLines(int onRows, std::uint32_t count) {
  const auto& [board, lanes, sets] = engine_.layout;
  wanted_.clear();
  // These are then the positions before the line, which may be in any row.
  const bool wantsAll = engine_.goesForward() && route_.restored == 0;
  std::array<std::uint32_t, RowBits::capacity> numbers{};
  for (std::uint32_t first = 0; first < count; first += numbers.size()) {
    std::iota(numbers.begin(), numbers.end(), first);
    bits_.fill(sets, onRows,
               std::span(numbers).first(std::min<std::size_t>(numbers.size(), count - first)));
    RowMask once = 0;
    RowMask twice = 0;
    for (const PointSet line : board.lines) {
      if (sizeOf(line & board.lanePoints) > after_.second() - onRows) continue;
      const RowMask held = bits_.havingAll(line & board.rowPoints);
      twice |= once & held;
      once |= held;
    }
    const RowMask withLines = earned_ == 1 ? once : twice;
    for (RowMask left = wantsAll ? bits_.all() : withLines; left != 0; left &= left - 1) {
      const std::uint32_t row = first + std::countr_zero(left);
      wanted_.push_back({row, sets.setAt(*victims_, onRows, row)});
    }
  }
}

void Captures::workOut(int onRows, Rows<Score> best, bool appliesLimit) {
  // So many rows stay in the cache while every source raises them.
  const std::size_t batchRows = std::max<std::size_t>(batchBytes / best.width / 2, 1);
  for (std::size_t first = 0; first < wanted_.size(); first += batchRows) {
    const auto batch =
        std::span(wanted_).subspan(first, std::min(batchRows, wanted_.size() - first));
    links_.resize(batch.size());
    for (const Source& source : sources_) {
      const LaneProgram& program = (*source.programs)[after_.second() - onRows];
      if (program.empty()) continue;
      const Rows<const Score> scores = source.table == nullptr
                                           ? winningRows
                                           : source.table->rows<const Score>(*source.group, onRows);
      RowLink* next = links_.data();
      for (const auto [row, men] : batch) {
        if ((men & source.gone) != 0) continue;  // no man can be put back there
        *next = {row, engine_.layout.sets.rowOf(*source.group, source.symmetry->ofSet(men))};
        prefetch(scores[next++->from], scores.width);
      }
      const std::span links(links_.data(), next);
      const bool mayBeSpoilt = appliesLimit && source.table != nullptr;
      engine_.kernels.raise(
          program, best, mayBeSpoilt ? unspoiltSources_.of(*source.table, scores, links) : scores,
          links);
    }
  }
}

}  // namespace morris
