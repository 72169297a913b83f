#include "base/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "base/error.h"

namespace morris {
namespace {

constexpr std::string_view noBreakSpace = "\u00a0";

bool isSpace(char letter) {
  return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
}

std::size_t leadingSpace(std::string_view text) {
  if (text.empty() || text.front() == noBreakSpace.front())
    return text.starts_with(noBreakSpace) ? noBreakSpace.size() : 0;
  return isSpace(text.front()) ? 1 : 0;
}

std::size_t trailingSpace(std::string_view text) {
  if (text.empty() || text.back() == noBreakSpace.back())
    return text.ends_with(noBreakSpace) ? noBreakSpace.size() : 0;
  return isSpace(text.back()) ? 1 : 0;
}

/// Letters added, dropped or replaced, and neighbours exchanged.
std::size_t editDistance(std::string_view from, std::string_view to) {
  std::vector<std::vector<std::size_t>> cost(from.size() + 1,
                                             std::vector<std::size_t>(to.size() + 1));
  for (std::size_t i = 0; i <= from.size(); ++i) {
    for (std::size_t j = 0; j <= to.size(); ++j) {
      cost[i][j] = i + j;
      if (i == 0 || j == 0) continue;
      cost[i][j] = std::min({cost[i - 1][j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1),
                             cost[i - 1][j] + 1, cost[i][j - 1] + 1});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost.back().back();
}

/// The length of the control character that `text` starts with, if it does. Those from U+0080 to
/// U+009F take two bytes.
std::size_t leadingControl(std::string_view text) {
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(text[at]); };
  if (byte(0) < 0x20 || byte(0) == 0x7f) return 1;
  return text.size() > 1 && byte(0) == 0xc2 && (byte(1) & 0xe0) == 0x80 ? 2 : 0;
}

}  // namespace

std::string lowercase(std::string_view text) {
  std::string result(text);
  // std::locale would be most of the prober's size.
  for (char& letter : result) letter += letter >= 'A' && letter <= 'Z' ? 'a' - 'A' : 0;
  return result;
}

std::string capitalised(std::string text) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] -= 'a' - 'A';
  return text;
}

std::string_view trim(std::string_view text) {
  while (const std::size_t length = leadingSpace(text)) text.remove_prefix(length);
  while (const std::size_t length = trailingSpace(text)) text.remove_suffix(length);
  return text;
}

std::string lettersOf(std::string_view name) {
  std::string letters = lowercase(name);
  std::erase_if(letters,
                [](char letter) { return (letter < 'a' || letter > 'z') && !isDigit(letter); });
  return letters;
}

std::vector<std::string> splitAt(std::string_view text, std::string_view signs) {
  std::vector<std::string> words(1);
  while (!text.empty()) {
    const std::size_t separator =
        signs.find(text[0]) != std::string_view::npos ? 1 : leadingSpace(text);
    if (separator == 0) {
      words.back() += text[0];
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
    text.remove_prefix(std::max<std::size_t>(separator, 1));
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

std::optional<std::int64_t> parseInteger(std::string_view text) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

int wholeNumber(std::string_view name, std::string_view text, int least, int most) {
  const auto number = parseInteger(trim(text));
  if (number && *number >= least && *number <= most) return static_cast<int>(*number);
  throw InputError(fmt::format("{} must be a whole number from {} to {}, not {}", name, least,
                               grouped(most), quote(text)));
}

std::size_t oneOf(std::string_view name, std::string_view text,
                  const std::vector<std::string>& choices) {
  const auto found = std::ranges::find(choices, lowercase(trim(text)));
  if (found != choices.end()) return found - choices.begin();
  throw InputError(fmt::format("{} must be {}, not {}", name, listed(choices, "or"), quote(text)));
}

std::string printable(std::string_view text, std::string_view kept) {
  std::string result;
  while (!text.empty()) {
    const std::size_t length = kept.find(text[0]) == std::string::npos ? leadingControl(text) : 0;
    if (length == 0) result += text[0];
    for (const unsigned char byte : text.substr(0, length))
      result += fmt::format("\\x{:02x}", byte);
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result;
}

std::string respelled(std::string_view text, const std::map<char, std::string_view>& spellings) {
  std::string result;
  for (const char& sign : text)
    result += spellings.contains(sign) ? spellings.at(sign) : std::string_view(&sign, 1);
  return result;
}

std::string quote(std::string_view text) {
  std::size_t length = std::min<std::size_t>(text.size(), 60);
  const auto continuesCharacter = [&] { return (text[length] & 0xc0) == 0x80; };
  while (length > 0 && length < text.size() && continuesCharacter()) --length;
  return fmt::format("'{}{}'", printable(text.substr(0, length)),
                     length < text.size() ? "..." : "");
}

std::string didYouMean(std::string_view word, const std::vector<std::string>& candidates,
                       std::string_view otherwise) {
  constexpr std::size_t mostEdits = 3;
  const std::string typed = lettersOf(word.substr(0, 64));
  const std::string* nearest = nullptr;
  std::size_t fewestEdits = SIZE_MAX;
  for (const std::string& candidate : candidates) {
    const std::string known = lettersOf(candidate);
    const std::size_t edits = editDistance(typed, known);
    // A word that is part of a candidate, as "limit" is, needs many edits and is close all the
    // same.
    const bool isClose = edits <= std::min(std::max(typed.size(), known.size()) / 3, mostEdits) ||
                         (typed.size() > 3 && known.find(typed) != std::string::npos);
    if (!isClose || edits >= fewestEdits) continue;
    nearest = &candidate;
    fewestEdits = edits;
  }
  return nearest == nullptr ? std::string(otherwise) : "; did you mean " + quote(*nearest) + "?";
}

std::string joined(const std::vector<std::string>& items, std::string_view separator) {
  return fmt::to_string(fmt::join(items, separator));
}

std::string listed(const std::vector<std::string>& items, std::string_view conjunction) {
  if (items.size() < 2) return joined(items);
  return fmt::format("{} {} {}", fmt::join(items.begin(), items.end() - 1, ", "), conjunction,
                     items.back());
}

std::string grouped(std::uint64_t number) {
  if (number < 1000) return std::to_string(number);
  return fmt::format("{},{:03}", grouped(number / 1000), number % 1000);
}

std::string counted(std::uint64_t number, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", grouped(number), number == 1 ? one : many);
}

std::string byteSize(std::uint64_t bytes) {
  if (bytes < 1000) return counted(bytes, "byte", "bytes");
  constexpr std::array units = {"kB", "MB", "GB", "TB", "PB", "EB"};
  double size = static_cast<double>(bytes) / 1000;
  std::size_t unit = 0;
  for (; size >= 999.5; ++unit) size /= 1000;
  return fmt::format("{:.{}f} {}", size, size < 99.95 ? 1 : 0, units.at(unit));
}

std::string durationText(double seconds) {
  const long long whole = std::llround(seconds);
  if (whole < 10 && seconds != std::floor(seconds)) return fmt::format("{:.1f} s", seconds);
  if (whole < 60) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
  return fmt::format("{} h {} min", whole / 3600, whole / 60 % 60);
}

}  // namespace morris
