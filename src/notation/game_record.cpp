#include "notation/game_record.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "notation/fen.h"

namespace morris {
namespace {

/// Reads `[Name "value"]` from the front of `text`, and leaves what follows.
std::optional<Tag> takeTag(std::string_view& text) {
  const std::size_t open = text.find('"');
  if (!text.starts_with('[') || open == std::string_view::npos) return std::nullopt;
  Tag tag{.name = std::string(trim(text.substr(1, open - 1)))};
  if (splitWords(tag.name).size() != 1 || tag.name.find_first_of("[]{}") != std::string::npos)
    return std::nullopt;
  for (std::size_t at = open + 1; at < text.size(); ++at) {
    // Programs do not all escape a quote, so only one before the bracket ends the value.
    if (text[at] == '"' && trim(text.substr(at + 1, 8)).starts_with(']')) {
      text = trim(text.substr(text.find(']', at) + 1));
      return tag;
    }
    const std::string_view pair = text.substr(at, 2);
    if (pair == "\\\"" || pair == "\\\\") ++at;
    tag.value += text[at];
  }
  return std::nullopt;
}

/// Whether the line is a heading such as "Club night, round 2". A line that may hold a move is not,
/// so that a slip of the pen gets an error and no move is dropped.
bool isTitle(std::string_view text) {
  const std::vector<std::string> words =
      splitWords(lowercase(text.substr(0, text.find_first_of("{(#"))));
  const auto isProse = [](const std::string& word) {
    return word.size() > 1 && word.find_first_of("0123456789") == std::string::npos;
  };
  const auto startsWithPoint = [](const std::string& word) {
    return Place::named(word.substr(0, word.find_first_not_of("0123456789", 1))).has_value();
  };
  if (words.empty() || text.starts_with('[') || std::ranges::any_of(words, startsWithPoint))
    return false;
  return (isProse(words[0]) ? 3 : 2) * std::ranges::count_if(words, isProse) > std::ssize(words);
}

bool opensWithMoveOne(std::string_view word) {
  return word.starts_with("1.") && !word.starts_with("1..");
}

/// Gathers the lines of one game.
class RecordBuilder {
 public:
  /// Returns what is left of the line for the next game, once this one has ended.
  std::optional<std::string_view> add(const TextLine& line) {
    line_ = line.number;
    std::string_view text = trim(line.text);
    std::string_view afterTag = text;
    if (const auto tag = takeTag(afterTag)) {
      if (hasMoves() || (afterGap_ && record_.tag(tag->name) != nullptr)) return text;
      takeTags(text);
    }
    afterGap_ = splitWords(text).empty() && line.text.find('[') == std::string::npos;
    if (afterGap_) {
      const bool ends =
          hasMoves() && record_.tags.empty() && !isNumbered_ && closer_ == 0 && depth_ == 0;
      return ends ? std::optional(std::string_view()) : std::nullopt;
    }
    if (closer_ == 0 && depth_ == 0 && (text.starts_with('%') || (!hasMoves() && isTitle(text))))
      return std::nullopt;
    return takeMoves(text);
  }

  std::optional<GameRecord> finish() {
    if (closer_ != 0) fail("a comment is not closed", openedAt_);
    if (depth_ > 0) fail("a variation is not closed", openedAt_);
    if (record_.line == 0) return std::nullopt;
    return std::move(record_);
  }

 private:
  bool hasMoves() const { return !record_.words.empty() || !record_.problem.empty(); }

  void fail(const std::string& problem, std::size_t line) {
    begin();
    if (!record_.problem.empty()) return;
    record_.problem = problem;
    record_.problemLine = line;
  }

  void begin() { record_.line = record_.line == 0 ? line_ : record_.line; }

  /// Returns false once the game is past its limits; the rest of it is read but not kept.
  bool hasRoomFor(std::size_t bytes) {
    begin();
    bytes_ += bytes;
    if (bytes_ <= maxRecordBytes && record_.words.size() + record_.tags.size() < maxRecordWords)
      return true;
    fail(fmt::format("the game is longer than the limit of {} words or {}", grouped(maxRecordWords),
                     byteSize(maxRecordBytes)),
         line_);
    return false;
  }

  void takeTags(std::string_view& text) {
    while (auto tag = takeTag(text)) {
      tag->line = line_;
      if (hasRoomFor(tag->name.size() + tag->value.size())) record_.tags.push_back(*tag);
    }
  }

  /// Passes over one character of a comment or variation. Returns false at a word of the game.
  bool skip(char letter) {
    if (closer_ != 0) {
      if (letter == closer_) closer_ = 0;
      return true;
    }
    if ((letter == '{' || letter == '(') && depth_ == 0) openedAt_ = line_;
    if (letter == '{') closer_ = '}';
    if (letter == '(') ++depth_;
    if (letter == ')' && depth_ > 0) {
      --depth_;
      return true;
    }
    return closer_ != 0 || depth_ > 0 || letter == ' ' || letter == '\t';
  }

  std::optional<std::string_view> takeMoves(std::string_view text) {
    while (!text.empty()) {
      // In PGN a semicolon starts a comment; in a plain list it may separate moves.
      const bool endsLine =
          text[0] == '#' || (text[0] == ';' && (!record_.tags.empty() || isTitle(text.substr(1))));
      if (closer_ == 0 && endsLine) break;
      if (skip(text[0]) || text[0] == ';') {
        text.remove_prefix(1);
        continue;
      }
      const std::string_view chunk = text.substr(0, text.find_first_of(" \t{(;$", 1));
      if (opensWithMoveOne(chunk) && hasMoves() && isNumbered_) return text;
      text.remove_prefix(chunk.size());
      if (isResult(chunk)) {
        record_.result = chunk;
        if (record_.line != 0) return text;
      } else if (!chunk.starts_with('$')) {
        takeWords(chunk);
      }
    }
    return std::nullopt;
  }

  void takeWords(std::string_view chunk) {
    for (std::string& word : splitWords(chunk)) {
      isNumbered_ = isNumbered_ || (word.find('.') != std::string::npos &&
                                    parseInteger(word.substr(0, word.find('.'))));
      if (!hasRoomFor(word.size())) return;
      record_.words.push_back(std::move(word));
      record_.wordLines.push_back(line_);
    }
  }

  GameRecord record_;
  std::size_t line_ = 0;
  std::size_t bytes_ = 0;
  std::size_t depth_ = 0;  ///< of variations
  char closer_ = 0;        ///< of the comment that is open
  std::size_t openedAt_ = 0;
  bool isNumbered_ = false;
  bool afterGap_ = false;
};

}  // namespace

const Tag* GameRecord::tag(std::string_view name) const {
  const auto found =
      std::ranges::find(tags, lowercase(name), [](const Tag& one) { return lowercase(one.name); });
  return found == tags.end() ? nullptr : &*found;
}

std::optional<GameRecord> RecordReader::next() {
  RecordBuilder builder;
  while (const auto line = lines_.next()) {
    if (const auto rest = builder.add(*line)) {
      if (!trim(*rest).empty())
        lines_.putBack({.text = std::string(*rest), .number = line->number});
      break;
    }
  }
  return builder.finish();
}

Situation replay(const Rules& rules, const GameRecord& record, const LineReader& source) {
  std::size_t line = record.problemLine;
  try {
    if (!record.problem.empty()) throw InputError(record.problem);
    const Tag* fen = record.tag("FEN");
    line = fen == nullptr ? record.line : fen->line;
    Situation situation =
        fen == nullptr ? Situation{.game = Game(rules)} : parseFen(rules, fen->value);
    for (const TypedMove& typed :
         readMoves(rules.board, record.words, pointStyleOf(record.words))) {
      line = record.wordLines[typed.word];
      situation.play(typed);
    }
    return situation;
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", source.place(line), error.what()));
  }
}

std::string tagText(std::string_view name, std::string_view value) {
  std::string escaped;
  for (const char letter : printable(value)) {
    if (letter == '"' || letter == '\\') escaped += '\\';
    escaped += letter;
  }
  return fmt::format("[{} \"{}\"]", printable(name), escaped);
}

}  // namespace morris
