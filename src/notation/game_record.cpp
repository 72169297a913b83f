#include "notation/game_record.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "notation/fen.h"
#include "notation/playing.h"
#include "notation/saved_game.h"

namespace morris {
namespace {

/// Sets `line` to that of the words which give the start.
Situation startOf(const Rules& rules, const GameRecord& record, std::size_t& line) {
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
  return {.game = Game(rules)};
}

}  // namespace

const Tag* GameRecord::tag(std::string_view name) const {
  const auto found =
      std::ranges::find(tags, lowercase(name), [](const Tag& one) { return lowercase(one.name); });
  return found == tags.end() ? nullptr : &*found;
}

std::size_t Replayed::movesBefore(const Aside& aside) const {
  return std::ranges::lower_bound(moves, aside.wordsBefore, {}, &TypedMove::word) - moves.begin();
}

Replayed replay(const Rules& rules, const GameRecord& record, const LineReader& source) {
  std::size_t line = record.problemLine;
  try {
    if (!record.problem.empty()) throw InputError(record.problem);
    line = record.line;
    Replayed replayed{.situation = startOf(rules, record, line),
                      .moves = readMoves(rules.board, record.words, pointStyleOf(record.words))};
    Situation& situation = replayed.situation;
    replayed.firstPly = situation.game.moves().size();
    replayed.begun = situation.owing;
    for (const Tag& tag : record.tags) {
      const Tag* first = record.tag(tag.name);
      if (first->value == tag.value) continue;
      situation.remarks.push_back(fmt::format("the tag {} is given again as {}; the first counts",
                                              quote(first->name), quote(tag.value)));
    }
    for (const TypedMove& typed : replayed.moves) {
      line = record.wordLines[typed.word];
      playMove(situation, typed, &typed == &replayed.moves.back());
    }
    return replayed;
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", source.place(line), error.what()));
  }
}

}  // namespace morris
