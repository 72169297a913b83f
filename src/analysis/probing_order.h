#pragma once

#include <functional>
#include <span>

#include "solve/sector/threads.h"
#include "store/database.h"

namespace morris {

/// The same men with the other side to move.
inline Position turned(const Position& position) { return play(position, Move::pass()); }

/// The set that stands for all the images of `men`.
inline PointSet leastImage(const Board& board, PointSet men) {
  return Position{.mover = men}.canonical(board).mover;
}

/// Calls `work` with the index of each position, on all threads, and in an order in which probes
/// of one find many of their blocks decoded for another.
void forEachInProbingOrder(const Database& database, std::span<const Position> positions,
                           const Threads& threads, const std::function<void(std::size_t)>& work);

/// The men whose points decide which blocks a probe in the sector reads.
inline bool blocksGoByMover(const Database& database, Sector sector) {
  return database.pliesToStored(sector) % 2 == 0;
}

/// A copy whose cache is worth its memory for so many positions from all over the game.
Database forScatteredProbes(const Database& database, std::uint64_t positions);

}  // namespace morris
