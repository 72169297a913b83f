#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "notation/variants.h"
#include "values/oracle.h"

namespace morris {

/// Something under the first rules and under the second.
template <class Thing>
using Both = std::array<Thing, 2>;

struct OpeningValues {
  Move move;
  /// For White, counting the move; none where it is illegal.
  Both<std::optional<Worth>> values;
};

/// The end of a line that is legal under both sets of rules.
struct Parting {
  std::vector<Move> moves;
  Position position;  ///< under the first rules
  Both<Worth> values;
  /// The moves there that are legal under these rules only.
  Both<std::vector<Move>> ownMoves;
};

/// A shared position has the same men on the board, men lost and side to move in both games.
/// It is valued at clock 0.
struct SharedPositions {
  Both<std::uint64_t> reachable = {};
  std::uint64_t shared = 0;
  std::uint64_t otherOutcome = 0;
  std::uint64_t otherPlies = 0;  ///< with the same outcome
  /// The shortest lines to another outcome, to one that differs only in plies, and to other moves.
  std::optional<Parting> byOutcome;
  std::optional<Parting> byPlies;
  std::optional<Parting> byMoves;
};

struct Comparison {
  Both<Rules> rules;
  Both<Worth> start;
  std::vector<OpeningValues> openings;
  /// Only if both games can be listed.
  std::optional<SharedPositions> positions;

  /// Set if an opening of the first or the second game is undecided.
  Doubt doubtIn(std::size_t game) const;
};

/// The start's value under each combination of some rules.
struct StartValues {
  std::string game;  ///< its label, with the changes that all have
  std::vector<Variant> variants;
  std::vector<std::optional<Worth>> values;  ///< none for a variant with a problem
};

StartValues startValuesOf(std::string game, std::vector<Variant> variants, const Means& means);

/// Throws InputError unless the two boards have the same points.
Comparison compareGames(const Oracle& first, const Oracle& second);

}  // namespace morris
