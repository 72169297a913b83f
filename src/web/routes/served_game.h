#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/threads.h"
#include "game/situation.h"
#include "players/levels.h"
#include "report/json.h"
#include "report/style.h"
#include "web/routes/game_json.h"

namespace morris {

/// A game on offer, with whatever its answers come from. Each call stops as its `threads` say, and
/// throws MissingDatabase rather than start a long solve.
class ServedGame {
 public:
  virtual ~ServedGame() = default;

  virtual const Rules& rules() const = 0;
  /// A Game of page/source.js.
  virtual Json description() const {
    Json json = gameJson(rules());
    json["unsolved"] = nullptr;
    return json;
  }
  virtual Json findings() const { return Json::array(); }

  /// Those members of a view that are about values: the position's own, `moves`,
  /// `plies_to_capture` and `notes`.
  virtual Json values(const Situation& situation, const Style& style,
                      const Threads& threads) const = 0;
  /// What `best` writes, with a line of up to so many plies.
  virtual std::string best(const Situation& situation, int line, const Style& style,
                           const Threads& threads) const = 0;
  /// A Reason for the last move, or null.
  virtual Json why(Situation situation, const Threads& threads) const = 0;
  /// The game must not be over.
  virtual Move move(const Game& game, Level level, std::uint32_t seed,
                    const Threads& threads) const = 0;

  /// Those that have positions.
  virtual Json drills(const Threads& threads) const = 0;
  /// The start of one, or null if none is found. Nothing if there is no such drill.
  virtual std::optional<Json> puzzle(const std::string& drill, std::uint32_t seed,
                                     const Threads& threads) const = 0;
  /// Null unless the position is a puzzle.
  virtual Json task(const Position& position, const Threads& threads) const = 0;
};

}  // namespace morris
