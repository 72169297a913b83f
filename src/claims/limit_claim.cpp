#include <fmt/format.h>

#include <algorithm>

#include "analysis/statistics.h"
#include "base/error.h"
#include "base/text.h"
#include "claims/evidence.h"
#include "claims/kinds.h"
#include "game/names.h"

namespace morris {
namespace {

/// Of the sectors in which the limit spoils a win, the one with the fewest men.
std::optional<Sector> simplestSector(const Statistics& plain, const Statistics& limited) {
  std::vector<Sector> spoilt;
  for (std::size_t at = 0; at < plain.sectors.size(); ++at) {
    const auto& [sector, tally] = plain.sectors[at];
    if (tally.count(Outcome::win) > limited.sectors[at].second.count(Outcome::win))
      spoilt.push_back(sector);
  }
  if (spoilt.empty()) return std::nullopt;
  return std::ranges::min(spoilt, {}, [](Sector sector) {
    return std::pair(sector.moverLeft() + sector.waitingLeft(), sector.inHand());
  });
}

std::optional<Position> firstSpoiltWin(const Database& plain, const Database& limited,
                                       Sector sector) {
  const Rules& rules = plain.rules();
  const Board& board = rules.board;
  // A block has one set of the mover's men, and a search reads one for each set of the other's.
  const bool byMover = plain.isStored(sector);
  const int outer = byMover ? sector.mover : sector.waiting;
  std::optional<Position> found;
  const auto tryOne = [&](const Position& position) {
    if (found || !isPossible(rules, position)) return;
    const Value value = plain.probe(position);
    if (value.isWin() && value.plies > rules.moveLimit && limited.probe(position).isDraw())
      found = position;
  };
  forEachSubset(board.points(), outer, [&](PointSet men) {
    if (found || Position{.mover = men}.canonical(board).mover != men) return;
    forEachSubset(board.points() & ~men, sector.mover + sector.waiting - outer,
                  [&](PointSet others) {
                    for (const Colour side : plain.sidesIn(sector)) {
                      tryOne(byMover ? sector.position(men, others, side)
                                     : sector.position(others, men, side));
                    }
                  });
  });
  return found;
}

std::string exampleText(const Oracle& oracle, const Position& position) {
  const auto sideText = [&](Colour colour) {
    const int hand = position.hand(colour);
    return fmt::format("{} {}{}", playerName(colour),
                       pointNames(oracle.rules().board, position.men(colour)),
                       hand > 0 ? fmt::format(" and {} in hand", hand) : "");
  };
  return fmt::format(
      "One with the fewest men is {}, {}, {} to move. Without the limit {}, and with it the game "
      "is drawn.",
      sideText(Colour::white), sideText(Colour::black), playerName(position.toMove),
      resultText(oracle.value(position), position.toMove));
}

std::string openingText(const Oracle& plain, const Oracle& limited, std::vector<Move>& changed) {
  const Position start = Position::start(plain.rules());
  const MoveList moves = legalMoves(plain.rules(), start);
  std::ranges::copy_if(moves, std::back_inserter(changed), [&](Move move) {
    return plain.value(start, move).outcome != limited.value(start, move).outcome;
  });
  const bool keepsStart = plain.value(start).outcome == limited.value(start).outcome;
  return fmt::format("The start {}. {}", keepsStart ? "keeps its outcome" : "becomes a draw",
                     changed.empty()
                         ? fmt::format("None of the {} first moves changes.", moves.size())
                         : "The limit makes a draw of the first move " +
                               listedMoves(plain.rules().board, changed) + ".");
}

void judge(const Oracle& plain, const Oracle& limited, Finding& finding) {
  Statistics counts = statisticsOf(plain);
  const Statistics underLimit = statisticsOf(limited);
  counts.underLimit = underLimit.all();
  const std::uint64_t wins = counts.all().count(Outcome::win);
  const std::uint64_t spoilt = counts.spoilt(Outcome::win);
  finding.verdict = Verdict::figure;
  finding.summary =
      fmt::format("a limit of {} spoils {} of {} ({:.2g}%)",
                  pliesText(plain.rules().moveLimit.value_or(0)), grouped(spoilt),
                  counted(wins, "win", "wins"), 100.0 * spoilt / std::max<std::uint64_t>(wins, 1));
  finding.details.push_back(
      fmt::format("That is among {}, for the side to move, with the clock at 0. It also saves {}.",
                  counts.coverage == Coverage::reachable ? "the reachable positions"
                                                         : "all arrangements of the men",
                  counted(counts.spoilt(Outcome::loss), "loss", "losses")));
  if (const auto sector = simplestSector(counts, underLimit)) {
    const auto example = firstSpoiltWin(plain.database(), limited.database(), *sector);
    if (!example)
      throw WrongValue("the counts of sector " + sector->name() + " are not its values'");
    finding.details.push_back(exampleText(plain, *example));
  }
  std::vector<Move> changed;
  finding.details.push_back(openingText(plain, limited, changed));
  finding.counts = {{"wins", wins},
                    {"spoilt_wins", spoilt},
                    {"spoilt_losses", counts.spoilt(Outcome::loss)},
                    {"first_moves_changed", changed.size()}};
}

}  // namespace

Judge readLimitClaim(const Trial& trial) {
  return [&plain = trial.oracle, &oracles = trial.oracles](Finding& finding) {
    if (!plain.rules().moveLimit) {
      finding.verdict = Verdict::vacuous;
      finding.summary = "the game has no move limit";
    } else if (!canCount(plain.rules())) {
      finding.summary = "the game has too many positions to count";
    } else {
      judge(plain, oracles.of(limitRules(plain.rules())), finding);
    }
  };
}

}  // namespace morris
