#pragma once

#include "base/fields.h"
#include "game/board.h"

namespace morris {

/// The board that a table with `lines`, and perhaps `links`, describes. Throws InputError.
Board boardFrom(const Field& table);

}  // namespace morris
