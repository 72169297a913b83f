#pragma once

#include <array>
#include <vector>

#include "solve/sector/bans/ban_table.h"
#include "solve/sector/bans/own_score.h"

namespace morris {

/// The tables of a sector that some moves lead to. Without `free`, those moves end the game.
struct Sequel {
  /// Where the moves end a stretch, this has the values with their marks.
  const SolvedTable* free = nullptr;
  MoverBans moverBans;
  WaitingBans waitingBans;
};

/// The moves of one action, by the number of men that they take.
struct Sequels {
  Action action;
  std::array<Sequel, 3> byTaken;
};

/// Tries each move of each position in which the waiting side has a ban.
struct WaitingBanPass {
  Sector sector;
  WaitingBans target;
  std::vector<Sequels> actions;
  /// For stretches of which only the outcomes will be read: the values. Those that the limits
  /// cannot spoil are taken as they are.
  WaitingBans values;
  const OwnScore::IsDrawn& isDrawn;
};

void runPass(const Engine& engine, const BanLayout& bans, const WaitingBanPass& pass);

}  // namespace morris
