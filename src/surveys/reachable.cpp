#include "surveys/reachable.h"

#include <fmt/format.h>

#include <set>

#include "base/error.h"
#include "base/text.h"
#include "solve/graph_tables.h"
#include "surveys/position_walk.h"

namespace morris {
namespace {

/// The forward passes know no rule that the sector solver lacks. Throws InputError if the game is
/// too large to do without them.
bool isReachListed(const Rules& rules) {
  if (!ruleBeyondSectors(rules)) return false;
  graphTablesCost(rules);
  return true;
}

}  // namespace

ListedReach::ListedReach(const Rules& rules, const Threads& threads)
    : rules_(withSymmetriesOfPlay(rules)) {
  for (PositionWalk walk(rules_, Mirrors(rules_.board, 0), SIZE_MAX); walk.next();) {
    threads.stopIfAsked();
    plies_[walk.position().canonical(rules_.board)] = walk.plies();
    if (walk.plies() > farthest_.plies || walk.plies() == 0)
      farthest_ = {walk.position(), walk.plies()};
  }
}

std::optional<int> ListedReach::pliesTo(const Position& position) const {
  const auto found = plies_.find(position.canonical(rules_.board));
  return found != plies_.end() ? std::optional(found->second) : std::nullopt;
}

ReachCounts ListedReach::counts(const Database& database) const {
  ReachCounts counts = {.farthest = farthest_};
  const Board& board = database.rules().board;
  std::pair<int, Position> longestWin;
  for (const auto& [position, plies] : plies_) {
    std::set<Position> images;
    for (const Permutation& symmetry : rules_.board.symmetries())
      images.insert(position.image(symmetry));
    const Value value = database.probe(position);
    counts.positions[Sector::of(position)].add(value, images.size());
    if (value.isWin()) longestWin = std::max(longestWin, {value.plies, position});
    if (!standsForItsClass(board, position)) continue;
    counts.classes[Sector::of(position)].add(value);
    if (position.inHand() > 0 || isDecided(rules_, Sector::of(position))) continue;
    const auto hasWhiteTwin = [&, twin = position](const Permutation& symmetry) {
      Position image = twin.image(symmetry);
      image.toMove = Colour::white;
      return contains(image);
    };
    if (position.toMove == Colour::white || std::ranges::none_of(board.symmetries(), hasWhiteTwin))
      ++counts.endgames;
  }
  if (longestWin.first > 0) counts.longestWin = longestWin.second;
  return counts;
}

std::shared_ptr<const Reach> reachOf(const Rules& rules, const DatabaseHome& home,
                                     const std::string& howToStore, const SolveOptions& options) {
  if (isReachListed(rules)) return std::make_shared<ListedReach>(rules, Threads{options.stop});
  if (estimateSolve(withSymmetriesOfPlay(rules)).allowsSolvingOnDemand())
    return measureReach(rules, options);
  if (const auto folder = home.find(rules)) {
    if (auto stored = storedReach(rules, *folder, "; " + howToStore + " rebuilds it"))
      return stored;
  }
  throw MissingDatabase(
      fmt::format("the positions that play can reach in {} are not stored in {}; find them with {}",
                  printable(rules.label()), printable(home.path().string()), howToStore));
}

bool isReachCounted(const Rules& rules, const DatabaseHome& home) {
  return home.hasFinished(rules) &&
         (isReachListed(rules) || hasReachCounts(rules, home.find(rules).value_or("")));
}

ReachCounts countReachable(const Database& database, const DatabaseHome& home,
                           const SolveOptions& options) {
  const Rules& rules = database.rules();
  if (isReachListed(rules)) return ListedReach(rules, {options.stop}).counts(database);
  return storeReach(rules, home.findOrCreate(rules), options);
}

}  // namespace morris
