#pragma once

#include <string>

#include "analysis/subgraph.h"

namespace morris {

/// The game's title; once rules are changed it no longer tells the game, so their label follows.
std::string titleText(const Rules& rules);

/// "Rules three, fingerprint 0123456789abcdef, morris 1.0.0".
std::string citationText(const Rules& rules);

/// "White a1 b2 (1 in hand); Black c3 (2 in hand); Black to move".
std::string positionText(const Board& board, const Position& position);

/// resultText() in the room under a small board: "White in 9 plies", "Draw".
std::string shortResultText(Value value, Colour toMove);

/// A few sentences on what the graph holds and leaves out.
std::string graphSummary(const Rules& rules, const Subgraph& graph);

}  // namespace morris
