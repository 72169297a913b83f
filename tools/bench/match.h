#pragma once

#include <functional>
#include <string>

#include "game/game.h"
#include "values/oracle.h"

namespace morris::bench {

/// Gives a legal move in a game that is not over, or nothing to claim a draw, which is granted. The
/// same seed is used for a whole game.
using Player = std::function<std::optional<Move>(const Game& game, std::uint32_t seed)>;

/// Runs a shell command that speaks as `morris engine` does, and sends it `setup` first.
Player enginePlayer(const std::string& command, const std::vector<std::string>& setup);

/// A Lookahead of so many plies.
Player sparringPlayer(int depth, int stepWorth, int pairWorth);

/// A level, or a perfect player that chooses among its best moves at "random", or by the "count" of
/// losing replies.
Player ownPlayer(const Oracle& oracle, const std::string& name);

/// Colours alternate, and the opponent's first move is made at random. Prints the results.
void playMatch(const Rules& rules, const Player& own, const Player& opponent, int games,
               std::uint32_t seed);

}  // namespace morris::bench
