#include "notation/pgn_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "base/text.h"

namespace morris {
namespace {

constexpr std::size_t longestLine = 79;

std::string tagLine(std::string_view name, std::string_view value) {
  const std::string escaped = respelled(printable(value), {{'"', R"(\")"}, {'\\', R"(\\)"}});
  return fmt::format("[{} \"{}\"]\n", printable(name), escaped);
}

/// The last space that leaves a line short enough, or else the first. No line may start with a sign
/// that readers take for a tag or a comment, even between braces.
std::size_t breakIn(std::string_view line) {
  std::size_t found = std::string_view::npos;
  for (std::size_t at = 2; at + 1 < line.size() && line.size() > longestLine; ++at) {
    if (at > longestLine && found != std::string_view::npos) break;
    if (line[at] == ' ' && std::string_view(" [%;").find(line[at + 1]) == std::string_view::npos) {
      found = at;
    }
  }
  return found;
}

}  // namespace

std::string tagsText(const std::vector<Tag>& tags) {
  std::vector<Tag> left = tags;
  std::string text;
  for (const std::string name : {"Event", "Site", "Date", "Round", "White", "Black", "Result"}) {
    const auto found = findTag(left, name);
    if (found == left.end()) {
      text += tagLine(name, name == "Date" ? "????.??.??" : "?");
    } else {
      text += tagLine(name, found->value);
      left.erase(found);
    }
  }
  for (const Tag& tag : left) text += tagLine(tag.name, tag.value);
  return text;
}

std::string pgnLines(std::string_view text) {
  std::string result;
  std::istringstream lines(printable(text, "\n\t"));
  for (std::string whole; std::getline(lines, whole);) {
    std::string_view rest = whole;
    while (!rest.empty()) {
      const std::size_t end = breakIn(rest);
      const std::string_view line = rest.substr(0, end);
      result += fmt::format("{}\n", line.substr(0, line.find_last_not_of(" \t") + 1));
      rest.remove_prefix(end == std::string_view::npos ? rest.size() : end + 1);
    }
    if (whole.empty()) result += '\n';
  }
  return result;
}

std::string_view resultOf(Worth value, Colour toMove) {
  if (value.isDraw()) return "1/2-1/2";
  return value.isWin() == (toMove == Colour::white) ? "1-0" : "0-1";
}

Aside asideOf(const std::string& mark) {
  constexpr std::array<std::string_view, 6> marks = {"!", "?", "!!", "??", "!?", "?!"};
  const auto* found = foundIn(marks, mark);
  if (found == nullptr) return {.text = mark};
  return {.kind = Aside::Kind::glyph, .text = fmt::format("${}", found - marks.data() + 1)};
}

}  // namespace morris
