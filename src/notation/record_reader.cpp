#include "notation/record_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "base/text.h"
#include "notation/fen.h"
#include "notation/rings.h"
#include "notation/sanmill_settings.h"

namespace morris {
namespace {

/// Reads `[Name "value"]` from the front of `text`, and leaves what follows.
std::optional<Tag> takeTag(std::string_view& text) {
  const std::size_t open = text.starts_with('[') ? text.find('"') : std::string_view::npos;
  if (open == std::string_view::npos) return std::nullopt;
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
  // This is asked again for each game or semicolon on a line, so it looks only so far.
  text = text.substr(0, 500);
  const std::size_t aside = std::min({text.find_first_of("{(#"), text.find("（"), text.find("｛")});
  const std::vector<std::string> words = splitWords(lowercase(text.substr(0, aside)));
  const auto isProse = [](const std::string& word) {
    return word.size() > 1 && word != "pass" &&
           word.find_first_of("0123456789") == std::string::npos;
  };
  const auto startsWithPoint = [](const std::string& word) {
    return Place::named(word.substr(0, word.find_first_not_of("0123456789", 1))).has_value();
  };
  if (words.empty() || text.starts_with('[') || std::ranges::any_of(words, startsWithPoint))
    return false;
  return (isProse(words[0]) ? 3 : 2) * std::ranges::count_if(words, isProse) > std::ssize(words);
}

/// A spreadsheet leaves its separators in an empty row.
bool isBlank(std::string_view line) {
  for (line = trim(line); line.starts_with(',') || line.starts_with(';');)
    line = trim(line.substr(1));
  return line.empty();
}

bool opensWithMoveOne(std::string_view word) {
  return word.starts_with("1.") && !word.starts_with("1..");
}

bool opensWithBlacksFirst(std::string_view word) {
  return word.starts_with("1..") || word.starts_with("1…");
}

/// The front of `text` up to a space or an aside.
std::string_view firstChunk(std::string_view text) {
  std::size_t end = 0;
  while (end < text.size()) {
    const std::string_view rest = text.substr(end);
    if (std::string_view(" \t;#").find(rest[0]) != std::string_view::npos ||
        AsideReader::startsAside(rest)) {
      break;
    }
    const auto place = RingPlace::atStartOf(rest);
    end += place ? place->text.size() : 1;
  }
  return text.substr(0, end);
}

/// Gathers the lines of one game.
class RecordBuilder {
 public:
  /// Returns what is left of the line for the next game, once this one has ended.
  std::optional<std::string_view> add(std::string_view line, std::size_t number, bool isCut) {
    line_ = number;
    if (isCut) return addCutLine(line);
    std::string_view text = trim(line);
    std::string_view afterTag = text;
    if (const auto tag = takeTag(afterTag)) {
      if (hasMoves_ || asides_.isOpen() || (afterGap_ && record_.tag(tag->name) != nullptr)) {
        return text;
      }
      takeTags(text);
    }
    bytes_ += line.size();
    if (!hasRoom()) asides_ = {};
    afterGap_ = isBlank(line);
    if (asides_.isInComment()) return takeMoves(line);
    if (asides_.isOpen()) return takeMoves(text);
    if (afterGap_) {
      const bool ends = hasMoves_ && record_.tags.empty() && !isNumbered_;
      return ends ? std::optional(std::string_view()) : std::nullopt;
    }
    if (looksLikeFen(text)) return addPosition(text);
    if (const auto setting = SanmillSetting::in(text)) return addSetting(*setting, text);
    if (!text.starts_with('%') && (hasMoves_ || !isTitle(text))) return takeMoves(text);
    keep(asides_.takeComment(text.substr(text.starts_with('%') ? 1 : 0), line_));
    return std::nullopt;
  }

  /// With line 0 if there was no game, though there may have been comments.
  GameRecord finish() {
    if (asides_.isOpen()) {
      fail(asides_.isInComment() ? "a comment is not closed" : "a variation is not closed",
           asides_.open().line);
    }
    if (record_.position && !hasMoves_) {
      line_ = record_.position->line;
      takeWords(FenText(record_.position->value).moves);
    }
    return std::move(record_);
  }

 private:
  std::optional<std::string_view> addPosition(std::string_view text) {
    if (hasMoves_ || record_.position) return text;
    begin();
    record_.position = Tag{.value = std::string(text.substr(0, text.find('#'))), .line = line_};
    keep(asides_.takeComment(text, line_));
    return std::nullopt;
  }

  /// Settings head a game, so one that comes after moves, or comes again, heads the next.
  std::optional<std::string_view> addSetting(const SanmillSetting& setting, std::string_view text) {
    const bool isRepeated = setting.isKnown() && !settings_.insert(setting.key()).second;
    if (hasMoves_ ? setting.isKnown() : isRepeated && record_.position) return text;
    keep(asides_.takeComment(text, line_));
    return std::nullopt;
  }

  /// Only its start tells which game it spoils.
  std::optional<std::string_view> addCutLine(std::string_view text) {
    const bool isTag = trim(text).starts_with('[');
    const bool isFirstMove = opensWithMoveOne(trim(text));
    if (hasMoves_ && (isTag || (isFirstMove && isNumbered_))) return text;
    fail(cutLineProblem(), line_);
    asides_ = {};
    hasMoves_ = hasMoves_ || !isTag;
    isNumbered_ = isNumbered_ || isFirstMove;
    return std::nullopt;
  }

  void fail(const std::string& problem, std::size_t line) {
    begin();
    if (!record_.problem.empty()) return;
    record_.problem = problem;
    record_.problemLine = line;
  }

  void begin() { record_.line = record_.line == 0 ? line_ : record_.line; }

  /// Returns false once the game is past its limits; the rest of it is read but not kept.
  bool hasRoom() {
    if (bytes_ <= maxRecordBytes && record_.tags.size() < maxRecordTags &&
        std::max(record_.words.size(), record_.asides.size()) < maxRecordWords) {
      return true;
    }
    fail(fmt::format("the game is longer than the limit of {} words, {} tags or {}",
                     grouped(maxRecordWords), grouped(maxRecordTags), byteSize(maxRecordBytes)),
         line_);
    return false;
  }

  void takeTags(std::string_view& text) {
    while (auto tag = takeTag(text)) {
      begin();
      tag->line = line_;
      if (hasRoom()) record_.tags.push_back(*tag);
    }
  }

  void keep(std::optional<Aside> aside) {
    if (!aside || trim(aside->text).empty() || !hasRoom()) return;
    aside->wordsBefore = record_.words.size();
    record_.asides.push_back(std::move(*aside));
  }

  /// In PGN a semicolon starts a comment; in a plain list it may separate moves.
  bool startsLineComment(std::string_view text) const {
    if (asides_.isInComment()) return false;
    return text[0] == '#' || (text[0] == ';' && (!record_.tags.empty() || isTitle(text.substr(1))));
  }

  /// Asides after the result, on its line, still belong to the game.
  std::optional<std::string_view> takeMoves(std::string_view text) {
    while (!text.empty()) {
      if (startsLineComment(text)) {
        keep(asides_.takeComment(text.substr(1), line_));
        break;
      }
      if (asides_.isOpen() || AsideReader::startsAside(text)) {
        keep(asides_.take(text, line_));
        continue;
      }
      const std::string_view chunk = firstChunk(text);
      const bool startsGame = (opensWithMoveOne(chunk) && hasMoves_ && isNumbered_) ||
                              (opensWithBlacksFirst(chunk) && isPastMoveOne_);
      if (startsGame || (!chunk.empty() && !record_.result.empty())) return text;
      text.remove_prefix(std::max<std::size_t>(chunk.size(), 1));
      takeChunk(chunk);
    }
    asides_.endLine();
    if (record_.result.empty() || asides_.isOpen()) return std::nullopt;
    return std::string_view();
  }

  void takeChunk(std::string_view chunk) {
    if (pgnResult(chunk)) {
      if (record_.line == 0) keep(asides_.takeComment(chunk, line_));
      if (record_.line != 0) record_.result = chunk;
      return;
    }
    takeWords(chunk);
  }

  void takeWords(std::string_view text) {
    for (std::string& word : moveWords(text)) {
      begin();
      hasMoves_ = true;
      const std::size_t dot = word.find('.');
      const auto number = parseInteger(dot == std::string::npos ? "" : word.substr(0, dot));
      isNumbered_ = isNumbered_ || number;
      isPastMoveOne_ = isPastMoveOne_ || number > 1;
      if (!hasRoom()) return;
      record_.words.push_back(std::move(word));
      record_.wordLines.push_back(line_);
    }
  }

  GameRecord record_;
  AsideReader asides_;
  std::size_t line_ = 0;
  std::size_t bytes_ = 0;
  bool hasMoves_ = false;
  bool isNumbered_ = false;
  bool isPastMoveOne_ = false;
  bool afterGap_ = false;
  std::set<std::string> settings_;
};

}  // namespace

GameRecord RecordReader::read() {
  RecordBuilder builder;
  for (;;) {
    if (rest_.empty()) {
      auto next = lines_.next();
      if (!next) break;
      line_ = std::move(*next);
      rest_ = line_.text;
    }
    const auto left = builder.add(std::exchange(rest_, {}), line_.number, line_.isCut);
    if (!left) continue;
    rest_ = trim(*left);
    break;
  }
  return builder.finish();
}

std::optional<GameRecord> RecordReader::next() {
  if (ahead_.line == 0) return std::nullopt;
  GameRecord record = std::exchange(ahead_, read());
  if (ahead_.line != 0) return record;
  for (Aside& aside : ahead_.asides) {
    aside.wordsBefore = record.words.size();
    record.asides.push_back(std::move(aside));
  }
  return record;
}

}  // namespace morris
