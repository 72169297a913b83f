#include "values/traps.h"

#include <algorithm>
#include <map>

#include "values/natural_play.h"

namespace morris {
namespace {

// These were chosen by matches against several engines: see docs/performance.md.

/// The player whom traps are set for.
constexpr Skill opponent = {.lookahead = 2, .halving = 24, .seesUpTo = 16, .blindFrom = 50};
/// Looking up a reply costs far more than weighing it.
constexpr int mostRepliesTried = 14;
constexpr int negligibleShare = 30;
constexpr int mostLaterRisk = Trap::wholeRisk * 6 / 10;
/// The later risk halves each time that he seems to stand so much better.
constexpr int laterHalving = 60;
/// Until the move limit saves him, a player who is lost without it must find every move.
constexpr int riskOfHoldingOut = Trap::wholeRisk * 3 / 4;
constexpr int pliesOfLater = 6;

/// He has found his way from a position that he has been in before, and a repetition draws.
std::int64_t lessIfSeen(std::int64_t risk, int timesBefore) {
  return risk / (1 + 4 * timesBefore * timesBefore);
}

/// The chance of an error in the few moves after a safe reply. It grows with how badly he seems to
/// stand, and with the men that are left to trouble him.
std::int64_t laterRisk(const Game& game, const NaturalMove& reply, bool needsLimit) {
  const Position next = play(game.rules(), game.position(), reply.move);
  const int part = halved(mostLaterRisk / 2, std::abs(reply.standing), laterHalving);
  const auto spare = [](int men) { return std::max(men + 1 - fewestMen, 1); };
  std::int64_t risk = reply.standing >= 0 ? part : mostLaterRisk - part;
  risk = risk * spare(Sector::of(next).moverLeft()) / spare(game.rules().mostMen());
  if (const auto limit = game.moveLimit()) {
    const std::int64_t left = *limit - game.quietPliesAfter(reply.move);
    if (needsLimit) risk = std::max(risk, riskOfHoldingOut * left / *limit);
    risk = risk * std::min<std::int64_t>(left, pliesOfLater) / pliesOfLater;
  }
  return lessIfSeen(risk, game.timesSeen(next));
}

/// Of the position that the opponent is to move in, which is drawn.
void estimateRisk(const Inquiry& inquiry, const Game& game, Trap& trap) {
  std::int64_t chances = 0;
  std::int64_t risks = 0;
  bool hasSafe = false;
  int tried = 0;
  int trapChance = -1;
  for (const NaturalMove& reply :
       naturalMoves(game.rules(), game.position(), game.legalMoves(), opponent)) {
    if (hasSafe && (tried >= mostRepliesTried || reply.weight * negligibleShare < chances)) break;
    ++tried;
    const ValuedMove valued = inquiry.valuedUpToDraw(reply.move);
    const Worth value = valued.value;
    const bool loses = !value.isDraw();
    const bool needsLimit = !valued.withoutLimit.isDraw();
    const int chance = loses ? weightIfLosing(reply.weight, value.bound(), opponent) : reply.weight;
    chances += chance;
    risks += chance * (loses ? Trap::wholeRisk : laterRisk(game, reply, needsLimit));
    hasSafe = hasSafe || !loses;
    if (!value.isLoss() || chance <= trapChance) continue;
    trapChance = chance;
    trap.reply = reply.move;
  }
  if (chances == 0) return;
  trap.risk = static_cast<int>(lessIfSeen(risks / chances, game.timesSeen(game.position()) - 1));
}

void countReplies(const Inquiry& inquiry, const Game& game, Trap& trap) {
  for (const Move reply : game.legalMoves()) {
    const Worth value = inquiry.valuedUpToDraw(reply).value;
    ++trap.replies;
    if (!value.isDraw()) ++(value.isLoss() ? trap.losingReplies : trap.undecidedReplies);
  }
}

/// A drawing move whose trap is the mirror image of an earlier one's.
struct Twin {
  const ValuedMove* of;
  const Permutation* symmetry;
};

/// Once a quiet move has been made, the history may tell mirror images apart.
std::map<ValuedMove*, Twin> twinsAmong(const Game& game, std::span<ValuedMove> moves) {
  std::map<ValuedMove*, Twin> twins;
  std::vector<const Permutation*> mirrors;
  for (const Permutation& symmetry : game.rules().board.symmetries()) {
    if (game.quietPlies() == 0 && game.position().image(symmetry) == game.position())
      mirrors.push_back(&symmetry);
  }
  for (ValuedMove& ranked : moves) {
    if (!ranked.value.isDraw() || twins.contains(&ranked)) continue;
    for (const Permutation* symmetry : mirrors) {
      const auto image = std::ranges::find(moves, ranked.move.image(*symmetry), &ValuedMove::move);
      if (image != moves.end() && &*image > &ranked)
        twins.try_emplace(&*image, Twin{&ranked, symmetry});
    }
  }
  return twins;
}

}  // namespace

void findTraps(const Oracle& oracle, const Game& game, std::span<ValuedMove> moves,
               TrapDetail detail) {
  const bool captures = game.rules().captures();
  const std::map<ValuedMove*, Twin> twins = twinsAmong(game, moves);
  // Starting the threads takes as long as several moves.
  const auto isDraw = [](const ValuedMove& ranked) { return ranked.value.isDraw(); };
  const bool isShared = std::ranges::count_if(moves, isDraw) > 1 && !oracle.isListable();
  std::vector<std::optional<Game>> games(isShared ? Threads::count() : 1);
  const auto visit = [&](std::size_t item, int thread) {
    ValuedMove& ranked = moves[item];
    if (!isDraw(ranked) || twins.contains(&ranked)) return;
    Game& after = games[thread] ? *games[thread] : games[thread].emplace(game);
    after.play(ranked.move);
    const Inquiry inquiry = oracle.ask(after);
    Trap& trap = ranked.trap = {};
    if (captures) estimateRisk(inquiry, after, trap);
    if (!captures || detail == TrapDetail::toShow) countReplies(inquiry, after, trap);
    if (trap.reply && detail == TrapDetail::toShow)
      trap.replyValue = inquiry.valued(*trap.reply).value;
    after.undo();
  };
  oracle.threads.forEachSharedIf(isShared, moves.size(), visit);
  for (const auto& [ranked, twin] : twins) {
    ranked->trap = twin.of->trap;
    if (const auto reply = ranked->trap.reply) ranked->trap.reply = reply->image(*twin.symmetry);
  }
}

}  // namespace morris
