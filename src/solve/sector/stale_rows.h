#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solve/sector/engine.h"

namespace morris {

struct PlannedRow {
  std::uint32_t row;
  PointSet men;  ///< the mover's, on the row points
  std::span<const MovePlan::Step> steps;

  [[gnu::always_inline]] void prefetchSteps() const {
    const auto bytes = std::as_bytes(steps);
    Rows<const std::byte>{.start = bytes.data(), .width = bytes.size() + cacheLine / 2}
        .prefetch<true>(0);
  }
};

struct OpenStep {
  MovePlan::Step step;
  std::uint64_t index;  ///< of its row, among those asked about
};

/// Finds the rows of a group that a pass must work out, and their moves. For one thread. What it
/// returns lasts until the same function is called again.
class StaleRows {
 public:
  /// `shape` has the waiting side first.
  StaleRows(const Engine& engine, const MovePlan& plan, const Shape& shape)
      : engine_(engine), plan_(plan), shape_(shape) {}

  /// `changes` flags rows of the table that moves lead to, and is cleared for the group; without
  /// it, all rows are stale. Returns false if none is.
  bool start(const RowGroup& waiting, std::uint8_t* changes);
  /// Whether most of the rows that the group's moves lead to will be read.
  bool isDense() const { return isDense_; }

  /// The stale ones with `size` of the mover's men on the row points. Where the waiting men are
  /// symmetric, rows have twins, and only the least is given: it does the work of all.
  std::span<const PlannedRow> rows(int size);
  /// Their steps that land on no waiting man.
  std::span<const OpenStep> openSteps(std::span<const PlannedRow> rows);

 private:
  std::span<std::uint8_t> flagsOf(std::uint8_t* groupFlags, int size) const;
  bool hasLesserTwin(PointSet men) const;
  std::span<const PlannedRow> flagged(int size, std::span<const std::uint8_t> flags,
                                      bool withTwins);
  void markReaders(int size, std::span<const std::uint8_t> changes);

  const Engine& engine_;
  const MovePlan& plan_;
  const Shape& shape_;
  const RowGroup* group_ = nullptr;
  bool isDense_ = true;
  std::vector<std::uint8_t> isStale_;
  std::vector<std::uint32_t> numbers_;
  std::vector<PlannedRow> rows_;
  std::vector<OpenStep> steps_;
};

}  // namespace morris
