#pragma once

#include <string>
#include <string_view>

#include "game/rules.h"

namespace morris {

/// The rules whole, with a line KEY=VALUE for each. It takes no TOML to read them back.
std::string settingsText(const Rules& rules);
/// Throws InputError.
Rules rulesFromSettings(std::string_view text);

}  // namespace morris
