#pragma once

#include "values/oracle.h"
#include "web/routes/served_game.h"

namespace morris {

/// A game whose database is opened when it is first needed. Safe for many threads.
class DatabaseGame : public ServedGame {
 public:
  explicit DatabaseGame(Oracle oracle) : oracle_(std::move(oracle)) {}

  const Rules& rules() const override { return oracle_.rules(); }
  Json values(const Situation& situation, const Style& style,
              const Threads& threads) const override;
  std::string best(const Situation& situation, int line, const Style& style,
                   const Threads& threads) const override;
  Json why(Situation situation, const Threads& threads) const override;
  Move move(const Game& game, Level level, std::uint32_t seed,
            const Threads& threads) const override;
  Json drills(const Threads& threads) const override;
  std::optional<Json> puzzle(const std::string& drill, std::uint32_t seed,
                             const Threads& threads) const override;
  Json task(const Position& position, const Threads& threads) const override;

 private:
  Oracle opened(const Threads& threads) const;

  Oracle oracle_;
  Lazy<Json> drills_;
};

}  // namespace morris
