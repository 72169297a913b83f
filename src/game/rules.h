#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "game/board.h"
#include "game/value.h"

namespace morris {

enum class Colour : std::uint8_t { white, black };

inline constexpr std::array bothColours = {Colour::white, Colour::black};

constexpr Colour opposite(Colour colour) {
  return colour == Colour::white ? Colour::black : Colour::white;
}

enum class LineEffect : std::uint8_t { wins, captures };
enum class Moving : std::uint8_t { slide, jump, none, hop };
enum class Blocked : std::uint8_t { loses, draws, passes };
/// When a man in a mill is safe.
enum class Protection : std::uint8_t { never, ifOthersAreNot, always, aboveThree };
enum class DoubleMill : std::uint8_t { takesOne, takesTwo };
enum class MillToMill : std::uint8_t { free, noReturn };

/// Where lines capture, a side with fewer men than this has lost, and one with just so many may
/// fly.
inline constexpr int fewestMen = 3;
inline constexpr int maxMen = maxPoints;

struct Rules {
  std::string name;                  ///< a shipped name, or the path of the file as it was given
  std::vector<std::string> changes;  ///< each as "key=value"
  std::vector<std::string> files;    ///< those of the user's that they were read from
  std::string title;
  std::string description;
  std::string source;
  std::vector<std::string> otherNames;

  // The rules proper. rule_keys.cpp says the rest about each, its default included.
  Board board;
  int men = 0;
  LineEffect line = LineEffect::wins;
  Moving moving = Moving::slide;
  PointSet firstManNotOn = 0;
  Blocked blocked = Blocked::loses;
  bool flying = false;
  Protection millsProtect = Protection::never;
  std::optional<int> blackMen;
  PointSet whiteStartsOn = 0;
  PointSet blackStartsOn = 0;
  bool startingLinesCount = true;
  PointSet noPlacingOn = 0;
  bool placeOrMove = false;
  std::optional<Blocked> fullBoard;
  DoubleMill doubleMill = DoubleMill::takesOne;
  MillToMill millToMill = MillToMill::free;

  /// The occurrence of a position that draws. It and the limits need a history.
  std::optional<int> repetitions;
  /// So many plies with no placement or capture draw.
  std::optional<int> moveLimit;
  /// The same while a side has at most three men. The lesser of the two counts.
  std::optional<int> endgameLimit;

  bool captures() const { return line == LineEffect::captures; }
  int mostTaken() const { return captures() ? 1 + int{doubleMill == DoubleMill::takesTwo} : 0; }

  /// Whether a position can have a Ban.
  bool hasBans() const { return millToMill == MillToMill::noReturn && moving != Moving::none; }
  /// Whether play can go round for ever with a ban in every position. Otherwise each ban begins
  /// with a capture, or is followed by a placement.
  bool bansMayRecur() const {
    return hasBans() && (millsProtect >= Protection::always || passes());
  }

  int menOf(Colour colour) const { return colour == Colour::white ? men : blackMen.value_or(men); }
  int mostMen() const { return std::max(men, menOf(Colour::black)); }
  PointSet startsOn(Colour colour) const {
    return colour == Colour::white ? whiteStartsOn : blackStartsOn;
  }
  /// The move limit that is in force while the weaker side has so many men, with those in hand.
  std::optional<int> limitWith(int menLeft) const {
    if (!endgameLimit || menLeft > fewestMen) return moveLimit;
    return std::min(*endgameLimit, moveLimit.value_or(*endgameLimit));
  }
  std::optional<int> firstLimit() const { return limitWith(std::min(men, menOf(Colour::black))); }
  /// The shortest that a game can meet. It has none only if no game meets any.
  std::optional<int> lastLimit() const { return captures() ? limitWith(fewestMen) : firstLimit(); }
  bool hasLimit() const { return lastLimit().has_value(); }
  /// The men that a side has in hand at the start.
  int firstHand(Colour colour) const { return menOf(colour) - sizeOf(startsOn(colour)); }
  int whitesLeadInHand() const { return firstHand(Colour::white) - firstHand(Colour::black); }
  /// No line within these points counts for the side.
  PointSet homeOf(Colour colour) const { return startingLinesCount ? 0 : startsOn(colour); }
  /// Those of a side's men that stand in a line that counts.
  PointSet inLines(PointSet itsMen, Colour colour) const {
    return board.lineSets().inLines(itsMen, homeOf(colour));
  }

  Blocked whenBlocked() const { return moving == Moving::none ? Blocked::draws : blocked; }
  bool passes() const { return whenBlocked() == Blocked::passes; }
  /// Where sides pass, having no move ends the game only if neither has one, and that draws.
  bool blockedDraws() const { return whenBlocked() != Blocked::loses; }
  bool fullBoardDraws() const { return fullBoard ? fullBoard == Blocked::draws : blockedDraws(); }

  /// Whether a side with so many men in hand may move one on the board.
  bool mayStep(int inHand) const { return moving != Moving::none && (inHand == 0 || placeOrMove); }
  /// Whether a side with so many men, on the board and in hand, moves to any empty point.
  bool movesAnywhere(int menLeft) const {
    return moving == Moving::jump || (moving != Moving::none && flying && menLeft == fewestMen);
  }
  /// Whether every game has all its placements before any other move.
  bool placesFirst() const;
  /// Whether a position may have another value when the colours are exchanged.
  bool coloursMatter() const;
  /// Whether the ban of firstManNotOn does no more than close some points of the empty board.
  bool hasPlainBan() const;
  /// Whether the rules hold as before when the points are so permuted, given that the board does.
  bool areKeptBy(const Permutation& symmetry) const;
  /// Call it once all the rules are set.
  void dropSymmetriesNotKept() {
    board.useSymmetriesThat([this](const Permutation& symmetry) { return areKeptBy(symmetry); });
  }

  /// The name and the changes, as results cite them: "three moving=jump".
  std::string label() const;
  /// The same as a command's arguments: "three", "--set", "moving=jump".
  std::vector<std::string> arguments() const;
};

/// The same game with neither repetition nor a move limit, under the same name.
inline Rules withoutDrawRules(Rules rules) {
  rules.repetitions = rules.moveLimit = rules.endgameLimit = std::nullopt;
  return rules;
}

/// The changes that take away all its move limits, each as "key=none".
std::vector<std::string> changesForNoLimit(const Rules& rules);
/// The limits that a game can meet, as part of a file's name: "100", or "100-endgame-20".
std::string limitsName(const Rules& rules);

/// The same rules with only the symmetries that keep the start and its moves, and so all that play
/// can reach.
Rules withSymmetriesOfPlay(const Rules& rules);

/// For what others will get, who have no use for the folders of its maker.
Rules withoutFolders(Rules rules);

/// The rules that decide values, in a fixed spelling: all but the names and the draw rules, and
/// for stretches the move limits too.
std::string valueRulesText(const Rules& rules, TableKind kind = TableKind::toEnd);

/// Sixteen hex digits that stand for the text.
std::string digest(const std::string& text);

/// The digest of valueRulesText(). A database is tied to it.
std::string tableFingerprint(const Rules& rules);

/// The digest of all the rules but the names. Results carry it.
std::string fingerprint(const Rules& rules);

}  // namespace morris
