#pragma once

#include "drawing/svg_canvas.h"
#include "values/assessment.h"

namespace morris {

/// The game's present position, with the value of each legal move.
Picture positionPicture(const Game& game, const Assessment& assessment);

/// Unless it is bare, with the game's title and description.
Picture emptyBoardPicture(const Rules& rules, bool isBare);

}  // namespace morris
