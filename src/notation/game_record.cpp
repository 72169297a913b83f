#include "notation/game_record.h"

#include <fmt/format.h>

#include <map>

#include "base/error.h"
#include "notation/fen.h"
#include "notation/playing.h"
#include "notation/saved_game.h"

namespace morris {
namespace {

bool passesThrough(const Situation& played, const Situation& position) {
  // The move before a FEN that owes a capture is only guessed, so there is nothing to compare.
  if (position.guess && position.game.moves().empty()) return true;
  return played.game.timesSeen(position.game.position()) > 0;
}

/// How many of the moves are legal from this start, and whether those pass through `position`.
std::pair<int, bool> fitOf(Situation start, std::span<const TypedMove> moves,
                           const Situation& position) {
  int legal = 0;
  try {
    for (; legal < std::ssize(moves); ++legal) playMove(start, moves[legal], false);
  } catch (const InputError&) {
    return {legal, passesThrough(start, position)};
  }
  return {legal, passesThrough(start, position)};
}

/// Sets `line` to that of the words which give the start.
Situation startOf(const Rules& rules, const GameRecord& record, std::span<const TypedMove> moves,
                  std::size_t& line) {
  if (const Tag* fen = record.tag("FEN")) {
    line = fen->line;
    return parseFen(rules, fen->value);
  }
  for (const Aside& aside : record.asides) {
    const auto command = PlayCommand::inHeading(aside);
    if (!command || !command->start.hasStart()) continue;
    line = aside.line;
    return command->start.situation(rules);
  }
  if (!record.position) return startFor(rules, moves);
  line = record.position->line;
  Situation own = FenText(record.position->value).start(rules);
  if (moves.empty() || record.wordLines.front() == line) return own;
  // Sanmill sends its engine the position after the last capture, and lists the whole game.
  const Situation reached = parseFen(rules, record.position->value);
  Situation whole = {.game = Game(rules)};
  return fitOf(whole, moves, reached) >= fitOf(own, moves, reached) ? whole : own;
}

bool isFromPlayOk(const GameRecord& record) {
  const Tag* site = record.tag("Site");
  return record.tag("GameType") != nullptr ||
         (site != nullptr && lettersOf(site->value).find("playok") != std::string::npos);
}

void remarkOnRepeatedTags(const GameRecord& record, std::vector<std::string>& remarks) {
  std::map<std::string, const Tag*> firsts;
  for (const Tag& tag : record.tags) {
    const Tag* first = firsts.try_emplace(lowercase(tag.name), &tag).first->second;
    if (first->value == tag.value) continue;
    remarks.push_back(fmt::format("the tag {} is given again as {}; the first counts",
                                  quote(first->name), quote(tag.value)));
  }
}

}  // namespace

const Tag* GameRecord::tag(std::string_view name) const {
  const auto found = findTag(tags, name);
  return found == tags.end() ? nullptr : &*found;
}

std::size_t Replayed::movesBefore(const Aside& aside) const {
  return std::ranges::lower_bound(moves, aside.wordsBefore, {}, &TypedMove::word) - moves.begin();
}

void Replayed::playOn(std::span<const TypedMove> more, bool mayOwe) {
  for (std::size_t index = 0; index < more.size() && !fault; ++index) {
    TypedMove typed = more[index];
    const std::size_t plies = situation.game.moves().size();
    const bool passes = impliesPass(situation.game, typed);
    typed.number = situation.moveNumber(plies + (passes ? 1 : 0));
    try {
      checkNumber(situation, typed);
      playMove(situation, typed, mayOwe && index + 1 == more.size());
    } catch (const InputError& error) {
      fault = {.word = typed.word, .message = error.what()};
    }
    if (passes && situation.game.moves().size() > plies) moves.push_back({.word = typed.word});
    if (!fault) moves.push_back(std::move(typed));
  }
}

Replayed replayLegalPart(const Rules& rules, const GameRecord& record, const LineReader& source) {
  std::size_t line = record.problemLine;
  try {
    if (!record.problem.empty()) throw InputError(record.problem);
    line = record.line;
    const PointStyle style = pointStyleOf(record.words);
    const std::vector<TypedMove> moves = readMoves(rules.board, record.words, style);
    Replayed replayed{.situation = startOf(rules, record, moves, line)};
    Situation& situation = replayed.situation;
    replayed.firstPly = situation.game.moves().size();
    replayed.first = situation.turn();
    remarkOnRepeatedTags(record, situation.remarks);
    if (style == PointStyle::numbers && !isFromPlayOk(record))
      situation.remarks.push_back(numberingRemark(rules.board));
    replayed.playOn(moves, true);
    line = record.position ? record.position->line : line;
    if (record.position && !replayed.fault &&
        !passesThrough(situation, parseFen(rules, record.position->value))) {
      situation.remarks.push_back(
          fmt::format("the moves never reach the position on line {}, which is passed over", line));
    }
    return replayed;
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", source.place(line), error.what()));
  }
}

Replayed replay(const Rules& rules, const GameRecord& record, const LineReader& source) {
  Replayed replayed = replayLegalPart(rules, record, source);
  if (const auto& fault = replayed.fault)
    throw InputError(
        fmt::format("{}: {}", source.place(record.wordLines[fault->word]), fault->message));
  return replayed;
}

}  // namespace morris
