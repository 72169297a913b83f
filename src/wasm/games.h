#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "web/routes/served_game.h"

namespace morris {

/// `given` is what web/site/shipping.cpp has written, or else a library's Opening; see
/// package/engine.js. The host has data of that size for the game with this number, if it has any.
std::shared_ptr<const ServedGame> openGame(int number, const Json& given,
                                           std::optional<std::uint64_t> dataBytes);

}  // namespace morris
