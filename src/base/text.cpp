#include "base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>

namespace morris {
namespace {

constexpr std::array<std::string_view, 5> spaces = {" ", "\t", "\r", "\n", "\u00a0"};

std::size_t leadingSpace(std::string_view text) {
  for (const std::string_view space : spaces) {
    if (text.starts_with(space)) return space.size();
  }
  return 0;
}

std::size_t trailingSpace(std::string_view text) {
  for (const std::string_view space : spaces) {
    if (text.ends_with(space)) return space.size();
  }
  return 0;
}

std::size_t editDistance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string lowercase(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return result;
}

std::string_view trim(std::string_view text) {
  while (const std::size_t length = leadingSpace(text)) text.remove_prefix(length);
  while (const std::size_t length = trailingSpace(text)) text.remove_suffix(length);
  return text;
}

std::vector<std::string> splitWords(std::string_view text) {
  std::vector<std::string> words(1);
  while (!text.empty()) {
    const std::size_t separator = text[0] == ',' || text[0] == ';' ? 1 : leadingSpace(text);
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

std::string printable(std::string_view text) {
  std::string result;
  for (const char letter : text) {
    const auto code = static_cast<unsigned char>(letter);
    if (code < 0x20 || code == 0x7f) {
      result += fmt::format("\\x{:02x}", code);
    } else {
      result += letter;
    }
  }
  return result;
}

std::string quote(std::string_view text) {
  std::size_t length = std::min<std::size_t>(text.size(), 60);
  const auto continuesCharacter = [&] { return (text[length] & 0xc0) == 0x80; };
  while (length > 0 && length < text.size() && continuesCharacter()) --length;
  return fmt::format("'{}{}'", printable(text.substr(0, length)),
                     length < text.size() ? "..." : "");
}

std::string nearest(std::string_view word, const std::vector<std::string>& candidates) {
  const std::string_view start = word.substr(0, 64);
  return *std::ranges::min_element(candidates, {}, [&](const std::string& candidate) {
    // A word that is part of a candidate ("limit") is nearer than any misspelling.
    const bool isPart = start.size() > 2 && candidate.find(start) != std::string::npos;
    return std::pair(!isPart, editDistance(start, candidate));
  });
}

std::string listed(const std::vector<std::string>& items, std::string_view conjunction) {
  std::string result;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) result += i + 1 == items.size() ? fmt::format(" {} ", conjunction) : ", ";
    result += items[i];
  }
  return result;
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

}  // namespace morris
