#pragma once

#include <mutex>
#include <optional>
#include <utility>

#include "analysis/oracle.h"
#include "report/json.h"
#include "report/report.h"
#include "store/database_home.h"

namespace morris {

/// A game on offer, whose database is opened when it is first needed. Safe for many threads.
class ServedGame {
 public:
  ServedGame(Rules rules, DatabaseHome home, Style style);

  const Rules& rules() const { return rules_; }
  /// gameJson(), and under `unsolved` the command and its cost, if it takes that.
  Json description() const;
  /// Of a game that a page could hold; the claims about any other take too long to judge.
  Json findings();

  /// Calls `work` with the oracle. Throws MissingDatabase rather than start a long solve.
  template <class Work>
  auto ask(Work work) {
    std::unique_lock lock(mutex_);
    if (!oracle_) oracle_ = Oracle(open(rules_)).withLimit(opener());
    if (oracle_->isForManyThreads()) lock.unlock();
    return work(std::as_const(*oracle_));
  }

 private:
  Database open(const Rules& rules) const;
  OpenDatabase opener() const {
    return [this](const Rules& rules) { return open(rules); };
  }

  Rules rules_;
  DatabaseHome home_;
  Style style_;
  SolveCost cost_;
  std::mutex mutex_;
  std::optional<Oracle> oracle_;
  std::optional<Json> findings_;
};

}  // namespace morris
