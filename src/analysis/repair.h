#pragma once

// What becomes of a table's values when reaching some positions draws.
//
// Retrograde analysis values the positions in rounds: those n plies from the end in round n. With
// some positions drawn, nearly all are still valued in the same round, and the table has them. A
// repair goes through the rounds again, but looks only at the positions that are late, which are
// the drawn ones and those whose value came through a late one. It finds them by taking moves back.
// It stops at the round that a question needs, and the next question goes on from there.

#include <cstddef>
#include <memory>
#include <mutex>
#include <set>
#include <unordered_map>
#include <vector>

#include "analysis/table_values.h"
#include "solve/sector/threads.h"

namespace morris {

/// Safe for many threads. Its answers do not depend on the order of the questions.
class Repair {
 public:
  /// It gives up once it has looked at `budget` positions.
  Repair(std::shared_ptr<const TableValues> tables, const std::vector<Position>& drawn,
         std::size_t budget);

  /// Nothing if the budget does not reach that far.
  std::optional<Value> valueOf(const Position& position, const Threads& threads);

 private:
  struct Node;
  struct Step {
    Move move;
    Node* target;
  };
  struct Node {
    Position position;
    /// The table's, until the node is late. Then it is a draw, until a later round values it.
    Value value;
    bool isLate = false;
    bool isDrawn = false;
    // What follows is filled in when it is first due.
    bool isExpanded = false;
    std::optional<Value> bestOther;  ///< of its placements and captures
    std::vector<Step> steps;         ///< its other moves
    std::vector<Node*> parents;      ///< the expanded nodes that have a step to it
  };

  Node& nodeOf(const Position& position);
  void expand(Node& node);
  Value valueByMoves(const Node& node) const;
  void settleNext();
  void makeLate(Node& node);
  bool canStillBeValued(const Node& late) const;

  std::shared_ptr<const TableValues> tables_;
  std::size_t budget_;
  std::mutex mutex_;
  std::unordered_map<Position, Node, PositionHash> nodes_;
  /// The positions to look at, each with its round.
  std::set<std::pair<int, Position>> due_;
};

}  // namespace morris
