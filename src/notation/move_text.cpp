#include "notation/move_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/error.h"
#include "base/text.h"
#include "notation/rings.h"

namespace morris {
namespace {

/// For a name that is not on the board, if it is one that the sport of Morabaraba gives a point.
std::string remarkOnSport(const Board& board, std::string_view name) {
  const bool isSports = name.size() == 2 &&
                        std::string_view("ear").find(name[0]) != std::string::npos &&
                        name[1] >= '1' && name[1] <= '8';
  if (!isSports || !hasRings(board) || !hasDiagonals(board)) return "";
  return "; the sport's names E1 to E8, A1 to A8 and R1 to R8 are not read, so use a1 to g7";
}

constexpr std::string_view digits = "0123456789";

bool isLetter(char letter) { return letter >= 'a' && letter <= 'z'; }

/// Lower case, with `-` for every dash or arrow and `:` for the signs of a capture other than `x`.
std::string plainSigns(std::string_view word) {
  using Spelling = std::pair<std::string_view, std::string_view>;
  constexpr auto signs = std::to_array<Spelling>({{"–", "-"},
                                                  {"—", "-"},
                                                  {"−", "-"},
                                                  {"‐", "-"},
                                                  {"‑", "-"},
                                                  {"→", "-"},
                                                  {"->", "-"},
                                                  {"×", ":"},
                                                  {"-/x", ":"},
                                                  {"/x", ":"},
                                                  {"…", "..."},
                                                  {"\ufeff", ""},
                                                  {"\"", ""}});
  const std::string lower = lowercase(word);
  word = lower;
  std::string text;
  while (!word.empty()) {
    const auto* sign =
        foundIn(signs, true, [&](auto& pair) { return word.starts_with(pair.first); });
    text += sign == nullptr ? word.substr(0, 1) : sign->second;
    word.remove_prefix(sign == nullptr ? 1 : sign->first.size());
  }
  return text;
}

/// Writes each `(ring,place)` as a name, and a dash before it, though not an arrow, as a capture.
std::string withRingsNamed(const Board& board, std::string_view word) {
  std::string text;
  while (!word.empty()) {
    const auto place = RingPlace::atStartOf(word);
    if (!place || !place->name || !hasRings(board)) {
      text += word[0];
      word.remove_prefix(1);
      continue;
    }
    if (text.ends_with('-')) text.back() = ':';
    text += *place->name;
    word.remove_prefix(place->text.size());
  }
  return text;
}

struct BareMove {
  std::string text;  ///< without its move number and marks; nothing of a result
  std::vector<std::string> marks;
  std::optional<Colour> numberedFor;
};

// Sanmill marks a move and its capture separately, so a mark may stand anywhere in a word.
BareMove bareMove(std::string_view word) {
  BareMove bare;
  if (pgnResult(word)) return bare;
  const std::string plain = plainSigns(word);
  for (std::size_t at = 0, end = 0; at < plain.size(); at = end) {
    end = plain[at] == '$' ? plain.find_first_not_of(digits, at + 1)
                           : plain.find_first_not_of("!?+", at);
    if (end == at) {
      bare.text += plain[end++];
    } else {
      bare.marks.push_back(plain.substr(at, end - at));
    }
  }
  std::string& text = bare.text;
  const std::size_t afterNumber = text.find_first_not_of(digits);
  if (afterNumber != std::string::npos && (text[afterNumber] == '.' || text[afterNumber] == ')')) {
    if (afterNumber > 0) bare.numberedFor = Colour::white;
    if (text.compare(afterNumber, 2, "..") == 0) bare.numberedFor = Colour::black;
    text.erase(0, text.find_first_not_of(".)", afterNumber));
  }
  text.erase(text.find_last_not_of('.') + 1);
  return bare;
}

std::vector<Point> inReadingOrder(const Board& board) {
  std::vector<Point> points = mapped(PointsOf(board.points()), std::identity());
  std::ranges::sort(points, {},
                    [&](Point point) { return std::pair(-board.place(point).row, point); });
  return points;
}

/// Reads points and signs from the front of a word.
class WordReader {
 public:
  WordReader(const Board& board, PointStyle style, std::string_view text)
      : board_(board), style_(style), text_(text) {}

  bool atEnd() const { return text_.empty(); }

  bool takeDash() { return take(text_.starts_with('-')); }

  /// `x2` is a point's name on a board that has such a column.
  bool takeCaptureSign() {
    const bool namesPoint = style_ == PointStyle::names && text_.size() > 1 && isDigit(text_[1]);
    return take(text_.starts_with(':') || (text_.starts_with('x') && !namesPoint));
  }

  /// Throws InputError.
  Point takePoint() {
    const std::size_t letters = style_ == PointStyle::names ? 1 : 0;
    const std::string_view name = text_.substr(0, text_.find_first_not_of(digits, letters));
    if (name.size() <= letters || (letters > 0 && !isLetter(name[0]))) {
      throw InputError("it is not written as a move, such as a1, a1-b2 or a1-b2xc3");
    }
    text_.remove_prefix(name.size());
    const auto point = letters > 0 ? board_.find(name) : numbered(name);
    if (point) return *point;
    throw InputError(
        fmt::format("the board has no point {}{}", quote(name),
                    letters > 0 ? remarkOnSport(board_, name) : "; " + numberingRemark(board_)));
  }

 private:
  bool take(bool isThere) {
    if (isThere) text_.remove_prefix(1);
    return isThere;
  }

  std::optional<Point> numbered(std::string_view name) const {
    const auto number = parseInteger(name);
    if (!number || *number < 1 || *number > board_.size()) return std::nullopt;
    return inReadingOrder(board_)[*number - 1];
  }

  const Board& board_;
  PointStyle style_;
  std::string_view text_;
};

Move parseBareMove(const Board& board, PointStyle style, std::string_view text) {
  Move move = Move::pass();
  if (text == "pass") return move;
  WordReader reader(board, style, text);
  bool captures = reader.takeCaptureSign();
  if (!captures) {
    move.to = reader.takePoint();
    captures = reader.takeCaptureSign();
  }
  if (!captures && !reader.atEnd()) {
    reader.takeDash();
    move = Move::step(move.to, reader.takePoint());
    captures = reader.takeCaptureSign();
  }
  if (captures) move.taken = reader.takePoint();
  if (captures && reader.takeCaptureSign()) move.alsoTaken = reader.takePoint();
  if (reader.takeCaptureSign()) throw InputError("no move takes more than two men");
  if (!reader.atEnd()) throw InputError("it is more than one move; put spaces between moves");
  return move;
}

/// Whether a space fell inside a move: before or after a dash or the sign of a capture.
bool continues(const Board& board, const std::string& before, const std::string& word,
               PointStyle style) {
  const bool startsCapture = WordReader(board, style, word).takeCaptureSign();
  return word.starts_with('-') || startsCapture || before.ends_with('-') || before.ends_with(':') ||
         before.ends_with('x');
}

}  // namespace

PointSet parsePoints(const Board& board, std::string_view text) {
  PointSet set = 0;
  for (const std::string& word : splitWords(plainSigns(text))) {
    if (word == "-" || word == "none") continue;
    // Names may run together, as in a1b2.
    for (std::size_t start = 0, end = 0; start < word.size(); start = end) {
      end = word.find_first_not_of(digits, start + 1);
      const std::string name = word.substr(start, end - start);
      const auto point = board.find(name);
      if (!point) {
        throw InputError(fmt::format("the board has no point {}{}",
                                     quote(Place::named(name) ? name : word),
                                     remarkOnSport(board, name)));
      }
      if (contains(set, *point)) throw InputError(fmt::format("two men stand on {}", name));
      set |= only(*point);
    }
  }
  return set;
}

std::optional<std::string> pgnResult(std::string_view word) {
  std::string text = plainSigns(word);
  if (text == "1-0" || text == "0-1") return text;
  if (text == "1/2-1/2" || text == "½-½" || text == "0.5-0.5") return "1/2-1/2";
  if (text == "*" || text == "0-0") return "*";
  return std::nullopt;
}

PointStyle pointStyleOf(std::span<const std::string> words) {
  bool hasNumber = false;
  for (const std::string& word : words) {
    const std::string text = bareMove(word).text;
    const auto isName = [](char first, char second) {
      return isLetter(first) && first != 'x' && isDigit(second);
    };
    if (std::ranges::adjacent_find(text, isName) != text.end() ||
        text.find('(') != std::string::npos) {
      return PointStyle::names;
    }
    hasNumber = hasNumber || (!text.empty() && isDigit(text[0]));
  }
  return hasNumber ? PointStyle::numbers : PointStyle::names;
}

std::string numberingRemark(const Board& board) {
  const std::vector<Point> points = inReadingOrder(board);
  return fmt::format(
      "numbers are taken for points as PlayOK counts them, in reading order from 1 ({}) to {} ({})",
      board.name(points.front()), points.size(), board.name(points.back()));
}

std::vector<TypedMove> readMoves(const Board& board, std::span<const std::string> words,
                                 PointStyle style) {
  std::vector<TypedMove> moves;
  std::vector<std::string> bare;
  std::optional<Colour> turn;
  for (std::size_t index = 0; index < words.size(); ++index) {
    const auto [text, marks, numberedFor] = bareMove(withRingsNamed(board, words[index]));
    if (numberedFor) turn = numberedFor;
    const bool isMoveNumber = style == PointStyle::names && parseInteger(text) && isDigit(text[0]);
    const bool namesMove = !text.empty() && !isMoveNumber;
    if (namesMove && !moves.empty() && continues(board, bare.back(), text, style)) {
      bare.back() += text;
      moves.back().text += " " + words[index];
    } else if (namesMove) {
      bare.push_back(text);
      moves.push_back({.text = words[index], .word = index, .numberedFor = turn});
    }
    if (namesMove) turn.reset();
    if (!moves.empty()) std::ranges::copy(marks, std::back_inserter(moves.back().marks));
  }
  for (std::size_t index = 0; index < moves.size(); ++index) {
    try {
      moves[index].move = parseBareMove(board, style, bare[index]);
    } catch (const InputError& error) {
      moves[index].problem = error.what();
      moves.resize(index + 1);  // nothing after it can be played
    }
  }
  return moves;
}

std::vector<std::string> moveWords(std::string_view text) {
  std::string kept;
  bool inComment = false;
  for (const char letter : text) {
    inComment = letter == '#' || (inComment && letter != '\n' && letter != '\r');
    if (!inComment) kept += letter;
  }
  std::vector<std::string> words;
  for (std::string& word : splitWords(kept)) {
    // The comma of (ring,place) separates nothing.
    const std::size_t open = words.empty() ? std::string::npos : words.back().rfind('(');
    if (open != std::string::npos && words.back().find(')', open) == std::string::npos &&
        RingPlace::atStartOf(words.back().substr(open) + "," + word)) {
      words.back() += "," + word;
    } else {
      words.push_back(std::move(word));
    }
  }
  return words;
}

std::vector<TypedMove> readMoves(const Board& board, std::string_view text) {
  const std::vector<std::string> words = moveWords(text);
  return readMoves(board, words, pointStyleOf(words));
}

Move parseMove(const Board& board, std::string_view text) {
  const std::vector<TypedMove> moves = readMoves(board, moveWords(text), PointStyle::names);
  if (moves.size() == 1 && moves[0].problem.empty() &&
      (moves[0].move.to != noPoint || moves[0].move.isPass()))
    return moves[0].move;
  throw InputError(fmt::format(
      "{} is not one move{}", quote(text),
      moves.empty() || moves.back().problem.empty() ? "" : ": " + moves.back().problem));
}

Ban parseBan(const Board& board, std::string_view text) {
  const std::string word = lowercase(trim(plainSigns(text)));
  if (word.empty() || word == "-" || word == "none") return {};
  const Move move = parseMove(board, text);
  if (move.isStep() && !move.isCapture()) return {move.from, move.to};
  throw InputError(
      fmt::format("a side is barred from a step, such as b4-a4, not from {}", quote(text)));
}

}  // namespace morris
