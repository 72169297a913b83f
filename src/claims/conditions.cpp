#include "claims/conditions.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "base/error.h"
#include "base/text.h"
#include "game/names.h"
#include "game/tactics.h"
#include "notation/move_text.h"
#include "surveys/position_walk.h"

namespace morris {

struct Conditions::Case {
  const Inquiry& inquiry;
  const Oracle* other;
  const Rules& rules;
  Position position;
  Move move;
  int number;
  PointSet points;
  Move given;

  Position after() const { return play(rules, position, move); }
  Outcome outcome() const { return inquiry.outcome(); }
};

namespace {

using Case = Conditions::Case;

bool isThreatened(const Rules& rules, const Position& position) {
  return threatPoints(rules, position) != 0;
}

bool forks(const Rules& rules, const Position& position, Move move) {
  const Position after = play(rules, position, move);
  return sizeOf(threatPoints(rules, after)) >= 2 && linePoints(rules, after) == 0;
}

bool allowsFork(const Case& c) {
  return std::ranges::any_of(legalMoves(c.rules, c.after()),
                             [&](Move reply) { return forks(c.rules, c.after(), reply); });
}

/// The empty points of the lines in which the waiting side lacks just one man.
PointSet openPoints(const Rules& rules, const Position& position) {
  PointSet points = 0;
  for (const PointSet line : rules.board.lineSets()) {
    if (containsAll(rules.homeOf(opposite(position.toMove)), line)) continue;
    if (sizeOf(line & ~position.waiting) == 1) points |= line & ~position.occupied();
  }
  return points;
}

bool isValuedOtherwise(const Case& c) {
  const auto twin = counterpart(c.position, c.rules, c.other->rules());
  return twin && c.other->ask(*twin).outcome() != c.outcome();
}

/// The steps from a man to a neighbouring empty point that the mover has after `move`.
int slidesAfter(const Rules& rules, const Position& position, Move move) {
  const Position after = play(rules, position, move);
  int slides = 0;
  for (const Point man : PointsOf(after.waiting)) {
    slides += sizeOf(rules.board.neighbours(man) & ~after.occupied());
  }
  return slides;
}

bool leavesMostSlides(const Case& c) {
  const int slides = slidesAfter(c.rules, c.position, c.move);
  return std::ranges::none_of(legalMoves(c.rules, c.position), [&](Move move) {
    return slidesAfter(c.rules, c.position, move) > slides;
  });
}

bool blocks(const Case& c) { return stopsThreat(c.rules, c.position, c.move); }

bool keepsOutcome(const Case& c) { return c.inquiry.secures(c.move, c.outcome()); }

enum class Takes : std::uint8_t { nothing, number, points };

struct Entry {
  std::string_view name;
  /// For a sentence. It has {so|not so} for the two senses, and # for the number or the points.
  std::string_view phrase;
  bool (*test)(const Case&);
  Takes takes = Takes::nothing;
  bool needsValues = false;
};

constexpr std::string_view valuedOtherwise = "valued otherwise";
constexpr std::string_view anyMove = "any";

constexpr auto positionEntries = std::to_array<Entry>({
    {"placing", "the mover {has|has no} men to place",
     [](const Case& c) { return c.position.isPlacing(); }},
    {"moving", "the mover {has no|has} men to place",
     [](const Case& c) { return !c.position.isPlacing(); }},
    {"white to move", "{White|Black} is to move",
     [](const Case& c) { return c.position.toMove == Colour::white; }},
    {"black to move", "{Black|White} is to move",
     [](const Case& c) { return c.position.toMove == Colour::black; }},
    {"men placed", "the number of men placed {is|is not} #",
     [](const Case& c) {
       return Position::start(c.rules).inHand() - c.position.inHand() == c.number;
     },
     Takes::number},
    {"men in hand", "the mover {has|does not have} # in hand",
     [](const Case& c) { return c.position.hand(c.position.toMove) == c.number; }, Takes::number},
    {"opponent can place", "the opponent {has a|has no} man in hand",
     [](const Case& c) { return c.position.waitingHand > 0; }},
    {"empty", "there {is no|is a} man on #",
     [](const Case& c) { return (c.position.occupied() & c.points) == 0; }, Takes::points},
    {"own man on", "the mover {holds|does not hold} #",
     [](const Case& c) { return containsAll(c.position.mover, c.points); }, Takes::points},
    {"enemy man on", "the opponent {holds|does not hold} #",
     [](const Case& c) { return containsAll(c.position.waiting, c.points); }, Takes::points},
    {"open two", "the opponent {has a|has no} line that lacks just one man",
     [](const Case& c) { return openPoints(c.rules, c.position) != 0; }},
    {"threatened", "the opponent {threatens|does not threaten} to make a line",
     [](const Case& c) { return isThreatened(c.rules, c.position); }},
    {"win in one", "the mover {can|cannot} win at once",
     [](const Case& c) { return canWinAtOnce(c.rules, c.position); }},
    {"no move", "the mover {has no|has a} move",
     [](const Case& c) {
       return leavesNoMove(endingOf(c.rules, c.position)) ||
              legalMoves(c.rules, c.position).contains(Move::pass());
     }},
    {"ended in a win", "the game {has|has not} been won",
     [](const Case& c) { return endsIn(c.rules, c.position, Outcome::loss); }},
    {"ended in a draw", "the game {has|has not} ended in a draw",
     [](const Case& c) { return endsIn(c.rules, c.position, Outcome::draw); }},
    {"won", "the mover {can|cannot} force a win",
     [](const Case& c) { return c.outcome() == Outcome::win; }, Takes::nothing, true},
    {"drawn", "best play {draws|does not draw}",
     [](const Case& c) { return c.outcome() == Outcome::draw; }, Takes::nothing, true},
    {"lost", "the mover {is|is not} lost",
     [](const Case& c) { return c.outcome() == Outcome::loss; }, Takes::nothing, true},
    {valuedOtherwise, "the other rules give {another|the same} outcome", isValuedOtherwise,
     Takes::nothing, true},
});

constexpr auto moveEntries = std::to_array<Entry>({
    {anyMove, "{is|is not} legal", [](const Case& /*c*/) { return true; }},
    {"to", "{goes|does not go} to #",
     [](const Case& c) { return (c.points & setOf(c.move.to)) != 0; }, Takes::points},
    {"from", "{comes|does not come} from #",
     [](const Case& c) { return (c.points & setOf(c.move.from)) != 0; }, Takes::points},
    {"makes a line", "{makes|does not make} a line",
     [](const Case& c) { return linesMade(c.rules, c.position, c.move) > 0; }},
    {"threatens", "{threatens|does not threaten} to make a line",
     [](const Case& c) { return isThreatened(c.rules, c.after()); }},
    {"forks", "{makes|does not make} a fork",
     [](const Case& c) { return forks(c.rules, c.position, c.move); }},
    {"allows a line", "{lets|does not let} the opponent make a line",
     [](const Case& c) { return linePoints(c.rules, c.after()) != 0; }},
    {"allows a fork", "{lets|does not let} the opponent make a fork", allowsFork},
    {"fills an open two", "{takes|does not take} the last point of an opponent's line",
     [](const Case& c) { return (openPoints(c.rules, c.position) & setOf(c.move.to)) != 0; }},
    {"blocks", "{stops|does not stop} a threat", blocks},
    {"forced block", "{is|is not} a forced block",
     [](const Case& c) { return blocks(c) && linePoints(c.rules, c.position) == 0; }},
    {"leaves the most slides", "{leaves|does not leave} its side the most slides",
     leavesMostSlides},
    {"leaves a needed point", "{opens|does not open} a point that the opponent needs for a line",
     [](const Case& c) {
       return c.move.isStep() && contains(linePoints(c.rules, c.after()), c.move.from);
     }},
    {"keeps the outcome", "{keeps|does not keep} the outcome", keepsOutcome, Takes::nothing, true},
    {"throws away the outcome", "{throws|does not throw} away the outcome",
     [](const Case& c) { return !keepsOutcome(c); }, Takes::nothing, true},
    {"loses", "{loses|does not lose}",
     [](const Case& c) { return !c.inquiry.secures(c.move, Outcome::draw); }, Takes::nothing, true},
});

std::span<const Entry> entriesFor(Conditions::Subject subject) {
  if (subject == Conditions::Subject::move) return moveEntries;
  return positionEntries;
}

std::string phraseOf(std::string_view form, bool isNegated, std::string_view given) {
  const std::size_t open = form.find('{');
  const std::size_t bar = form.find('|');
  const std::size_t close = form.find('}');
  const std::string_view sense =
      isNegated ? form.substr(bar + 1, close - bar - 1) : form.substr(open + 1, bar - open - 1);
  return respelled(fmt::format("{}{}{}", form.substr(0, open), sense, form.substr(close + 1)),
                   {{'#', given}});
}

std::vector<std::string> pointsOfMove(std::string word) {
  if (word == "pass") return {};
  for (auto at = word.find('x', 2); at != std::string::npos; at = word.find('x', at + 3))
    word[at] = ' ';
  if (const std::size_t dash = word.find('-'); dash != std::string::npos) word[dash] = ' ';
  return splitWords(word);
}

bool isSpelledAsMove(const std::string& word) {
  if (word == "pass") return true;
  const std::vector<std::string> names = pointsOfMove(word);
  const auto isPoint = [](const std::string& name) { return Place::named(name).has_value(); };
  return !names.empty() && word.starts_with(names.front()) && word.ends_with(names.back()) &&
         word.find(' ') == std::string::npos && std::ranges::all_of(names, isPoint);
}

/// Reads such a word, legal or not.
Move moveIn(const Field& field, const Board& board, const std::string& word) {
  if (!isSpelledAsMove(word)) field.fail(quote(word) + " is not a move, such as a1 or a1-b2");
  for (const std::string& name : pointsOfMove(word)) pointIn(field, board, name);
  try {
    return parseMove(board, word);
  } catch (const InputError& error) {
    field.fail(error.what());
  }
}

}  // namespace

Point pointIn(const Field& field, const Board& board, const std::string& name) {
  if (!Place::named(name)) field.fail(quote(name) + " is not the name of a point, such as a1");
  if (const auto point = board.find(name)) return *point;
  throw UnfitBoard(fmt::format("{}: the board has no point {}", printable(field.place), name));
}

std::vector<Move> movesIn(const Field& field, const Board& board) {
  return mapped(field.words(), [&](const std::string& word) { return moveIn(field, board, word); });
}

Conditions::Conditions(const Field* field, Subject subject, const Oracle& oracle,
                       const Oracle* other)
    : oracle_(&oracle), other_(other) {
  if (field == nullptr) return;
  for (const Field& item : field->items()) terms_.push_back(read(item, subject));
  text_ = listed(mapped(terms_, &Term::phrase), "and");
  // Values cost the most, so they are asked for last.
  std::ranges::sort(terms_, {}, &Term::needsValues);
}

std::vector<std::string> Conditions::names(Subject subject) {
  return mapped(entriesFor(subject), &Entry::name);
}

std::vector<std::string> Conditions::visibleSorts(const Board& board) {
  std::vector<std::string> sorts;
  std::vector<std::string> withPoints;
  for (const Entry& entry : moveEntries) {
    if (entry.needsValues || entry.name == anyMove) continue;
    if (entry.takes == Takes::nothing) sorts.emplace_back(entry.name);
    for (PointSet left = entry.takes == Takes::points ? board.points() : 0; left != 0;) {
      PointSet alike = 0;
      for (const Permutation& symmetry : board.symmetries())
        alike |= symmetry.ofSet(only(lowestOf(left)));
      withPoints.push_back(fmt::format("{} {}", entry.name, pointNames(board, alike)));
      left ^= alike;
    }
  }
  sorts.insert(sorts.end(), withPoints.begin(), withPoints.end());
  return sorts;
}

Conditions::Term Conditions::read(const Field& field, Subject subject) const {
  const Board& board = oracle_->rules().board;
  std::string text;
  for (const std::string& word : splitWords(lowercase(field.text()))) text += word + " ";
  Term term{.isNegated = text.starts_with("not ")};
  if (term.isNegated) text.erase(0, 4);
  const std::string written(trim(text));

  if (subject == Subject::move && isSpelledAsMove(written)) {
    term.test = [](const Case& c) { return c.move == c.given; };
    term.given = moveIn(field, board, written);
    term.phrase = phraseOf("{is|is not} #", term.isNegated, written);
    for (const std::string& name : pointsOfMove(written)) {
      term.points |= only(pointIn(field, board, name));
    }
    return term;
  }
  const auto entries = entriesFor(subject);
  const auto entry = std::ranges::find_if(entries, [&](const Entry& known) {
    return known.takes == Takes::nothing ? written == known.name
                                         : text.starts_with(std::string(known.name) + " ");
  });
  if (entry == entries.end()) {
    field.fail(fmt::format(
        "unknown {} {}{}", subject == Subject::move ? "sort of move" : "condition", quote(written),
        didYouMean(written, names(subject), "; there are " + listed(names(subject), "and"))));
  }
  if (entry->name == valuedOtherwise && other_ == nullptr) {
    field.fail("'valued otherwise' needs a claim of the kind 'exists' with other_rules");
  }
  term.test = entry->test;
  term.needsValues = entry->needsValues;
  Field rest = field;
  rest.key = "what follows " + quote(entry->name);
  rest.scalar = trim(text.substr(entry->name.size()));
  if (entry->takes == Takes::number) term.number = rest.integer(0, 2 * maxMen);
  if (entry->takes == Takes::points) {
    for (const std::string& name : rest.words()) term.points |= only(pointIn(field, board, name));
    if (term.points == 0) field.fail(quote(entry->name) + " needs one or more points after it");
  }
  const bool needsAll = entry->name.ends_with(" on");
  term.phrase =
      phraseOf(entry->phrase, term.isNegated, listed(rest.words(), needsAll ? "and" : "or"));
  return term;
}

bool Conditions::holdFor(const Question& question, Move move) const {
  const Inquiry inquiry = oracle_->ask(question);
  return std::ranges::all_of(terms_, [&](const Term& term) {
    return term.isNegated != term.test({.inquiry = inquiry,
                                        .other = other_,
                                        .rules = oracle_->rules(),
                                        .position = question.turn.position,
                                        .move = move,
                                        .number = term.number,
                                        .points = term.points,
                                        .given = term.given});
  });
}

std::vector<Move> Conditions::movesIn(const Rules& rules, const Position& position) const {
  std::vector<Move> moves = movesByRank(rules, position);
  std::erase_if(moves, [&](Move move) { return !holdFor({rules, position}, move); });
  return moves;
}

PointSet Conditions::namedPoints() const {
  PointSet points = 0;
  for (const Term& term : terms_) points |= term.points;
  return points;
}

}  // namespace morris
