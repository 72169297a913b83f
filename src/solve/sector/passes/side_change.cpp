#include "solve/sector/passes/side_change.h"

#include <algorithm>
#include <cstring>

#include "game/moves.h"

namespace morris {
namespace {

/// A larger table has left the cache by the time that it is read.
constexpr std::size_t mostBytesInCache = 4'000'000;

}  // namespace

SideChange::SideChange(const Engine& engine, const SolvedTable& target,
                       std::span<std::uint8_t> changedRows, ChangeList* list)
    : engine_(engine),
      target_(target),
      changedRows_(changedRows),
      list_(list),
      write_(target.bytes.size() > mostBytesInCache ? engine.kernels.stream
                                                    : engine.kernels.assign),
      bySymmetry_(engine.layout.board.symmetries.size()) {
  const bool isFull = target.sector.mover + target.sector.waiting == engine.rules.board.size();
  ifBlocked_ = scoreOf(finalValue(engine.rules, isFull ? Ending::fullBoard : Ending::noMove));
}

void SideChange::findImages(const RowGroup& waiting, int onRows, RowLinks links) {
  const RowSets& sets = engine_.layout.sets;
  images_.resize(links.size());
  for (std::size_t at = 0; at < links.size(); ++at) {
    images_[at] = sets.imageOf(onRows, sets.setAt(waiting, onRows, links[at].to));
  }
  for (const RowSets::Image& image : images_) __builtin_prefetch(image.group);
}

// Where the mover's men are symmetric, the row has twins, and each gets its image.
template <class Visit>
void SideChange::forEachPlace(const RowGroup& waiting, RowLinks links, Visit visit) const {
  const Layout& layout = engine_.layout;
  for (std::size_t at = 0; at < links.size(); ++at) {
    const auto [mover, symmetries] = images_[at];
    for (SymmetrySet left = symmetries; left != 0; left &= left - 1) {
      const int symmetry = std::countr_zero(left);
      const PointSet others = layout.board.symmetries[symmetry].ofSet(waiting.men);
      visit(links[at].from, symmetry,
            Place{mover, others, waiting.onRows, layout.sets.rowOf(*mover, others)});
    }
  }
}

std::span<const LaneProgram> SideChange::programsFor(const RowGroup& waiting, int onRows) const {
  return engine_.programs.sideChanges(target_.sector.waiting - waiting.onRows,
                                      target_.sector.mover - onRows);
}

void SideChange::add(const RowGroup& waiting, int onRows, Rows<Score> best, RowLinks links) {
  findImages(waiting, onRows, links);
  if (!engine_.goesForward()) {
    if (const auto limit = engine_.tables.stretchLimit(target_.sector))
      engine_.kernels.age(best, links, *limit);
    engine_.kernels.passBack(best, links, ifBlocked_);
  } else if (target_.side == Colour::white) {
    engine_.kernels.age(best, links, deepStretch);  // a distance grows as White's turn comes
  }

  const Shape::Slab slab = target_.shape.slab(onRows, waiting.onRows);
  const auto programs = programsFor(waiting, onRows);
  // Seen as rows of one vector, the table has every place that a row can start at.
  const int shift = std::countr_zero<unsigned>(engine_.layout.lanes.vector().bytes);
  const Rows<Score> vectors = {target_.bytes.data(), 1U << shift,
                               static_cast<std::uint32_t>(target_.bytes.size() >> shift)};
  SymmetrySet used = 0;
  forEachPlace(waiting, links, [&](std::uint32_t from, int symmetry, const Place& place) {
    const std::size_t start = slab.startIn(*place.mover) + std::size_t{place.row} * slab.width;
    if (list_ != nullptr || place.mover->number - firstHeld_ < groupsHeld_) {
      if (list_ != nullptr) prefetch(&target_.bytes[start], slab.width);
      held_.push_back(place);
      heldBytes_.resize(heldBytes_.size() + slab.width);
      turn(programs[symmetry], best.toRead(), from, &*(heldBytes_.end() - slab.width));
      return;
    }
    bySymmetry_[symmetry].push_back({static_cast<std::uint32_t>(start >> shift), from});
    used |= SymmetrySet{1} << symmetry;
    if (!changedRows_.empty()) changedRows_[slab.firstRowIn(*place.mover) + place.row] = 1;
  });
  for (; used != 0; used &= used - 1) {
    std::vector<RowLink>& writes = bySymmetry_[std::countr_zero(used)];
    write_(programs[std::countr_zero(used)], vectors, best.toRead(), writes);
    writes.clear();
  }
  if (groupsHeld_ == 0) flush();
}

void SideChange::markSpoilt(const RowGroup& waiting, int onRows, Rows<const Score> underLimit,
                            RowLinks links) {
  findImages(waiting, onRows, links);
  const auto programs = programsFor(waiting, onRows);
  alignas(cacheLine) std::array<Score, maxRowBytes> image;
  forEachPlace(waiting, links, [&](std::uint32_t from, int symmetry, const Place& place) {
    turn(programs[symmetry], underLimit, from, image.data());
    const Rows<Score> slab = target_.rows(*place.mover, waiting.onRows);
    target_.markSpoilt({slab[place.row], slab.width}, image);
  });
}

void SideChange::turn(const LaneProgram& program, Rows<const Score> rows, std::uint32_t from,
                      Score* image) const {
  const RowLink link = {.to = 0, .from = from};
  engine_.kernels.assign(program, {image, rows.width, 1}, rows, {&link, 1});
}

void SideChange::flush() {
  const Score* next = heldBytes_.data();
  for (const Place& place : held_) {
    write(place, next);
    next += target_.shape.slab(place.mover->onRows, place.waitingOnRows).width;
  }
  held_.clear();
  heldBytes_.clear();
}

void SideChange::write(const Place& place, const Score* scores) {
  const RowGroup& mover = *place.mover;
  const Shape::Slab& slab = target_.shape.slab(mover.onRows, place.waitingOnRows);
  Score* row = target_.rows(mover, place.waitingOnRows)[place.row];
  if (list_ != nullptr) {
    const std::vector<Lane>& lanes = engine_.layout.lanes.of(
        target_.sector.mover - mover.onRows, target_.sector.waiting - place.waitingOnRows);
    constexpr std::size_t word = 8;
    for (std::size_t start = 0; start < slab.width; start += word) {
      if (std::memcmp(row + start, scores + start, word) == 0) continue;
      for (std::size_t at = start; at < start + word; ++at) {
        if (row[at] == scores[at]) continue;
        list_->add(mover, {.second = place.waiting | lanes[at].second,
                           .firstOnLanes = static_cast<std::uint16_t>(lanes[at].first),
                           .score = scores[at]});
      }
    }
  }
  std::copy_n(scores, slab.width, row);
  changedRows_[slab.firstRowIn(mover) + place.row] = 1;
}

}  // namespace morris
