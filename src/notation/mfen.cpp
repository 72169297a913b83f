#include "notation/mfen.h"

#include <fmt/format.h>

#include "base/error.h"
#include "base/text.h"

namespace morris {
namespace {

/// The fields, in their order.
struct Mfen {
  enum : std::uint8_t {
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
};

constexpr RingSigns mfenSigns = {.white = 'W',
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
  if (words.size() < Mfen::allFields) {
    throw InputError(fmt::format("it needs {} fields, and has {}",
                                 static_cast<int>(Mfen::allFields), words.size()));
  }
  const std::string version = words[Mfen::signature].substr(5);
  if ((version != "1.0" && version != "0.4") ||
      lowercase(words[Mfen::profile]) != "mill24-state-v1") {
    throw InputError(fmt::format("only versions 0.4 and 1.0 of mill24-state-v1 are read, not {}",
                                 quote(words[Mfen::signature] + " " + words[Mfen::profile])));
  }
  Snapshot given = {.saysOver = words[Mfen::outcome] != "-",
                    .clock = countIn(words[Mfen::quietPlies], "the plies without progress")};
  readRings(board, words[Mfen::rings], mfenSigns, given);
  const std::vector<std::string> inHand = splitWords(words[Mfen::hands]);
  if (inHand.size() != 2)
    throw InputError("the men in hand must be two counts, such as 9,9, not " +
                     quote(words[Mfen::hands]));
  given.whiteHand = countIn(inHand[0], "White's hand");
  given.blackHand = countIn(inHand[1], "Black's hand");
  const int plies = countIn(words[Mfen::pliesPlayed], "the plies played");
  given.toMove =
      given.saysOver ? sideAtEnd(words[Mfen::outcome], plies) : parseColour(words[Mfen::side]);
  given.owes = menOwed(words[Mfen::obligations], given.toMove);
  if ((given.owes > 0) != (words[Mfen::action] == "r"))
    throw InputError("the action must be r when a removal is owed, and only then");
  // A move that owes its capture has been counted already.
  given.moveNumber = (given.owes > 0 ? plies - 1 : plies) / 2 + 1;
  words.erase(words.begin(), words.begin() + Mfen::allFields);
  return given;
}

}  // namespace morris
