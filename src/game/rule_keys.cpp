#include "game/rule_keys.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "game/names.h"

namespace morris {
namespace {

using Type = RuleKey::Type;

Type number(int Rules::* rule, int least, int most) {
  return {[=](Rules& rules, const Field& field) { rules.*rule = field.integer(least, most); },
          [=](const Rules& rules) { return rules.*rule; }};
}

Type countOrNone(std::optional<int> Rules::* rule, int least) {
  return {[=](Rules& rules, const Field& field) {
            const std::string word = lowercase(field.text());
            const bool isNone = word.empty() || word == "none" || word == "false";
            rules.*rule = isNone ? std::nullopt : std::optional(field.integer(least, 1'000'000));
          },
          [=](const Rules& rules) { return rules.*rule ? *(rules.*rule) : RuleValue(); }};
}

Type yesOrNo(bool Rules::* rule, bool ifBlank = false) {
  return {[=](Rules& rules, const Field& field) {
            rules.*rule = field.isBlank() ? ifBlank : field.boolean();
          },
          [=](const Rules& rules) { return rules.*rule; }};
}

/// `words` are in the order of the enumeration. `inEffect` is for a rule that another may overrule.
template <class Enum, class InEffect = Enum Rules::*>
Type oneOf(Enum Rules::* rule, const std::vector<std::string>& words, InEffect inEffect = {}) {
  return {[=](Rules& rules, const Field& field) {
            rules.*rule = static_cast<Enum>(field.isBlank() ? 0 : field.choice(words));
          },
          [=](const Rules& rules) {
            return words.at(inEffect ? static_cast<int>(std::invoke(inEffect, rules))
                                     : static_cast<int>(rules.*rule));
          }};
}

Type points(PointSet Rules::* rule) {
  return {[=](Rules& rules, const Field& field) {
            rules.*rule = 0;
            for (const std::string& name : field.words()) {
              const auto point = rules.board.find(name);
              if (!point) field.fail(field.key + ": the board has no point " + quote(name));
              const bool isMen = rule == &Rules::whiteStartsOn || rule == &Rules::blackStartsOn;
              if (isMen && contains(rules.*rule, *point)) field.fail("two men start on " + name);
              rules.*rule |= only(*point);
            }
            if (rule == &Rules::firstManNotOn && rules.*rule == rules.board.points()) {
              if (rules.*rule != 0) field.fail(field.key + " leaves the first man no point");
            }
          },
          [=](const Rules& rules) { return namesOf(rules.board, rules.*rule); }};
}

// The next two give what is in effect, so that spelling out a default changes no fingerprint.
Type blackMen() {
  return {[](Rules& rules, const Field& field) {
            rules.blackMen.reset();
            if (!field.isBlank()) rules.blackMen = field.integer(1, maxMen);
          },
          [](const Rules& rules) { return rules.menOf(Colour::black); }};
}

Type fullBoard() {
  return {
      [](Rules& rules, const Field& field) {
        rules.fullBoard.reset();
        if (!field.isBlank()) rules.fullBoard = Blocked(field.choice({"loses", "draws"}));
      },
      [](const Rules& rules) { return std::string(rules.fullBoardDraws() ? "draws" : "loses"); }};
}

/// Yes or no, or one of two words.
Type protection() {
  const std::vector<std::string> words = {"false", "true", "always", "above_three"};
  return {[=](Rules& rules, const Field& field) {
            const auto named = std::ranges::find(words, lettersOf(field.text()), lettersOf);
            auto index = static_cast<std::size_t>(named - words.begin());
            try {
              if (named == words.end()) index = !field.isBlank() && field.boolean() ? 1 : 0;
            } catch (const InputError&) {
              index = field.choice(words);  // fails too, and lists them all
            }
            rules.millsProtect = static_cast<Protection>(index);
          },
          [=](const Rules& rules) {
            const auto index = static_cast<std::size_t>(rules.millsProtect);
            return index < 2 ? RuleValue(index == 1) : words[index];
          }};
}

/// A text for each value of the rule, in the order of its enumeration.
template <class Rule>
RuleKey::Wording byValue(Rule rule, const std::vector<std::string>& texts) {
  return [=](const Rules& rules) { return texts.at(static_cast<int>(std::invoke(rule, rules))); };
}

RuleKey::Wording naming(PointSet Rules::* rule, std::string_view form,
                        const std::string& none = "") {
  return [=](const Rules& rules) {
    const std::string names = pointNames(rules.board, rules.*rule, ", ");
    return names.empty() ? none : fmt::format(fmt::runtime(form), names);
  };
}

std::string menWording(const Rules& rules) {
  const int black = rules.menOf(Colour::black);
  if (black == rules.men) return fmt::format("{} a side", black);
  return fmt::format("{} for White, {} for Black", rules.men, black);
}

std::string menTeaching(const Rules& rules) {
  const int white = rules.firstHand(Colour::white);
  const int black = rules.firstHand(Colour::black);
  if (white != black)
    return fmt::format("White places {} and Black {}", counted(white, "man", "men"), black);
  return white == 0 ? "Each side finds its men set up"
                    : "Each side places " + counted(white, "man", "men");
}

std::string fullBoardWording(const Rules& rules) {
  if (rules.fullBoardDraws() == rules.blockedDraws()) return "";
  return rules.fullBoardDraws() ? "draws" : "loses for the side to move";
}

std::string repetitionWording(const Rules& rules) {
  if (!rules.repetitions) return "never draws";
  return fmt::format("a position that occurs {} times draws", *rules.repetitions);
}

std::string moveLimitWording(const Rules& rules) {
  return rules.moveLimit ? pliesText(*rules.moveLimit) + " with no placement or capture" : "none";
}

std::string endgameLimitWording(const Rules& rules) {
  return rules.endgameLimit ? pliesText(*rules.endgameLimit) + " once a side has three men" : "";
}

}  // namespace

std::string spelled(const RuleValue& value, const std::string& nothing,
                    const std::string& noPoints) {
  return std::visit(
      [&]<class Kind>(const Kind& held) -> std::string {
        if constexpr (std::is_same_v<Kind, std::nullptr_t>) {
          return nothing;
        } else if constexpr (std::is_same_v<Kind, std::vector<std::string>>) {
          return held.empty() ? noPoints : joined(held);
        } else {
          return fmt::format("{}", held);
        }
      },
      value);
}

bool RuleKey::reset(Rules& rules) const {
  const RuleValue before = type.get(rules);
  if (byDefault) type.read(rules, {.scalar = *byDefault});
  return type.get(rules) != before;
}

const std::vector<RuleKey>& ruleKeys() {
  using R = const Rules&;
  static const std::vector<RuleKey> keys = {
      {.name = "men",
       .type = number(&Rules::men, 1, maxMen),
       .hashedLine = 1,
       .heading = {1, "men"},
       .wording = menWording,
       .teaching = menTeaching},
      {.name = "line",
       .type = oneOf(&Rules::line, {"wins", "captures"}),
       .hashedLine = 2,
       .heading = {4, "a line"},
       .wording = byValue(&Rules::line,
                          {"wins", "takes an enemy man; a side with fewer than three loses"})},
      {.name = "moving",
       .type = oneOf(&Rules::moving, {"slide", "jump", "none", "hop"}),
       .byDefault = "slide",
       .hashedLine = 3,
       .heading = {3, "men move"},
       .wording = byValue(&Rules::moving, {"along a join to the next point", "to any empty point",
                                           "never", "along a join, or along a line over one man"}),
       .teaching = byValue(
           &Rules::moving,
           {", then slides one a turn to the next point.",
            ", then moves one a turn to any empty point.", ", and they stay put.",
            ", then slides one a turn to the next point, or hops it along a line over one man."})},
      {.name = "first_man_not_on",
       .type = points(&Rules::firstManNotOn),
       .byDefault = "",
       .hashedLine = 7,
       .heading = {2, "first man"},
       .wording = naming(&Rules::firstManNotOn, "not on {}", "anywhere"),
       .teaching = naming(&Rules::firstManNotOn, " The first man may not go on {}.")},
      {.name = "blocked",
       .type = oneOf(&Rules::blocked, {"loses", "draws", "passes"}, &Rules::whenBlocked),
       .byDefault = "loses",
       .hashedLine = 4,
       .heading = {5, "no move"},
       .wording = byValue(&Rules::whenBlocked,
                          {"loses", "draws", "passes; if neither side can move, it is a draw"}),
       .teaching = byValue(&Rules::passes, {"", " A side with no move passes."})},
      {.name = "repetitions",
       .type = countOrNone(&Rules::repetitions, 2),
       .byDefault = "3",
       .part = RuleKey::Part::history,
       .hashedLine = 1,
       .heading = {6, "repetition"},
       .wording = repetitionWording},
      {.name = "move_limit",
       .type = countOrNone(&Rules::moveLimit, 1),
       .byDefault = "none",
       .part = RuleKey::Part::history,
       .hashedLine = 2,
       .heading = {7, "move limit"},
       .wording = moveLimitWording},
      {.name = "flying",
       .type = yesOrNo(&Rules::flying),
       .byDefault = "false",
       .hashedLine = 5,
       .heading = {3, "men move"},
       .wording =
           byValue([](R r) { return r.movesAnywhere(fewestMen) && r.moving != Moving::jump; },
                   {"", "; a side down to three flies to any empty point"}),
       .teaching =
           byValue([](R r) { return r.movesAnywhere(fewestMen) && r.moving != Moving::jump; },
                   {"", " A side with three men flies to any empty point."}),
       .withoutCaptures = R"(; to let men go anywhere, use moving = "jump")"},
      {.name = "mills_protect",
       .type = protection(),
       .byDefault = "true",
       .hashedLine = 6,
       .heading = {4, "a line"},
       .wording = byValue([](R r) { return r.captures() ? r.millsProtect : Protection::never; },
                          {"", ", from a mill only if all are in mills", ", never from a mill",
                           ", from a mill only if a side has just three"}),
       .teaching = byValue(
           &Rules::millsProtect,
           {"", " A man in a mill is safe while any is outside one.", " A man in a mill is safe.",
            " A man in a mill is safe unless a side has just three."}),
       .withoutCaptures = ""},
      {.name = "black_men", .type = blackMen(), .byDefault = ""},
      {.name = "white_starts_on",
       .type = points(&Rules::whiteStartsOn),
       .byDefault = "",
       .heading = {1, "white starts"},
       .wording = naming(&Rules::whiteStartsOn, "on {}")},
      {.name = "black_starts_on",
       .type = points(&Rules::blackStartsOn),
       .byDefault = "",
       .heading = {2, "black starts"},
       .wording = naming(&Rules::blackStartsOn, "on {}")},
      {.name = "starting_lines_count",
       .type = yesOrNo(&Rules::startingLinesCount, true),
       .byDefault = "true",
       .heading = {4, "starting lines"},
       .wording =
           byValue(&Rules::startingLinesCount, {"never count for the side that fills them", ""}),
       .teaching = byValue(&Rules::startingLinesCount,
                           {" A line that a side starts on does not count for it.", ""})},
      {.name = "no_placing_on",
       .type = points(&Rules::noPlacingOn),
       .byDefault = "",
       .heading = {2, "no placing"},
       .wording = naming(&Rules::noPlacingOn, "on {}"),
       .teaching = naming(&Rules::noPlacingOn, " No man is placed on {}.")},
      {.name = "place_or_move",
       .type = yesOrNo(&Rules::placeOrMove),
       .byDefault = "false",
       .heading = {3, "men in hand"},
       .wording = byValue(&Rules::placeOrMove, {"", "a side may place one, or move"}),
       .teaching =
           byValue(&Rules::placeOrMove, {"", " A side may also move before it has placed all."})},
      {.name = "full_board",
       .type = fullBoard(),
       .byDefault = "",
       .heading = {5, "full board"},
       .wording = fullBoardWording},
      {.name = "double_mill",
       .type = oneOf(&Rules::doubleMill, {"takes_one", "takes_two"}),
       .byDefault = "takes_one",
       .heading = {4, "two lines"},
       .wording = byValue(&Rules::doubleMill, {"", "at once take two men"}),
       .teaching = byValue(&Rules::doubleMill, {"", " Two mills at once take two men."}),
       .withoutCaptures = ""},
      {.name = "mill_to_mill",
       .type = oneOf(&Rules::millToMill, {"free", "no_return"}),
       .byDefault = "free",
       .heading = {4, "mill to mill"},
       .wording =
           byValue(&Rules::millToMill, {"", "a man who steps so may not step straight back"}),
       .teaching = byValue(&Rules::millToMill,
                           {"", " A man who steps from mill to mill may not step straight back."}),
       .withoutCaptures = ""},
      {.name = "endgame_limit",
       .type = countOrNone(&Rules::endgameLimit, 1),
       .byDefault = "none",
       .part = RuleKey::Part::history,
       .heading = {7, "endgame limit"},
       .wording = endgameLimitWording}};
  return keys;
}

std::string howToPlay(const Rules& rules) {
  const Board& board = rules.board;
  std::string moving;
  std::string capturing;
  for (const RuleKey& rule : ruleKeys()) {
    if (rule.teaching) (rule.withoutCaptures ? capturing : moving) += rule.teaching(rules);
  }
  const auto isOfThree = [](const Board::Line& line) { return line.size() == 3; };
  const std::string_view solid = board.links().empty() ? "" : " solid";
  const std::string line = std::ranges::all_of(board.lines(), isOfThree)
                               ? fmt::format("Three in a{} line", solid)
                               : fmt::format("A full{} line", solid);
  const std::string_view links = solid.empty() ? "" : " Dotted joins are only for moving.";
  if (!rules.captures()) return fmt::format("{} {} wins.{}", moving, line, links);
  return fmt::format("{} {} is a mill, and takes an enemy man.{}{} A side with two men{} has lost.",
                     moving, line, links, capturing,
                     rules.blockedDraws() ? "" : ", or with no move,");
}

}  // namespace morris
