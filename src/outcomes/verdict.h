#pragma once

#include <vector>

#include "game/question.h"
#include "game/worth.h"
#include "outcomes/grade_search.h"

namespace morris {

/// What a file of outcomes says of a position or a move.
struct Verdict {
  Worth value;      ///< for the clock and the history of the question, and with no length
  Grade grade = 0;  ///< with the clock at 0, and no history
};

struct MoveVerdict : Verdict {
  Move move{};
};

// A value is undecided where it would take a length to tell what a draw rule does to it. The
// question's move limit must be the file's, or none.

Verdict verdictOn(GradeSearch& search, const Question& question);
/// In the order of legalMoves(). None once the game is over.
std::vector<MoveVerdict> verdictsOnMoves(GradeSearch& search, const Question& question);

}  // namespace morris
