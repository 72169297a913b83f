#include "analysis/row_sieve.h"

#include <algorithm>

#include "analysis/probing_order.h"

namespace morris {
namespace {

constexpr std::uint64_t smallestBatch = 64;

/// The larger a game's tables, the more positions it takes for some to share their blocks.
std::uint64_t largestBatch(const Rules& rules) {
  return std::clamp<std::uint64_t>(positionBound(rules) >> 16, 1 << 14, 1 << 20);
}

Database databaseFor(const PositionTable& table) {
  const TableSelection& selection = table.selection();
  const bool isScattered = selection.order != TableSelection::Order::ids;
  return forScatteredProbes(table.oracle().database(),
                            isScattered ? selection.limit.value_or(0) : 0);
}

}  // namespace

RowSieve::RowSieve(const PositionTable& table, const CandidateFinder& finder,
                   const PositionTable::Visit& visit)
    : table_(table),
      finder_(finder),
      visit_(visit),
      oracle_(databaseFor(table)),
      ranges_(table.filter().ranges()),
      limit_(table.selection().limit.value_or(UINT64_MAX)),
      batchSize_(nextBatchSize()) {}

std::size_t RowSieve::nextBatchSize() const {
  const double triesForOne = static_cast<double>(tried_ + 1) / static_cast<double>(rows_ + 1);
  const double need = triesForOne * static_cast<double>(rowsWanted());
  return static_cast<std::size_t>(
      std::clamp<double>(need, smallestBatch, static_cast<double>(largestBatch(table_.rules()))));
}

void RowSieve::add(const Position& position) {
  batch_.push_back(position);
  if (batch_.size() >= batchSize_) flush();
}

std::optional<BestMoves> RowSieve::judged(const Position& position) const {
  const TableFilter& filter = table_.filter();
  const Database& database = oracle_.database();
  const auto holds = [&](ValueRange range) { return database.isWithin(position, range); };
  if (filter.limitsValues() && std::ranges::none_of(ranges_, holds)) return std::nullopt;
  if (filter.zugzwang && !(finder_.canBeTurned(Sector::of(position), position.toMove) &&
                           isPossible(table_.rules(), turned(position)) &&
                           database.isWithin(turned(position), allLosses))) {
    return std::nullopt;
  }
  if (filter.onlyMove && !oracle_.hasOnlyMove(position, database.probe(position).outcome))
    return std::nullopt;
  return table_.selection().withBest ? database.best(position)
                                     : BestMoves{.value = database.probe(position)};
}

void RowSieve::flush() {
  std::vector<std::optional<BestMoves>> answers(isFull() ? 0 : batch_.size());
  std::atomic<std::uint64_t> found = rows_;
  forEachInProbingOrder(oracle_.database(), std::span(batch_).first(answers.size()), table_.threads,
                        [&](std::size_t index) {
                          answers[index] = judged(batch_[index]);
                          if (!answers[index] || !table_.onProgress || !table_.selection().limit)
                            return;
                          table_.onProgress(std::min(
                              static_cast<double>(++found) / static_cast<double>(limit_), 1.0));
                        });
  for (std::size_t index = 0; index < answers.size() && !isFull(); ++index) {
    std::optional<BestMoves>& answer = answers[index];
    if (!answer) continue;
    visit_({.position = batch_[index], .best = std::move(*answer)});
    ++rows_;
  }
  tried_ += batch_.size();
  batch_.clear();
  batchSize_ = nextBatchSize();
}

}  // namespace morris
