#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solve/sector/layout/tables.h"

namespace morris {

/// A byte of a solved table that has changed. Its group has the rest of the first side's men.
struct Change {
  PointSet second;
  std::uint16_t firstOnLanes;
  Score score;
};

/// The changes that one thread has made to a table, by group. It gives up once it is full.
class alignas(cacheLine) ChangeList {
 public:
  explicit ChangeList(std::size_t capacity) : capacity_(capacity) {}

  std::size_t capacity() const { return capacity_; }
  std::size_t count() const { return count_; }
  bool empty() const { return count_ == 0; }
  bool isComplete() const { return count_ <= capacity_; }

  void add(const RowGroup& group, Change change) {
    if (++count_ > capacity_) return;
    if (byGroup_.size() <= group.number) byGroup_.resize(group.number + 1);
    byGroup_[group.number].push_back(change);
  }
  std::span<const Change> of(const RowGroup& group) const {
    return group.number < byGroup_.size() ? byGroup_[group.number] : std::span<const Change>();
  }
  void clear() {
    byGroup_.clear();
    count_ = 0;
  }

 private:
  std::size_t capacity_;
  std::size_t count_ = 0;
  std::vector<std::vector<Change>> byGroup_;
};

}  // namespace morris
