#include "values/oracle.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "base/error.h"
#include "game/names.h"

namespace morris {

struct Oracle::Shared {
  Means means;

  std::shared_ptr<const TableStretches> stretches;
  std::atomic<bool> areStretchesOpen = false;
  std::mutex opening;
  std::exception_ptr whyMissing;
};

Oracle::Oracle(const Rules& rules, Means means, std::shared_ptr<TableValues::Memory> memory)
    : tables_(std::make_shared<TableValues>(rules, means.open, std::move(memory))),
      shared_(std::make_shared<Shared>()) {
  if (needsLimitTables(rules)) {
    shared_->stretches = std::make_shared<TableStretches>(
        rules, means.open,
        tables_->hasMemory() ? std::make_shared<TableStretches::Memory>() : nullptr);
  }
  shared_->means = std::move(means);
}

Oracle Oracle::opened() const {
  tables_->open();
  return *this;
}

Oracle Oracle::reading(const Database& database) const {
  Oracle copy = *this;
  copy.tables_ = std::make_shared<TableValues>(database);
  return copy;
}

std::size_t Oracle::searchLimit() const { return shared_->means.searchLimit; }

const TableStretches* Oracle::stretches() const {
  Shared& shared = *shared_;
  if (!shared.stretches || shared.areStretchesOpen) return shared.stretches.get();
  tables_->open();
  const std::scoped_lock lock(shared.opening);
  if (shared.whyMissing && !tables_->database().source()->hasAdded(shared.stretches->set()))
    return nullptr;
  try {
    shared.stretches->open();
    shared.areStretchesOpen = true;
    return shared.stretches.get();
  } catch (const MissingDatabase&) {
    shared.whyMissing = std::current_exception();
  } catch (const MachineError& error) {
    // A database in a folder that cannot be written still gives all its other answers.
    if (error.remedy != Remedy::otherFolder) throw;
    shared.whyMissing = std::current_exception();
  }
  return nullptr;
}

void Oracle::require(Doubt doubt) const {
  if (doubt == Doubt::limitTables) {
    const std::scoped_lock lock(shared_->opening);
    std::rethrow_exception(shared_->whyMissing);
  }
  if (doubt == Doubt::repetitionSearch) {
    throw SearchTooLong(fmt::format("a value is undecided: {}", doubtText(doubt)),
                        Remedy::searchLimit);
  }
}

const Oracle& Oracles::of(const Rules& rules) {
  auto& memory = memories_[tableFingerprint(rules)];
  if (!memory) memory = std::make_shared<TableValues::Memory>();
  return oracles_.try_emplace(fingerprint(rules) + rules.label(), rules, means_, memory)
      .first->second;
}

std::vector<std::string> Oracles::files() const {
  std::vector<std::string> all;
  for (const auto& [key, oracle] : oracles_) {
    std::ranges::copy(oracle.rules().files, std::back_inserter(all));
  }
  return all;
}

}  // namespace morris
