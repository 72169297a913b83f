#include "notation/game_record.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "notation/fen.h"
#include "notation/playing.h"

namespace morris {

const Tag* GameRecord::tag(std::string_view name) const {
  const auto found =
      std::ranges::find(tags, lowercase(name), [](const Tag& one) { return lowercase(one.name); });
  return found == tags.end() ? nullptr : &*found;
}

Replayed replay(const Rules& rules, const GameRecord& record, const LineReader& source) {
  std::size_t line = record.problemLine;
  try {
    if (!record.problem.empty()) throw InputError(record.problem);
    const Tag* fen = record.tag("FEN");
    line = fen == nullptr ? record.line : fen->line;
    Replayed replayed{
        .situation = fen == nullptr ? Situation{.game = Game(rules)} : parseFen(rules, fen->value),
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
