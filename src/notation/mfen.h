#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "notation/snapshot.h"

namespace morris {

/// Whether the text starts with the signature of an MFEN, the position of the Mill Interchange
/// Format (github.com/calcitem/mill-interchange-format).
bool isMfen(std::string_view text);

/// Takes the fields from the front of `words`, and leaves any extensions. The board must
/// hasRings(). Throws InputError.
Snapshot takeMfen(const Board& board, std::vector<std::string>& words);

}  // namespace morris
