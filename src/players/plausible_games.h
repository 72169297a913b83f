#pragma once

#include <cstdint>
#include <vector>

#include "values/oracle.h"

namespace morris {

/// The unfinished positions of a game between two fair players who make mistakes. The same seed and
/// number give the same game on every machine. It may be called from many threads at once.
std::vector<Position> plausibleGame(const Oracle& oracle, std::uint32_t seed, std::uint64_t number);

}  // namespace morris
