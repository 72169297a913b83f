#include "notation/fen.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "game/names.h"
#include "notation/mfen.h"
#include "notation/playing.h"
#include "notation/rings.h"

namespace morris {
namespace {

constexpr RingSigns sanmillSigns = {
    .white = 'O', .black = '@', .empty = '*', .marked = "X", .rings = ringPoints};

constexpr std::size_t fewestFields = 8;
constexpr std::size_t allFields = 17;
/// The number of the first of ringPoints, unless a FEN says `ids:nodes`. They then count from 0.
constexpr int firstSquare = 8;

void requireRings(const Rules& rules) {
  if (hasRings(rules.board)) return;
  throw InputError(fmt::format(
      "a FEN describes the 24 points of three rings, a1 to g7, and {} has another board",
      printable(rules.label())));
}

/// Malom starts with a number for each point: -1 if it is empty, and else 0 or 1.
bool isMalom(std::string_view text) {
  constexpr std::size_t points = 24;
  const std::vector<std::string> words = splitWords(text.substr(0, 5 * points));
  const auto isPoint = [](const std::string& word) {
    return word == "-1" || word == "0" || word == "1";
  };
  return words.size() > points && std::all_of(words.begin(), words.begin() + points, isPoint);
}

/// Newer versions append named tokens, such as ids:nodes. In a move such as f2:d5, a point comes
/// before the colon.
bool isNamedToken(const std::string& word) {
  const std::size_t colon = word.find(':');
  return colon != std::string::npos && colon > 0 && !isDigit(word[colon - 1]);
}

class FenReader {
 public:
  /// Takes the fields from the front of `words`, and leaves what follows them.
  explicit FenReader(std::vector<std::string>& words) {
    words = splitWords(lowercase(joined(words)));
    firstNumber_ = std::ranges::count(words, "ids:nodes") > 0 ? 0 : firstSquare;
    std::erase_if(words, isNamedToken);
    if (words.size() < fewestFields) {
      throw InputError(
          fmt::format("it needs at least {} fields, and has {}", fewestFields, words.size()));
    }
    const auto isNumber = [](const std::string& word) {
      return word.find_first_not_of("-0123456789") == std::string::npos;
    };
    const auto end = std::find_if_not(words.begin() + fewestFields,
                                      words.begin() + std::min(words.size(), allFields), isNumber);
    fields_.assign(words.begin(), end);
    words.erase(words.begin(), end);
  }

  Snapshot read(const Rules& rules) const {
    const Board& board = rules.board;
    checkLetter(phase, "r p m o n");
    checkLetter(action, "p s r ?");
    Snapshot given = {.saysOver = fields_[phase] == "o"};
    readMen(board, given);
    checkLetter(side, "w b");
    given.whiteHand = count(whiteInHand);
    given.blackHand = count(blackInHand);
    given.toMove = parseColour(fields_[side]);
    if (fields_[action] == "r") given.owes = std::max(owed(given.toMove), 1);
    if (!given.saysOver && given.owes == 0 && owed(Colour::white) + owed(Colour::black) > 0)
      throw InputError("a removal is owed, but the action in field 4 is not r");
    if (!given.saysOver && owed(opposite(given.toMove)) > 0)
      throw InputError("under these rules only the side to move can owe a capture");
    if (rules.hasBans() && fields_.size() >= lastMills + 4) {
      given.whiteBack = wayBack(board, lastMills);
      given.blackBack = wayBack(board, lastMills + 2);
    }
    if (hasCounters()) {
      given.clock = count(fields_.size() - 2);
      given.moveNumber = std::max(count(fields_.size() - 1), 1);
    }
    return given;
  }

 private:
  enum Field : std::uint8_t {
    rings = 0,
    side = 1,
    phase = 2,
    action = 3,
    whiteOnBoard = 4,
    whiteInHand = 5,
    blackOnBoard = 6,
    blackInHand = 7,
    whiteOwes = 8,
    lastMills = 10,
  };

  void checkLetter(std::size_t field, std::string_view letters) const {
    oneOf(fmt::format("field {}", field + 1), fields_[field], splitWords(letters));
  }

  int count(std::size_t field) const {
    return countIn(fields_[field], fmt::format("field {}", field + 1));
  }

  // Older versions also end with the quiet plies and the move number. Before those, the one with 11
  // fields has a single count of removals, for the side to move. Other lengths are cut short.
  bool hasCounters() const {
    return fields_.size() == 11 || fields_.size() == 12 || fields_.size() >= allFields - 1;
  }

  int owed(Colour colour) const {
    const bool hasBoth = fields_.size() == fewestFields + 2 || fields_.size() > fewestFields + 3;
    if (hasBoth) return count(whiteOwes + static_cast<std::size_t>(colour));
    return fields_.size() > fewestFields && colour == parseColour(fields_[side]) ? count(whiteOwes)
                                                                                 : 0;
  }

  Point pointIn(const Board& board, std::size_t field) const {
    if (fields_[field] == (firstNumber_ == 0 ? "-1" : "0")) return noPoint;
    const int place = count(field) - firstNumber_;
    if (place >= 0 && place < board.size())
      return board.find(ringPoints.at(place / 8).at(place % 8)).value_or(0);
    throw InputError(fmt::format("field {} must be a point from {} to {}, not {}", field + 1,
                                 firstNumber_, firstNumber_ + board.size() - 1, fields_[field]));
  }

  /// The two fields hold the step that closed the side's last mill.
  Ban wayBack(const Board& board, std::size_t field) const {
    const Ban back = {.from = pointIn(board, field + 1), .to = pointIn(board, field)};
    return back.to == noPoint ? Ban() : back;
  }

  void readMen(const Board& board, Snapshot& given) const {
    readRings(board, respelled(fields_[rings], {{'o', "O"}, {'x', "X"}}), sanmillSigns, given);
    for (const auto& [field, men] :
         {std::pair(whiteOnBoard, given.white), {blackOnBoard, given.black}}) {
      if (count(field) == sizeOf(men)) continue;
      throw InputError(fmt::format("field {} counts {} on the board, and the rings show {}",
                                   field + 1, counted(count(field), "man", "men"), sizeOf(men)));
    }
  }

  std::vector<std::string> fields_;
  int firstNumber_;  ///< of the points
};

/// The step that has started each side's ban, or zeros.
std::string lastMillFields(const Rules& rules, const Turn& turn) {
  const Position position = turn.begun ? play(rules, turn.position, *turn.begun) : turn.position;
  const auto numberOf = [&](Point point) {
    for (int place = 0; place < rules.board.size() && point != noPoint; ++place) {
      if (ringPoints.at(place / 8).at(place % 8) == rules.board.name(point))
        return firstSquare + place;
    }
    return 0;
  };
  return joined(
      bothColours,
      [&](Colour side) {
        return fmt::format("{} {}", numberOf(position.ban(side).to),
                           numberOf(position.ban(side).from));
      },
      " ");
}

/// Takes the position from the front of `words`.
Situation readFields(const Rules& rules, std::vector<std::string>& words) {
  if (isMalom(joined(words))) {
    throw InputError(
        "this is a position in Malom's format, which is not read; give Sanmill's FEN, an MFEN or "
        "the moves");
  }
  requireRings(rules);
  const bool isInterchange = !words.empty() && isMfen(words.front());
  try {
    return (isInterchange ? takeMfen(rules.board, words) : FenReader(words).read(rules))
        .situation(rules);
  } catch (const InputError& error) {
    throw InputError(fmt::format("bad {}: {}", isInterchange ? "MFEN" : "FEN", error.what()));
  }
}

}  // namespace

// An MFEN has commas and semicolons within its fields, so only white space separates here.
FenText::FenText(std::string_view text) {
  const std::vector<std::string> words = splitAt(text, "");
  const auto keyword = std::ranges::find(words, "moves", lowercase);
  std::vector<std::string> played(keyword + (keyword == words.end() ? 0 : 1), words.end());
  std::erase_if(played, isNamedToken);
  moves = joined(played);
  auto first = words.begin();
  for (const char* opening : {"position", "fen"}) {
    if (first != keyword && lettersOf(*first) == opening) ++first;
  }
  fields.assign(first, keyword);
}

bool FenText::isStartOfGame() const {
  return !fields.empty() && lowercase(fields.front()) == "startpos";
}

Situation FenText::start(const Rules& rules) const {
  std::vector<std::string> left(fields.begin() + (isStartOfGame() ? 1 : 0), fields.end());
  Situation situation = isStartOfGame() ? Situation{.game = Game(rules)} : readFields(rules, left);
  std::erase_if(left, isNamedToken);
  if (!left.empty()) {
    situation.remarks.push_back(
        fmt::format("{} after the position is passed over; moves there need the word 'moves' first",
                    quote(joined(left))));
  }
  return situation;
}

bool looksLikeFen(std::string_view line) {
  const FenText text(line.substr(0, 200));
  if (text.fields.empty()) return false;
  const std::string& first = text.fields.front();
  const auto isRingSign = [](char sign) {
    return std::string_view("*@Oo").find(sign) != std::string_view::npos;
  };
  return text.isStartOfGame() || isMfen(first) || isMalom(line) ||
         (first.find('/') != std::string::npos && std::ranges::count_if(first, isRingSign) >= 16);
}

Situation parseFen(const Rules& rules, std::string_view text) {
  const FenText parts(text);
  Situation situation = parts.start(rules);
  playMoves(situation, parts.moves);
  return situation;
}

std::string fenOf(const Situation& situation) {
  const Game& game = situation.game;
  const Rules& rules = game.rules();
  requireRings(rules);
  const Position position = situation.shown();
  const auto signOn = [&](std::string_view name) {
    const Point point = rules.board.find(name).value_or(0);
    if (!contains(position.occupied(), point)) return std::string{sanmillSigns.empty};
    return std::string{contains(position.men(Colour::white), point) ? sanmillSigns.white
                                                                    : sanmillSigns.black};
  };
  const std::string men =
      joined(ringPoints, [&](const auto& ring) { return joined(ring, signOn, ""); }, "/");
  const bool isPlacing = game.position().isPlacing();
  const char stage = isPlacing ? 'p' : 'm';
  const char nextAction = isPlacing ? 'p' : 's';
  const bool owes = situation.owesCapture();
  const int owed = game.turn().menOwed(rules);
  // A set-up has no move number; the placements made are the least that it can be.
  const Position& first = game.positions().front();
  const int placed = std::max(Position::start(rules).inHand() - first.inHand(), 0);
  const int turn = placed % 2 == static_cast<int>(first.toMove) ? 0 : 1;
  const int number = situation.moveNumber(game.moves().size(), (placed + turn) / 2 + 1);
  return fmt::format("{} {} {} {} {} {} {} {} {} {} {} 0 {} {}", men,
                     colourName(position.toMove)[0], game.ending() ? 'o' : stage,
                     owes ? 'r' : nextAction, sizeOf(position.men(Colour::white)),
                     position.hand(Colour::white), sizeOf(position.men(Colour::black)),
                     position.hand(Colour::black), position.toMove == Colour::white ? owed : 0,
                     position.toMove == Colour::black ? owed : 0,
                     lastMillFields(rules, game.turn()), game.shownClock(), number);
}

}  // namespace morris
