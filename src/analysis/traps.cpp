#include "analysis/traps.h"

#include <algorithm>
#include <cstdint>

#include "analysis/draw_rules.h"
#include "analysis/natural_play.h"

namespace morris {
namespace {

// These were chosen by matches against several engines, whose results depend little on them.

/// The player whom traps are set for.
constexpr Skill opponent = {.lookahead = 2, .halving = 8, .seesUpTo = 8, .blindFrom = 40};
/// Looking up a reply costs far more than weighing it.
constexpr int mostRepliesTried = 6;
constexpr int negligibleShare = 8;
constexpr int mostLaterRisk = Trap::wholeRisk * 3 / 10;
/// The later risk halves each time that he seems to stand so much better.
constexpr int laterHalving = 60;
/// Until the move limit saves him, a player who is lost without it must find every move.
constexpr int riskOfHoldingOut = Trap::wholeRisk * 3 / 4;
constexpr int pliesOfLater = 6;

struct Verdict {
  Value value;  ///< exact if it is a loss, and else a draw
  bool needsLimit = false;
};

Verdict verdictOn(const Oracle& oracle, const Game& game, Move reply) {
  if (oracle.reaches(game.position(), reply, Value::draw())) return {};
  ValuedMove valued = {reply, oracle.value(game.position(), reply)};
  applyRepetition(oracle, game, {&valued, 1});
  if (valued.value.isDraw()) return {};
  applyMoveLimit(oracle, game, {&valued, 1});
  return {.value = valued.value, .needsLimit = valued.value.isDraw()};
}

/// He has found his way from a position that he has been in before, and a repetition draws.
std::int64_t lessIfSeen(std::int64_t risk, int timesBefore) {
  return risk / (1 + 4 * timesBefore * timesBefore);
}

/// The chance of an error in the few moves after a safe reply. It grows with how badly he seems to
/// stand, and with the men that are left to trouble him.
std::int64_t laterRisk(const Game& game, const NaturalMove& reply, bool needsLimit) {
  const Position next = play(game.position(), reply.move);
  const int part = halved(mostLaterRisk / 2, std::abs(reply.standing), laterHalving);
  const auto spare = [](int men) { return std::max(men + 1 - fewestMen, 1); };
  std::int64_t risk = reply.standing >= 0 ? part : mostLaterRisk - part;
  risk = risk * spare(Sector::of(next).moverLeft()) / spare(game.rules().mostMen());
  if (const auto limit = game.moveLimit()) {
    const std::int64_t left = *limit - clockAfter(game, reply.move);
    if (needsLimit) risk = std::max(risk, riskOfHoldingOut * left / *limit);
    risk = risk * std::min<std::int64_t>(left, pliesOfLater) / pliesOfLater;
  }
  return lessIfSeen(risk, game.timesSeen(next));
}

/// Of the position that the opponent is to move in, which is drawn.
void estimate(const Oracle& oracle, const Game& game, Trap& trap) {
  std::int64_t chances = 0;
  std::int64_t risks = 0;
  bool hasSafe = false;
  int tried = 0;
  int trapChance = -1;
  for (const NaturalMove& reply :
       naturalMoves(game.rules(), game.position(), game.legalMoves(), opponent)) {
    if (hasSafe && (tried >= mostRepliesTried || reply.weight * negligibleShare < chances)) break;
    ++tried;
    const auto [value, needsLimit] = verdictOn(oracle, game, reply.move);
    const bool loses = value.isLoss();
    const int chance = loses ? weightIfLosing(reply.weight, value, opponent) : reply.weight;
    chances += chance;
    risks += chance * (loses ? Trap::wholeRisk : laterRisk(game, reply, needsLimit));
    hasSafe = hasSafe || !loses;
    if (!loses || chance <= trapChance) continue;
    trapChance = chance;
    trap.reply = reply.move;
    trap.replyValue = value;
  }
  if (chances == 0) return;
  trap.risk = static_cast<int>(lessIfSeen(risks / chances, game.timesSeen(game.position()) - 1));
}

/// Calls `workOut` with the game after each drawing move, but only once for those that are mirror
/// images, where the history cannot tell them apart.
template <class WorkOut>
void forEachDraw(const Game& game, std::span<ValuedMove> moves, WorkOut workOut) {
  const Position& position = game.position();
  std::vector<const Permutation*> mirrors;
  for (const Permutation& symmetry : game.rules().board.symmetries()) {
    if (position.image(symmetry) == position && game.quietPlies() == 0)
      mirrors.push_back(&symmetry);
  }
  Game trial = game;
  std::vector<bool> isDone(moves.size());
  for (std::size_t at = 0; at < moves.size(); ++at) {
    if (!moves[at].value.isDraw() || isDone[at]) continue;
    trial.play(moves[at].move);
    workOut(trial, moves[at].trap);
    trial.undo();
    for (const Permutation* symmetry : mirrors) {
      const auto twin =
          std::ranges::find(moves, moves[at].move.image(*symmetry), &ValuedMove::move);
      if (twin == moves.end() || twin == moves.begin() + at || isDone[twin - moves.begin()])
        continue;
      isDone[twin - moves.begin()] = true;
      twin->trap = moves[at].trap;
      if (twin->trap.reply) twin->trap.reply = twin->trap.reply->image(*symmetry);
    }
  }
}

}  // namespace

void countReplies(const Oracle& oracle, const Game& game, std::span<ValuedMove> moves) {
  forEachDraw(game, moves, [&](const Game& after, Trap& trap) {
    std::vector<ValuedMove> losing;
    for (const Move reply : after.legalMoves()) {
      ++trap.replies;
      if (oracle.reaches(after.position(), reply, Value::draw())) continue;
      losing.push_back({reply, oracle.value(after.position(), reply)});
    }
    applyRepetition(oracle, after, losing);
    applyMoveLimit(oracle, after, losing);
    trap.losingReplies = static_cast<int>(std::ranges::count_if(
        losing, [](const ValuedMove& reply) { return reply.value.isLoss(); }));
  });
}

void estimateRisks(const Oracle& oracle, const Game& game, std::span<ValuedMove> moves) {
  forEachDraw(game, moves, [&](const Game& after, Trap& trap) { estimate(oracle, after, trap); });
}

}  // namespace morris
