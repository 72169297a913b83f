#include "values/refutation.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "game/sector.h"
#include "values/assessment.h"
#include "values/natural_play.h"

namespace morris {
namespace {

/// Far more than any win that is known takes. It ends a line that a lower bound leads in circles.
constexpr int mostLinePlies = 5000;

/// Of a move that wins.
Idea winningIdea(const Oracle& oracle, const Turns& turns, const Position& position, Move move) {
  Idea idea = ideaOf(oracle.rules(), position, move);
  if (idea.isForcing()) return idea;
  const Position after = play(oracle.rules(), position, move);
  if (canBeTurned(turns, Sector::of(after), after.toMove) &&
      oracle.ask(turned(after)).value().most() < Outcome::win) {
    idea = {position, move, Idea::Kind::zugzwang};
  }
  return idea;
}

void addWin(const Oracle& oracle, Game game, std::span<const Move> best, Refutation& refutation) {
  const Rules& rules = game.rules();
  const Turns turns = turnsOf(rules);
  const auto ideaOfReply = [&](Move move) {
    return winningIdea(oracle, turns, game.position(), move);
  };
  const Idea reply = std::ranges::min(mapped(best, ideaOfReply), {}, &Idea::kind);
  refutation.events = {{1, reply}};
  game.play(reply.move);
  std::vector<Move>& line = refutation.line = bestLine(oracle, game, mostLinePlies, Taste::traps);
  line.insert(line.begin(), reply.move);

  bool hasForced = reply.isForcing();
  bool hasTaken = reply.move.isCapture();
  Position position = refutation.position;
  for (std::size_t index = 2; index < line.size(); index += 2) {
    position = play(rules, play(rules, position, line[index - 2]), line[index - 1]);
    const Move move = line[index];
    const bool isFirstCapture = move.isCapture() && !std::exchange(hasTaken, true);
    if (hasForced && !isFirstCapture && index + 1 < line.size()) continue;
    const Idea idea =
        hasForced ? ideaOf(rules, position, move) : winningIdea(oracle, turns, position, move);
    const bool isFirstForcing = !hasForced && idea.isForcing();
    if (!isFirstForcing && !isFirstCapture && idea.kind != Idea::Kind::finish) continue;
    refutation.events.push_back({static_cast<int>(index) + 1, idea});
    hasForced = true;
  }
}

void addDraw(const Oracle& oracle, const Game& game, Refutation& refutation) {
  const Assessment assessment = assess(oracle, game);
  const auto holding = std::span(assessment.moves).first(assessment.firstChoices);
  const auto natural =
      naturalMoves(game.rules(), game.position(), mapped(holding, &ValuedMove::move), clubSkill);
  const Idea reply = ideaOf(game.rules(), game.position(), natural.front().move);
  refutation.line = {reply.move};
  refutation.events = {{1, reply}};
  refutation.needsDrawRule = assessment.tableValue.isLoss();
  if (assessment.isExact()) refutation.drawingReplies = static_cast<int>(assessment.best().size());
}

}  // namespace

const Refutation::Event& Refutation::moment() const {
  const auto forcing = std::ranges::find_if(events, &Idea::isForcing, &Event::idea);
  return forcing == events.end() ? events.front() : *forcing;
}

std::optional<Refutation> refutationOf(const Oracle& oracle, Game game) {
  Refutation refutation;
  if (game.turn().owesCapture()) {
    const Move whole = assess(oracle, game).moves.front().move;
    refutation.completion = game.turn().rest(whole);
    game.play(whole);
  }
  const Inquiry inquiry = oracle.ask(game);
  const BestMoves best = inquiry.best();
  refutation.position = game.position();
  refutation.ending = game.ending();
  refutation.value = refutation.ending ? inquiry.value() : best.value;
  if (refutation.value.least() == Outcome::loss) return std::nullopt;
  if (refutation.ending) return refutation;
  if (best.value.isWin()) {
    addWin(oracle, std::move(game), best.moves, refutation);
  } else {
    addDraw(oracle, game, refutation);
  }
  return refutation;
}

}  // namespace morris
