#include "finding/barred_ranking.h"

#include <algorithm>
#include <span>

namespace morris {
namespace {

PointSet endsOf(MillPair mover, MillPair waiting) {
  return setOf(mover.step.to) | setOf(waiting.step.to);
}

/// Where none of the other men may stand.
PointSet pointsOf(MillPair mover, MillPair waiting) {
  return mover.men | waiting.men | endsOf(mover, waiting);
}

bool goTogether(MillPair mover, MillPair waiting) {
  return (mover.men & waiting.men) == 0 &&
         ((mover.men | waiting.men) & endsOf(mover, waiting)) == 0;
}

/// A man may stand in two lines, so more than one pair may fit. The first counts.
std::size_t firstThatFits(std::span<const MillPair> pairs, PointSet men, Ban step) {
  auto pair = std::ranges::lower_bound(pairs, step, {}, &MillPair::step);
  while (!containsAll(men, pair->men)) ++pair;
  return pair - pairs.begin();
}

}  // namespace

BarredRanking::BarredRanking(const Rules& rules, Sector sector) : rules_(&rules), sector_(sector) {
  if (!rules.hasBans()) return;
  const std::vector<MillPair> none(1);
  const std::vector<MillPair> mover = millPairsIn(rules, sector);
  const std::vector<MillPair> waiting = millPairsIn(rules, sector.after(Action::step));
  parts_ = {Part{mover, none}, Part{none, waiting}, Part{mover, waiting}};
  for (std::uint64_t first = 0; Part& part : parts_) {
    part.first = first;
    if (part.mover.empty() || part.waiting.empty()) continue;
    // The smallest pairs leave the most arrangements, and both steps may end on the same point.
    const auto menIn = [](MillPair pair) { return sizeOf(pair.men); };
    const MillPair ofMover = std::ranges::min(part.mover, {}, menIn);
    const MillPair ofWaiting = std::ranges::min(part.waiting, {}, menIn);
    part.stride = arrangements(rules.board, beside(ofMover, ofWaiting),
                               menIn(ofMover) + menIn(ofWaiting) + 1);
    first = part.end();
  }
}

Sector BarredRanking::beside(MillPair mover, MillPair waiting) const {
  Sector others = sector_;
  others.mover -= sizeOf(mover.men);
  others.waiting -= sizeOf(waiting.men);
  return others;
}

std::optional<Position> BarredRanking::at(std::uint64_t rank, Colour toMove) const {
  const Part& part = *std::ranges::upper_bound(parts_, rank, {}, &Part::end);
  const std::uint64_t pairs = (rank - part.first) / part.stride;
  const std::uint64_t arrangement = (rank - part.first) % part.stride;
  const MillPair mover = part.mover[pairs % part.mover.size()];
  const MillPair waiting = part.waiting[pairs / part.mover.size()];
  const Sector others = beside(mover, waiting);
  const PointSet taken = pointsOf(mover, waiting);
  const Board& board = rules_->board;
  if (!goTogether(mover, waiting) || arrangement >= arrangements(board, others, sizeOf(taken)))
    return std::nullopt;
  Position position = positionAt(board, others, toMove, arrangement, taken);
  position.mover |= mover.men;
  position.waiting |= waiting.men;
  position.moverBan = mover.step;
  position.waitingBan = waiting.step;
  const bool isItsRank = withLiveBans(*rules_, position) == position && rankOf(position) == rank;
  return isItsRank ? std::optional(position) : std::nullopt;
}

std::uint64_t BarredRanking::rankOf(const Position& position) const {
  const Part& part = parts_.at((position.moverBan ? 1 : 0) + (position.waitingBan ? 2 : 0) - 1);
  const std::size_t mover = firstThatFits(part.mover, position.mover, position.moverBan);
  const std::size_t waiting = firstThatFits(part.waiting, position.waiting, position.waitingBan);
  const Position others = {.mover = position.mover ^ part.mover[mover].men,
                           .waiting = position.waiting ^ part.waiting[waiting].men};
  return part.first + (waiting * part.mover.size() + mover) * part.stride +
         rankInSector(rules_->board, others, pointsOf(part.mover[mover], part.waiting[waiting]));
}

// Those whose two steps are the least of their images.
std::vector<BarredRanking::Run> BarredRanking::runsUpToSymmetry() const {
  constexpr std::uint64_t longest = 1 << 16;
  std::vector<Run> runs;
  for (const Part& part : parts_) {
    std::uint64_t end = part.first;
    for (const MillPair waiting : part.waiting) {
      for (const MillPair mover : part.mover) {
        std::uint64_t first = end;
        end += part.stride;
        const Position steps = {.moverBan = mover.step, .waitingBan = waiting.step};
        if (!goTogether(mover, waiting) || steps != steps.canonical(rules_->board)) continue;
        for (; first < end; first += longest)
          runs.push_back({first, std::min(first + longest, end)});
      }
    }
  }
  return runs;
}

}  // namespace morris
