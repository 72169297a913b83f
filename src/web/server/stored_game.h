#pragma once

#include "solve/sector_solver.h"
#include "store/database_home.h"
#include "web/routes/database_game.h"
#include "web/routes/routes.h"

namespace morris {

/// A game whose database is in a folder of this machine, or is yet to be solved there.
class StoredGame : public DatabaseGame {
 public:
  /// Throws Unsolvable if no solver takes it.
  StoredGame(const Rules& rules, DatabaseHome home, Style style, const Means& means);

  /// Under `unsolved` it has the command and its cost, if it takes that.
  Json description() const override;
  Json findings() const override;

 private:
  DatabaseHome home_;
  Style style_;
  SolveCost cost_;
  bool isQuickToSolve_;
  Means means_;
  Lazy<Json> findings_;
};

/// Those of `morris serve`, with the page. It opens with the first game.
Routes serverRoutes(const std::vector<Rules>& games, const DatabaseHome& home, const Style& style,
                    std::size_t searchLimit = defaultSearchLimit);

}  // namespace morris
