#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace morris {

/// Lowers the ASCII letters and leaves every other byte as it is.
std::string lowercase(std::string_view text);

/// Drops white space, no-break spaces included, from both ends.
std::string_view trim(std::string_view text);

/// The words of a list separated by white space, commas or semicolons.
std::vector<std::string> splitWords(std::string_view text);

/// The whole number that all of `text` spells, if it spells one.
std::optional<std::int64_t> parseInteger(std::string_view text);

/// Users' text on one line, with control characters spelled out so that a terminal shows them.
std::string printable(std::string_view text);

/// Users' text for a message: printable, in quotes, and cut short if long.
std::string quote(std::string_view text);

/// The candidate that takes the fewest edits to reach from `word`. There must be one.
std::string nearest(std::string_view word, const std::vector<std::string>& candidates);

/// "a", "a or b", "a, b or c".
std::string listed(const std::vector<std::string>& items, std::string_view conjunction);

/// "5,381".
std::string grouped(std::uint64_t number);

/// "1 ply", "1,200 plies".
std::string counted(std::uint64_t number, std::string_view one, std::string_view many);

/// "3.2 GB", in powers of 1000.
std::string byteSize(std::uint64_t bytes);

}  // namespace morris
