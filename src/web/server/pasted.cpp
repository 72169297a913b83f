#include "web/server/pasted.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "base/error.h"
#include "base/text.h"
#include "game/names.h"
#include "notation/given_position.h"
#include "notation/playing.h"
#include "notation/record_reader.h"
#include "notation/stated_rules.h"

namespace morris {
namespace {

constexpr std::size_t mostGames = 200;
constexpr std::size_t mostLines = 200;
constexpr std::size_t mostPlies = 2000;
constexpr const char* source = "the text";

/// A game's own line, and then those of its variations.
class Lines {
 public:
  Lines(const Replayed& played, const GameRecord& record)
      : first_(played.situation.first()), style_(pointStyleOf(record.words)) {
    add(played, record);
  }

  std::vector<std::vector<std::string>> all;
  std::set<std::string> remarks;

 private:
  void add(const Replayed& played, const GameRecord& record) {
    const auto line = namesOf(first_.game.rules().board, writtenMoves(played.situation));
    if (line.size() > mostPlies) throw InputError("it has more than " + pliesText(mostPlies));
    all.push_back(line);
    for (const Aside& aside : record.asides) {
      if (aside.kind == Aside::Kind::variation) {
        // It stands for the move before it.
        const std::size_t before = std::max<std::size_t>(played.movesBefore(aside), 1) - 1;
        addVariation(
            aside, {line.begin(), line.begin() + std::min(played.firstPly + before, line.size())});
      } else if (!isHeading(aside)) {
        remarks.emplace("its comments and marks are not shown, and are not saved from here");
      }
    }
  }

  void addVariation(const Aside& aside, const std::vector<std::string>& before) {
    if (++variations_ >= mostLines) {
      remarks.insert(fmt::format("only its first {} lines are shown", mostLines));
      return;
    }
    std::istringstream text(aside.text.substr(1, aside.text.size() - 2));
    LineReader lines(text, source);
    const auto record = RecordReader(lines).next();
    if (!record) return;
    try {
      Replayed played = {.situation = first_,
                         .firstPly = before.size(),
                         .moves = readMoves(first_.game.rules().board, record->words, style_)};
      playMoves(played.situation, joined(before));
      for (const TypedMove& typed : played.moves) playMove(played.situation, typed, false);
      add(played, *record);
    } catch (const InputError& error) {
      remarks.insert(
          fmt::format("the variation on line {} is left out: {}", aside.line, error.what()));
    }
  }

  Situation first_;
  PointStyle style_;
  std::size_t variations_ = 0;
};

Json recordJson(const GameRecord& record, const LineReader& lines, const Rules& used,
                const std::vector<const Rules*>& offered) {
  const Rules& rules = RulesCheck(used, offered).offeredFor(record);
  const auto other = RulesCheck(rules, offered).otherRulesIn(record);
  const std::string misfit =
      other ? fmt::format("{}, and it is read as {}", other->statement, rules.title) : "";
  const Replayed played = [&] {
    try {
      return replay(rules, record, lines);
    } catch (const InputError& error) {
      throw InputError(misfit.empty() ? error.what() : misfit + ": " + error.what());
    }
  }();
  const Lines found(played, record);
  std::vector<std::string> remarks = played.situation.remarks;
  remarks.insert(remarks.end(), found.remarks.begin(), found.remarks.end());
  if (!misfit.empty()) remarks.push_back(misfit);
  Json json = {{"rules", rules.label()},
               {"start", objectOf(startFields(played.situation))},
               {"lines", found.all},
               {"tags", Json::object()},
               {"remarks", remarks}};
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
