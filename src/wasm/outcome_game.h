#pragma once

#include <memory>

#include "outcomes/rating_search.h"
#include "web/routes/served_game.h"

namespace morris {

/// A game with no database. It has a file of outcomes, or until then just its rules.
class OutcomeGame : public ServedGame {
 public:
  /// Each of the `drills` has its `puzzles`, as web/site/shipping.cpp writes them. Throws
  /// InputError if the file is of other rules.
  OutcomeGame(Rules rules, std::unique_ptr<const OutcomeFile> file, Json drills);

  const Rules& rules() const override { return rules_; }
  Json description() const override;
  Json values(const Situation& situation, const Style& style,
              const Threads& threads) const override;
  std::string best(const Situation& situation, int line, const Style& style,
                   const Threads& threads) const override;
  Json why(Situation /*situation*/, const Threads& /*threads*/) const override { return nullptr; }
  Move move(const Game& game, Level level, std::uint32_t seed,
            const Threads& threads) const override;
  Json drills(const Threads& threads) const override;
  std::optional<Json> puzzle(const std::string& drill, std::uint32_t seed,
                             const Threads& threads) const override;
  Json task(const Position& position, const Threads& threads) const override;

 private:
  /// Throws MissingDatabase if there is no file.
  RatingSearch& search() const;

  Rules rules_;
  std::unique_ptr<const OutcomeFile> file_;
  /// What it has learnt serves the next question too.
  std::unique_ptr<RatingSearch> search_;
  Json drills_;
};

}  // namespace morris
