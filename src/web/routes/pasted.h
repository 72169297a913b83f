#pragma once

#include <string>
#include <vector>

#include "game/rules.h"
#include "report/json.h"

namespace morris {

/// The games in a FEN, moves or PGN, each as an Opened of page/source.js. One that names some rules
/// among `offered` is read under those, and any other under `used`. No file is opened.
Json pastedJson(const std::string& text, const Rules& used,
                const std::vector<const Rules*>& offered);

}  // namespace morris
