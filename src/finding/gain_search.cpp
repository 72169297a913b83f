#include "finding/gain_search.h"

#include <algorithm>

#include "values/natural_play.h"

namespace morris {
namespace {

int leadOf(Colour colour, const Position& position) {
  const auto menOf = [&](Colour side) { return sizeOf(position.men(side)) + position.hand(side); };
  return menOf(colour) - menOf(opposite(colour));
}

}  // namespace

GainSearch::GainSearch(const Rules& rules, const Position& start, Colour gainer, Gain gain)
    : rules_(rules), gainer_(gainer), gain_(gain), firstLead_(leadOf(gainer, start)) {}

bool GainSearch::isAhead(const Position& position) const {
  return gain_ == Gain::man && leadOf(gainer_, position) > firstLead_;
}

bool GainSearch::isGained(const Position& position) const {
  if (const auto ending = endingOf(rules_, position)) return finalValue(rules_, *ending).isLoss();
  return isAhead(position) && std::ranges::all_of(legalMoves(rules_, position), [&](Move reply) {
           return isAhead(play(rules_, position, reply));
         });
}

bool GainSearch::forces(const Position& position, int moves) {
  if (position.toMove != gainer_) {
    if (isGained(position)) return true;
    if (moves == 0) return false;
    const MoveList replies = legalMoves(rules_, position);
    return !replies.empty() && std::ranges::all_of(replies, [&](Move reply) {
      return forces(play(rules_, position, reply), moves);
    });
  }
  Known& known = known_[position];
  if (moves <= known.tooFew || moves >= known.enough) return moves >= known.enough;
  const bool isEnough = std::ranges::any_of(legalMoves(rules_, position), [&](Move move) {
    return forces(play(rules_, position, move), moves - 1);
  });
  (isEnough ? known.enough : known.tooFew) = moves;
  return isEnough;
}

std::optional<int> GainSearch::distance(const Position& position, int most) {
  for (int moves = 0; moves <= most; ++moves) {
    if (forces(position, moves)) return moves;
  }
  return std::nullopt;
}

Move GainSearch::stoutestReply(const Position& position, int most) {
  const auto delay = [&](const NaturalMove& reply) {
    return distance(play(rules_, position, reply.move), most).value_or(most + 1);
  };
  const MoveList replies = legalMoves(rules_, position);
  return std::ranges::max(naturalMoves(rules_, position, replies, clubSkill), {}, delay).move;
}

std::vector<GainSearch::Line> GainSearch::lines(const Position& position, int moves,
                                                std::size_t most) {
  std::vector<Line> found;
  for (const Move move : movesByRank(rules_, position)) {
    const Position after = play(rules_, position, move);
    if (found.size() == most || !forces(after, moves - 1)) continue;
    if (isGained(after)) {
      found.push_back({move});
      continue;
    }
    const Move reply = stoutestReply(after, moves - 1);
    for (Line& rest : lines(play(rules_, after, reply), moves - 1, most - found.size())) {
      rest.insert(rest.begin(), {move, reply});
      found.push_back(std::move(rest));
    }
  }
  return found;
}

}  // namespace morris
