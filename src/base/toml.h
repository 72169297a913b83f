#pragma once

#include <cstddef>

#include "base/fields.h"

namespace morris {

inline constexpr std::size_t maxTomlBytes = 1'000'000;

/// The top table of a TOML text. `source` names it in messages.
Field parseToml(std::string_view text, const std::string& source);

}  // namespace morris
