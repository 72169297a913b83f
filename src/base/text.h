#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace morris {

constexpr bool isDigit(char letter) { return letter >= '0' && letter <= '9'; }

/// Lowers the ASCII letters and leaves every other byte as it is.
std::string lowercase(std::string_view text);

/// With a capital first letter.
std::string capitalised(std::string text);

/// Drops white space, no-break spaces included, from both ends.
std::string_view trim(std::string_view text);

/// The lower-case ASCII letters and digits: "White in hand" and "white-in-hand" have the same.
std::string lettersOf(std::string_view name);

/// The words of a list separated by white space or by any of these signs.
std::vector<std::string> splitAt(std::string_view text, std::string_view signs);
inline std::vector<std::string> splitWords(std::string_view text) { return splitAt(text, ",;"); }

/// The whole number that all of `text` spells, if it spells one.
std::optional<std::int64_t> parseInteger(std::string_view text);

/// The value of the named option. Throws InputError unless it is such a number.
int wholeNumber(std::string_view name, std::string_view text, int least, int most);

/// The same for the index of one of `choices`, which may be written in any letter case.
std::size_t oneOf(std::string_view name, std::string_view text,
                  const std::vector<std::string>& choices);

/// Users' text with its control characters, other than those `kept`, spelled out so that a terminal
/// shows them and does not obey them.
std::string printable(std::string_view text, std::string_view kept = "");

/// The text with each of these signs spelled another way.
std::string respelled(std::string_view text, const std::map<char, std::string_view>& spellings);

/// Users' text for a message: printable, in quotes, and cut short if long.
std::string quote(std::string_view text);

/// "; did you mean 'x'?" for a candidate that `word` may be a slip for, and else `otherwise`.
std::string didYouMean(std::string_view word, const std::vector<std::string>& candidates,
                       std::string_view otherwise = "");

/// What `change` makes of each item. Any text comes as a string.
template <class Items, class Change>
auto mapped(const Items& items, Change change) {
  using Made = std::decay_t<decltype(std::invoke(change, *items.begin()))>;
  std::vector<std::conditional_t<std::is_same_v<Made, std::string_view>, std::string, Made>> made;
  if constexpr (requires { items.size(); }) made.reserve(items.size());
  // NOLINTNEXTLINE(performance-inefficient-vector-operation): not every range knows its size
  for (const auto& item : items) made.emplace_back(std::invoke(change, item));
  return made;
}

/// The first item whose `part` is that value, or null.
template <class Items, class Sought, class Part = std::identity>
auto foundIn(const Items& items, const Sought& value, Part part = {}) {
  const auto found = std::ranges::find(items, value, part);
  return found == items.end() ? nullptr : &*found;
}

std::string joined(const std::vector<std::string>& items, std::string_view separator = " ");

template <class Items, class Change>
std::string joined(const Items& items, Change change, std::string_view separator) {
  return joined(mapped(items, change), separator);
}

/// "a", "a or b", "a, b or c".
std::string listed(const std::vector<std::string>& items, std::string_view conjunction);

/// "5,381".
std::string grouped(std::uint64_t number);

/// "1 ply", "1,200 plies".
std::string counted(std::uint64_t number, std::string_view one, std::string_view many);

inline std::string pliesText(std::uint64_t plies) { return counted(plies, "ply", "plies"); }

/// "3.2 GB", in powers of 1000.
std::string byteSize(std::uint64_t bytes);

/// "0.4 s", "12 s", "3 min 20 s", "2 h 5 min".
std::string durationText(double seconds);

}  // namespace morris
