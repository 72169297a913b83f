#include "notation/asides.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.h"
#include "notation/rings.h"

namespace morris {
namespace {

/// The sign at the front of `text` and its length, with East Asian brackets read as plain ones.
std::pair<char, std::size_t> firstSign(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, char>, 4> wide = {
      {{"（", '('}, {"）", ')'}, {"｛", '{'}, {"｝", '}'}}};
  for (const auto& [spelling, plain] : wide) {
    if (text.starts_with(spelling)) return {plain, spelling.size()};
  }
  return {text[0], 1};
}

}  // namespace

std::string Aside::pgn() const {
  if (kind != Kind::comment) return text;
  // PGN can hold a closing brace only after a semicolon, and there Sanmill loses the next move.
  std::string words = text;
  for (auto at = words.find("｝"); at != std::string::npos; at = words.find("｝", at))
    words.replace(at, std::string_view("｝").size(), "）");
  if (words.find('}') != std::string::npos) words = respelled(words, {{'{', "("}, {'}', ")"}});
  return "{" + words + "}";
}

bool AsideReader::startsAside(std::string_view text) {
  const char sign = firstSign(text).first;
  return sign == '{' || sign == '$' || (sign == '(' && !RingPlace::atStartOf(text));
}

std::optional<Aside> AsideReader::take(std::string_view& text, std::size_t line) {
  auto [sign, length] = firstSign(text);
  if (!isOpen()) {
    open_ = {.kind = sign == '(' ? Aside::Kind::variation : Aside::Kind::comment, .line = line};
    if (sign == '$') {
      length = std::min(text.find_first_not_of("0123456789", 1), text.size());
      open_.kind = Aside::Kind::glyph;
    }
  }
  const bool isBrace = sign == (inComment_ ? '}' : '{');
  if (open_.kind == Aside::Kind::glyph || (inComment_ && !isBrace)) {
    open_.text += text.substr(0, length);
  } else if (isBrace) {
    inComment_ = !inComment_;
    if (depth_ > 0) open_.text += sign;
  } else {
    if (sign == '(') ++depth_;
    if (sign == ')') --depth_;
    // Here a semicolon separates moves, and in PGN it would start a comment.
    open_.text += sign == ';' ? ',' : sign;
  }
  text.remove_prefix(length);
  return isOpen() ? std::nullopt : std::optional(std::exchange(open_, {}));
}

std::optional<Aside> AsideReader::takeComment(std::string_view words, std::size_t line) {
  Aside comment{.text = std::string(trim(words)), .line = line};
  if (!isOpen()) return comment;
  open_.text += comment.pgn();
  return std::nullopt;
}

void AsideReader::endLine() {
  if (isOpen()) open_.text += '\n';
}

}  // namespace morris
