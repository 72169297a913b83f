#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "claims/evidence.h"
#include "claims/kinds.h"
#include "game/names.h"
#include "game/sector_walk.h"
#include "surveys/statistics.h"

namespace morris {
namespace {

/// The one with the fewest men.
Sector simplestOf(const std::vector<Sector>& sectors) {
  return std::ranges::min(sectors, {}, [](Sector sector) {
    return std::pair(sector.moverLeft() + sector.waitingLeft(), sector.inHand());
  });
}

std::optional<Position> firstSpoiltWin(const Oracle& oracle, Sector sector) {
  const Rules& rules = oracle.rules();
  const Database& plain = oracle.tables().database();
  // A block has one set of the mover's men, and a search reads one for each set of the other's.
  const SectorWalk walk(rules.board, sector, plain.isStored(sector) ? Side::mover : Side::waiting);
  const std::vector<Colour> sides = plain.sidesIn(sector);
  std::optional<Position> found;
  const auto tryOne = [&](const Position& position) {
    if (found || !isPossible(rules, position)) return;
    const Value value = plain.probe(position);
    if (value.isWin() && value.plies > rules.lastLimit() && oracle.ask(position).value().isDraw())
      found = position;
  };
  for (const SectorWalk::Group& group : walk.groups()) {
    walk.forEachIn(group, sides.front(), [&](const Position& men) {
      for (const Colour side : sides) tryOne(sector.position(men.mover, men.waiting, side));
    });
    if (found) break;
  }
  return found;
}

std::string exampleText(const Oracle& oracle, const Position& position) {
  return fmt::format(
      "One with the fewest men is {}. Without the limit {}, and with it the game is drawn.",
      positionText(oracle.rules().board, position),
      resultText(oracle.ask(position).tableValue(), position.toMove));
}

std::string openingText(const Oracle& oracle, std::vector<Move>& changed) {
  const Inquiry start = oracle.ask(Position::start(oracle.rules()));
  const std::vector<ValuedMove> moves = start.moves();
  for (const ValuedMove& each : moves) {
    if (each.value.isDraw() && !each.withoutLimit.isDraw()) changed.push_back(each.move);
  }
  const bool keepsStart = start.outcome() == start.tableValue().outcome;
  return fmt::format("The start {}. {}", keepsStart ? "keeps its outcome" : "becomes a draw",
                     changed.empty()
                         ? fmt::format("None of the {} first moves changes.", moves.size())
                         : "The limit makes a draw of the first move " +
                               listedMoves(oracle.rules().board, changed) + ".");
}

void judge(const Oracle& oracle, Finding& finding) {
  Statistics counts = statisticsOf(oracle.tables());
  countSpoilt(oracle, counts);
  if (!counts.spoilt) {
    oracle.require(Doubt::limitTables);
    return;
  }
  const Spoilt& spoilt = *counts.spoilt;
  const std::uint64_t wins = counts.all().count(Outcome::win);
  finding.verdict = Verdict::figure;
  finding.summary = fmt::format(
      "a limit of {} spoils {} of {} ({:.2g}%)", limitsText(oracle.rules()), grouped(spoilt.wins),
      counted(wins, "win", "wins"), 100.0 * spoilt.wins / std::max<std::uint64_t>(wins, 1));
  finding.details.push_back(
      fmt::format("That is among {}, for the side to move, with the clock at 0. It also saves {}.",
                  counts.coverage == Coverage::reachable ? "the reachable positions"
                                                         : "all arrangements of the men",
                  counted(spoilt.losses, "loss", "losses")));
  if (!spoilt.sectorsWithWins.empty()) {
    const Sector sector = simplestOf(spoilt.sectorsWithWins);
    const auto example = firstSpoiltWin(oracle, sector);
    if (!example)
      throw WrongValue("the counts of sector " + sector.name() + " are not its values'");
    finding.details.push_back(exampleText(oracle, *example));
  }
  std::vector<Move> changed;
  finding.details.push_back(openingText(oracle, changed));
  finding.counts = {{"wins", wins},
                    {"spoilt_wins", spoilt.wins},
                    {"spoilt_losses", spoilt.losses},
                    {"first_moves_changed", changed.size()}};
}

}  // namespace

Judge readLimitClaim(const Trial& trial) {
  return [&oracle = trial.oracle](Finding& finding) {
    if (!oracle.rules().hasLimit()) {
      finding.verdict = Verdict::vacuous;
      finding.summary = "the game has no move limit";
    } else if (!canCount(oracle.rules())) {
      finding.summary = "the game has too many positions to count";
    } else {
      judge(oracle, finding);
    }
  };
}

}  // namespace morris
