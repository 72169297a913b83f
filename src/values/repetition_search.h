#pragma once

// What becomes of a table's values when reaching some positions draws.
//
// A draw can only delay the winner, so the table's plies are a lower bound. They are also exact
// for a position that is too far from every drawn one: best play brings the end nearer with each
// ply, and is past that position's plies before the men could get there. The search asks whether
// the winner can reach such a position, or a capture, in time for an end within n plies. It starts
// with the table's n, and each failure tells it the next n to try.

#include <array>
#include <cstddef>
#include <memory_resource>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "base/threads.h"
#include "game/distance.h"
#include "values/table_values.h"

namespace morris {

/// It keeps what it has learnt for the next question, and serves one thread.
template <class V>
class RepetitionSearch {
 public:
  /// A position that draws, with its value in the table, which is not a draw.
  struct Drawn {
    Position position;
    V value;
  };

  /// It gives up once it holds `budget` positions. The tables must outlive it.
  RepetitionSearch(const TablesOf<V>& tables, std::span<const Drawn> drawn, std::size_t budget,
                   const Threads& threads);

  /// Of a position that the table gives as a win or a loss. Nothing if it gives up.
  std::optional<V> valueOf(const Position& position, V table);

 private:
  static constexpr int never = V::endless;

  struct Node {
    Position position;
    V table;
    /// `next` and `bySureMoves` cover the moves that the table gives up to so many plies.
    int listedUpTo = -1;
    // The plies to the end lie between these.
    int least = 0;
    int most = never;
    /// The best that the mover is sure of without the moves in `next`.
    int bySureMoves = 0;
    std::span<Node*> next;

    /// The mover's choice between two numbers of plies.
    int better(int one, int other) const {
      return table.isWin() ? std::min(one, other) : std::max(one, other);
    }
  };

  int pliesInDanger(const Position& position, std::span<const Drawn> drawn) const;
  Node& nodeOf(const Position& position, V table);
  void expand(Node& node);
  std::vector<Node*> winnersMoves(Node& node, bool onlyFastest);
  std::vector<Node*> losersMoves(Node& node);
  void learnFromMoves(Node& node) const;
  bool endsWithin(Node& node, int plies);
  void drawTheEndless();

  const TablesOf<V>& tables_;
  std::array<std::vector<Drawn>, 2> drawn_;  ///< by the colour that the table lets win
  std::size_t budget_;
  Threads threads_;
  Distances distances_;
  std::pmr::monotonic_buffer_resource memory_;
  std::pmr::unordered_map<Position, Node, PositionHash> nodes_{&memory_};
  int longestInTable_ = 0;  ///< of all that the search has met
};

}  // namespace morris
