#include "values/valued_move.h"

#include <algorithm>

namespace morris {
namespace {

/// `top` is the value of the best of the moves.
Worth valueOf(std::span<const ValuedMove> moves, Worth top) {
  if (top.isLoss()) {
    // A move with a lower bound may yet turn out to be the longest.
    const auto isOpen = [](const ValuedMove& each) { return each.value.mayTakeLonger(); };
    return std::ranges::any_of(moves, isOpen) ? Worth::orLonger(top.bound()) : top;
  }
  if (!top.isWin()) return top;
  // So may an undecided move turn out to be the fastest.
  Value fastest = top.bound();
  for (const ValuedMove& each : moves) fastest = std::max(fastest, each.value.bound());
  const auto isExact = [&](const ValuedMove& each) {
    return each.value == fastest && !each.value.mayTakeLonger();
  };
  return std::ranges::any_of(moves, isExact) ? fastest : Worth::orLonger(fastest);
}

}  // namespace

BestMoves bestOf(std::span<const ValuedMove> moves) {
  const Worth top = std::ranges::max_element(moves, {}, &ValuedMove::value)->value;
  BestMoves best = {.value = valueOf(moves, top), .doubt = top.doubt()};
  for (const ValuedMove& each : top.isDecided() ? moves : moves.first(0)) {
    if (each.value == top) best.moves.push_back(each.move);
    const bool mayBeAsGood = top.isDraw() || each.value.bound() >= top.bound();
    if (!each.value.isDecided() && mayBeAsGood) best.doubt = each.value.doubt();
  }
  return best;
}

Doubt doubtAmong(std::span<const ValuedMove> moves) {
  Doubt doubt = Doubt::none;
  for (const ValuedMove& each : moves) doubt = std::max(doubt, each.value.doubt());
  return doubt;
}

}  // namespace morris
