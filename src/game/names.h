#pragma once

#include <span>
#include <string>
#include <string_view>

#include "game/turn.h"
#include "game/worth.h"

namespace morris {

/// "white" or "black", as data files spell it.
std::string_view colourName(Colour colour);
/// "White" or "Black", for sentences.
std::string_view playerName(Colour colour);
/// "win", "draw" or "loss".
std::string_view outcomeName(Outcome outcome);

/// "Three Men's Morris (three)".
std::string headingText(const Rules& rules);

std::vector<std::string> namesOf(const Board& board, PointSet set);
/// "a1 b2 c3".
std::string pointNames(const Board& board, PointSet set, std::string_view separator = " ");
/// The first five columns of a batch, a table or a proof.
std::vector<std::string> positionCells(const Board& board, const Position& position);

/// "White a1 b2 (1 in hand); Black c3 (2 in hand); Black to move".
std::string positionText(const Board& board, const Position& position);

/// "In hand: White 2, Black 3", or nothing once all men are placed.
std::string handsText(const Position& position);
/// "b4-a4", or nothing.
std::string banName(const Board& board, Ban ban);
/// The hands, and "White may not play b4-a4" for each ban: what the men on the board do not show.
std::vector<std::string> notesOn(const Board& board, const Position& position);
/// "White to move", or "White to take a man".
std::string turnText(const Turn& turn);

/// "a1", "a1-b2", "d6xf4", "f2-f4xd5xg1" or "pass"; and "xd5" for what Turn::rest() leaves.
std::string moveName(const Board& board, Move move);
std::vector<std::string> namesOf(const Board& board, std::span<const Move> moves);
/// The moves separated by spaces.
std::string moveNames(const Board& board, std::span<const Move> moves);
/// "at the start" or "after a1 b2".
std::string whereText(const Board& board, std::span<const Move> moves);

/// "win", "draw" or "loss"; or if it is undecided, "win or draw" or "loss or draw".
std::string outcomeText(Worth value);
/// The same for a cell of data, which is empty if it is undecided.
std::string_view outcomeCell(Worth value);
/// " or more" if the value's length is a lower bound, and else nothing.
std::string_view orMore(Worth value);
/// "win in 9 plies", "loss in 104 plies or more", "draw", "win or draw".
std::string valueText(Worth value);
/// "win with a stretch of 9 plies", or "draw".
std::string valueText(Stretch stretch);
/// "wins in 7 plies" or "draws", to follow a move or its player.
std::string playerWords(Worth value);
/// "White wins in 9 plies", "draw" or "loss or draw for Black", for a position with this value and
/// side to move.
std::string resultText(Worth value, Colour toMove);
/// Why a value is undecided: "the tables for the move limit are missing".
std::string_view doubtText(Doubt doubt);
/// "repetition" or "the move limit".
std::string_view drawRuleName(Ending draw);
/// "100 plies", or "100 plies (20 plies once a side has three men)". The rules must have a limit.
std::string limitsText(const Rules& rules);
/// "play went on past a draw by repetition, so the values are without that rule".
std::string passedDrawText(Ending draw);
/// Who won a game that ended in `position`, and why: "White wins with the line a1 b2 c3".
std::string endingText(const Rules& rules, const Position& position, Ending ending);

}  // namespace morris
