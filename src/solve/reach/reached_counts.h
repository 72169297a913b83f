#pragma once

#include "solve/reach/reached_bits.h"
#include "solve/sector/bans/barred_distances.h"

namespace morris {

/// What one entry of a table adds to the counts.
struct Share {
  std::uint64_t positions;
  std::uint64_t classes;  ///< 1 for the entry that counts its class, and 0 for any other
};

Share shareOf(const Board& board, const BarredDistances& reached,
              const BarredDistances::Entry& entry);

/// Of the reached positions of a sector, as they stand in a file.
struct ReachedCounts {
  ScoreCounts positions{};
  ScoreCounts classes{};
  std::uint64_t endgames = 0;  ///< see ReachCounts
  // A position with the longest win among them, if there is one.
  PointSet mover = 0;
  PointSet waiting = 0;
  std::uint64_t side = 0;
  std::array<Ban, 2> bans;  ///< the mover's first

  /// The score of that win, or else of a draw.
  Score longestWin() const;
  /// With no `values`, the positions are lost. Classes are those of the `board`, which may have
  /// more symmetries than the engine's.
  void add(const Engine& engine, const Board& board, const ReachedBits& bits,
           const SolvedTable* values);
  /// The same for the positions with a ban.
  void add(const Threads& threads, const Board& board, const BarredDistances& reached,
           const BanValues* values);
};

// A record of a file names one position, by its men and their bans.

template <class Record>
void setExample(Record& record, const Position& position) {
  record.mover = position.mover;
  record.waiting = position.waiting;
  record.bans = {position.moverBan, position.waitingBan};
}

template <class Record>
Position exampleIn(const Record& record, Sector sector, Colour toMove) {
  Position position = sector.position(record.mover, record.waiting, toMove);
  position.moverBan = record.bans.front();
  position.waitingBan = record.bans.back();
  return position;
}

}  // namespace morris
