#pragma once

#include "report/json.h"
#include "report/report.h"
#include "store/database_home.h"
#include "values/oracle.h"

namespace morris {

/// A game on offer, whose database is opened when it is first needed. Safe for many threads.
class ServedGame {
 public:
  ServedGame(Rules rules, DatabaseHome home, Style style, std::size_t searchLimit);

  const Rules& rules() const { return rules_; }
  /// gameJson(), and under `unsolved` the command and its cost, if it takes that.
  Json description() const;
  /// Of a game that a page could hold; the claims about any other take too long to judge.
  Json findings() const;
  /// Those that have positions. The search for them stops as `threads` say.
  const Json& drills(const Threads& threads) const;

  /// Throws MissingDatabase rather than start a long solve.
  Oracle oracle() const { return oracle_.opened(); }

 private:
  Rules rules_;
  DatabaseHome home_;
  Style style_;
  SolveCost cost_;
  bool isQuickToSolve_;
  Means means_;
  Oracle oracle_;
  Lazy<Json> findings_;
  Lazy<Json> drills_;
};

}  // namespace morris
