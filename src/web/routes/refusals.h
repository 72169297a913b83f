#pragma once

#include <map>
#include <string>

#include "game/situation.h"

namespace morris {

/// Why each click that makes no move makes none, so that the page needs no rule to tell. A key is
/// "press", or "step" if a man is held, and then "empty", "own" or "other" for what is on the
/// point. One that adds a point's name goes before those, and "step b4-a4" for a
/// ban before all. A reason has {from} and {to} for the two
/// points, so that thousands of positions have the same few.
using Refusals = std::map<std::string, std::string>;

Refusals refusalsIn(const Situation& situation);

}  // namespace morris
