#include "notation/mfen.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"

namespace morris {
namespace {

enum Field : std::uint8_t {
  signature,
  profile,
  rings,
  side,
  phase,
  action,
  hands,
  obligations,
  quietPlies,
  pliesPlayed,
  outcome,
  allFields
};

constexpr RingSigns signs = {.white = 'W',
                             .black = 'B',
                             .empty = '.',
                             .marked = "wb",
                             .rings = {{{"a7", "d7", "g7", "g4", "g1", "d1", "a1", "a4"},
                                        {"b6", "d6", "f6", "f4", "f2", "d2", "b2", "b4"},
                                        {"c5", "d5", "e5", "e4", "e3", "d3", "c3", "c4"}}}};

/// An obligation is `actor:cause:zone:owner:remaining:targets:after`. The rules here know only
/// the one of a mill that takes the other side's men from the board.
int menOwed(const std::string& field, Colour toMove) {
  if (field == "-") return 0;
  const std::vector<std::string> parts = splitAt(field, ":");
  if (parts.size() != 7 || parts[1] != "mill" || parts[2] != "b" ||
      parseColour(parts[0]) != toMove || parseColour(parts[3]) == toMove) {
    throw InputError(fmt::format(
        "the obligation {} is not one of these rules, in which a mill takes from the board",
        quote(field)));
  }
  return countIn(parts[4], "the number of men to remove");
}

/// A finished game names no side. Where the board decided it, that is the loser.
Colour sideAtEnd(const std::string& result, int plies) {
  const bool isByPlayers = result.ends_with(":resignation") || result.ends_with(":adjudication");
  if (result.starts_with("d:") || isByPlayers) return bothColours.at(plies % 2);
  return opposite(parseColour(result.substr(0, result.find(':'))));
}

}  // namespace

bool isMfen(std::string_view text) { return lowercase(text.substr(0, 5)) == "mfen/"; }

Snapshot takeMfen(const Board& board, std::vector<std::string>& words) {
  if (words.size() < allFields) {
    throw InputError(
        fmt::format("it needs {} fields, and has {}", static_cast<int>(allFields), words.size()));
  }
  const std::string version = words[signature].substr(5);
  if ((version != "1.0" && version != "0.4") || lowercase(words[profile]) != "mill24-state-v1") {
    throw InputError(fmt::format("only versions 0.4 and 1.0 of mill24-state-v1 are read, not {}",
                                 quote(words[signature] + " " + words[profile])));
  }
  Snapshot given = {.saysOver = words[outcome] != "-",
                    .clock = countIn(words[quietPlies], "the plies without progress")};
  readRings(board, words[rings], signs, given);
  const std::vector<std::string> inHand = splitWords(words[hands]);
  if (inHand.size() != 2)
    throw InputError("the men in hand must be two counts, such as 9,9, not " + quote(words[hands]));
  given.whiteHand = countIn(inHand[0], "White's hand");
  given.blackHand = countIn(inHand[1], "Black's hand");
  const int plies = countIn(words[pliesPlayed], "the plies played");
  given.toMove = given.saysOver ? sideAtEnd(words[outcome], plies) : parseColour(words[side]);
  given.owes = menOwed(words[obligations], given.toMove);
  if ((given.owes > 0) != (words[action] == "r"))
    throw InputError("the action must be r when a removal is owed, and only then");
  // A move that owes its capture has been counted already.
  given.moveNumber = (given.owes > 0 ? plies - 1 : plies) / 2 + 1;
  words.erase(words.begin(), words.begin() + allFields);
  return given;
}

}  // namespace morris
