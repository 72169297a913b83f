#include "web/routes/pasted.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "base/error.h"
#include "base/text.h"
#include "game/names.h"
#include "notation/fen.h"
#include "notation/given_position.h"
#include "notation/pgn_text.h"
#include "notation/playing.h"
#include "notation/record_reader.h"
#include "notation/rings.h"
#include "notation/stated_rules.h"

namespace morris {
namespace {

constexpr std::size_t mostGames = 200;
constexpr std::size_t mostLines = 200;
constexpr std::size_t mostPlies = 2000;
constexpr const char* source = "the text";

/// A game's own line and those of its variations, with what is written beside their moves. What
/// cannot be played becomes a comment, so that the page saves it again.
class Lines {
 public:
  Lines(const Replayed& played, const GameRecord& record)
      : first_(played.situation.first()), style_(pointStyleOf(record.words)) {
    add(played, record);
  }

  std::vector<std::vector<std::string>> all;
  Json notes = Json::array();
  std::vector<std::string> remarks;

 private:
  void add(const Replayed& played, const GameRecord& record) {
    const auto line = namesOf(first_.game.rules().board, writtenMoves(played.situation));
    if (line.size() > mostPlies) throw InputError("it has more than " + pliesText(mostPlies));
    const std::size_t index = all.size();
    all.push_back(line);
    const auto plyAfter = [&](std::size_t moves) {
      return std::min(played.firstPly + moves, line.size());
    };
    const auto note = [&](std::size_t moves, std::string_view kind, const std::string& text) {
      const std::string words = joined(splitAt(text, ""));
      notes.push_back({{"line", index}, {"ply", plyAfter(moves)}, {"kind", kind}, {"text", words}});
    };
    for (std::size_t move = 0; move < played.moves.size(); ++move) {
      for (const std::string& mark : played.moves[move].marks)
        note(move + 1, asideOf(mark).kind == Aside::Kind::glyph ? "mark" : "comment", mark);
    }
    const std::size_t read = played.fault ? played.fault->word : record.words.size();
    std::vector<std::string> unread = record.words;
    for (const Aside& aside : record.asides) {
      const std::size_t moves = played.movesBefore(aside);
      if (aside.wordsBefore > read) {
        unread[aside.wordsBefore - 1] += " " + aside.pgn();
      } else if (aside.kind == Aside::Kind::variation) {
        // It stands for the move before it.
        const std::size_t before = plyAfter(std::max<std::size_t>(moves, 1) - 1);
        if (!addVariation(aside, {line.begin(), line.begin() + before}))
          note(moves, "comment", "Not read: " + aside.text);
      } else if (aside.kind == Aside::Kind::glyph) {
        note(moves, "mark", aside.text);
      } else if (index > 0 && moves == 0) {
        note(1, "preface", aside.text);
      } else if (!isHeading(aside)) {
        note(moves, "comment", aside.text);
      }
    }
    unread.erase(unread.begin(), unread.begin() + read);
    if (played.fault) note(played.moves.size(), "comment", "Not read: " + joined(unread));
  }

  /// Returns whether it has a move that can be played.
  bool addVariation(const Aside& aside, const std::vector<std::string>& before) {
    if (++variations_ == mostLines)
      remarks.push_back(fmt::format("its lines after the first {} become comments", mostLines));
    if (variations_ >= mostLines) return false;
    std::istringstream text(aside.text.substr(1, aside.text.size() - 2));
    LineReader lines(text, source);
    RecordReader reader(lines);
    const auto record = reader.next();
    if (!record || !record->problem.empty() || reader.next()) return false;
    Replayed played = {.situation = first_, .firstPly = before.size()};
    playMoves(played.situation, joined(before));
    played.playOn(readMoves(first_.game.rules().board, record->words, style_), false);
    if (played.fault) remarks.push_back("a variation stops early: " + played.fault->message);
    if (played.moves.empty()) return false;
    add(played, *record);
    return true;
  }

  Situation first_;
  PointStyle style_;
  std::size_t variations_ = 0;
};

/// As PGN writes it, if the game is over on the board.
Json resultOnBoard(const Game& game) {
  const auto ending = game.ending();
  return ending ? Json(resultOf(finalValue(game.rules(), *ending), game.position().toMove))
                : Json();
}

Json recordJson(const GameRecord& record, const LineReader& lines, const Rules& used,
                const std::vector<const Rules*>& offered) {
  const Rules& rules = RulesCheck(used, offered).offeredFor(record);
  const auto other = RulesCheck(rules, offered).otherRulesIn(record);
  const Replayed played = replayLegalPart(rules, record, lines);
  const Situation first = played.situation.first();
  const Lines found(played, record);
  Json json = {{"rules", rules.label()},
               {"start", objectOf(startFields(played.situation))},
               {"to_move", colourName(first.shown().toMove)},
               {"fen", hasRings(rules.board) ? Json(fenOf(first)) : Json()},
               {"lines", found.all},
               {"notes", found.notes},
               {"result", resultOnBoard(played.situation.game)},
               {"tags", Json::object()},
               {"remarks", played.situation.remarks}};
  for (const std::string& remark : found.remarks) json["remarks"].push_back(remark);
  if (other) {
    json["remarks"].push_back(
        fmt::format("{}, and it is read as {}", other->statement, rules.title));
  }
  if (played.fault) json["error"] = played.fault->message;
  for (const Tag& tag : record.tags) json["tags"].emplace(tag.name, tag.value);
  if (const auto result = pgnResult(record.result)) json["tags"].emplace("Result", *result);
  return json;
}

}  // namespace

Json pastedJson(const std::string& text, const Rules& used,
                const std::vector<const Rules*>& offered) {
  std::istringstream stream(text);
  LineReader lines(stream, source);
  RecordReader reader(lines);
  Json games = Json::array();
  while (const auto record = reader.next()) {
    if (games.size() == mostGames)
      throw InputError(fmt::format("there are more than {} games; split the file", mostGames));
    try {
      games.push_back(recordJson(*record, lines, used, offered));
    } catch (const InputError& error) {
      games.push_back({{"error", error.what()}});
    }
  }
  if (games.empty()) throw InputError("there is no game or position in the text");
  return games;
}

}  // namespace morris
