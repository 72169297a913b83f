#include "game/rules.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <climits>
#include <map>

#include "base/shell.h"
#include "base/text.h"
#include "game/names.h"
#include "game/position.h"
#include "game/rule_keys.h"

namespace morris {
namespace {

std::string hashedLines(const Rules& rules, RuleKey::Part part) {
  std::multimap<int, std::string> lines;
  for (const RuleKey& key : ruleKeys()) {
    const auto isChanged = [&key](Rules copy) { return key.reset(copy); };
    if (key.part != part || (!key.hashedLine && !isChanged(rules))) continue;
    lines.emplace(key.hashedLine.value_or(INT_MAX),
                  key.name + " " + spelled(key.type.get(rules), "0", "none"));
  }
  return joined(mapped(lines, [](const auto& line) { return line.second; }), "\n") + "\n";
}

}  // namespace

bool Rules::placesFirst() const {
  const int lead = whitesLeadInHand();
  return moving == Moving::none ||
         (!placeOrMove && (lead == 0 || lead == 1) && (!passes() || noPlacingOn == 0));
}

bool Rules::hasPlainBan() const {
  return firstManNotOn == 0 ||
         ((whiteStartsOn | blackStartsOn) == 0 && (firstManNotOn | noPlacingOn) != board.points());
}

bool Rules::coloursMatter() const {
  return !hasPlainBan() || std::ranges::any_of(bothColours, [&](Colour colour) {
    return board.lineSets().inLines(homeOf(colour)) != 0;
  });
}

bool Rules::areKeptBy(const Permutation& symmetry) const {
  const auto keeps = [&](PointSet set) { return symmetry.ofSet(set) == set; };
  // A plain ban costs no symmetry: the empty board is its own image, and never comes again.
  if (!hasPlainBan() && !(keeps(firstManNotOn) && keeps(whiteStartsOn) && keeps(blackStartsOn))) {
    return false;
  }
  for (const Point from : PointsOf(moving == Moving::hop ? board.points() : 0)) {
    for (const auto [over, to] : board.hopsFrom(from)) {
      const Board::Hop image = {.over = symmetry.ofPoint(over), .to = symmetry.ofPoint(to)};
      if (std::ranges::count(board.hopsFrom(symmetry.ofPoint(from)), image) == 0) return false;
    }
  }
  return keeps(noPlacingOn) && keeps(board.lineSets().inLines(homeOf(Colour::white))) &&
         keeps(board.lineSets().inLines(homeOf(Colour::black)));
}

std::string Rules::label() const { return changes.empty() ? name : name + " " + joined(changes); }

std::vector<std::string> Rules::arguments() const {
  std::vector<std::string> words = {pathArgument(name)};
  for (const std::string& change : changes) words.insert(words.end(), {"--set", change});
  return words;
}

std::string valueRulesText(const Rules& rules, TableKind kind) {
  const Board& board = rules.board;
  std::string text = hashedLines(rules, RuleKey::Part::tables);
  if (kind == TableKind::stretches) {
    text += fmt::format("move_limit {}\n", rules.firstLimit().value_or(0));
    if (rules.lastLimit() != rules.firstLimit())
      text += fmt::format("endgame_limit {}\n", rules.lastLimit().value_or(0));
  }
  text += fmt::format("points {}\nlines", pointNames(board, board.points()));
  for (const PointSet line : board.lineSets()) text += " " + pointNames(board, line, "-");
  text += "\njoins";
  for (const auto& [first, second] : board.joins()) {
    text += " " + pointNames(board, only(first) | only(second), "-");
  }
  // Only a hop goes by the order of the points along a line.
  if (rules.moving != Moving::hop) return text + "\n";
  text += "\nhops";
  for (const Point from : PointsOf(board.points())) {
    for (const auto [over, to] : board.hopsFrom(from)) {
      if (from < to)
        text += fmt::format(" {}-{}-{}", board.name(from), board.name(over), board.name(to));
    }
  }
  return text + "\n";
}

std::vector<std::string> changesForNoLimit(const Rules& rules) {
  std::vector<std::string> changes;
  if (rules.moveLimit) changes.emplace_back("move_limit=none");
  if (rules.endgameLimit) changes.emplace_back("endgame_limit=none");
  return changes;
}

std::string limitsName(const Rules& rules) {
  const int first = rules.firstLimit().value_or(0);
  const int last = rules.lastLimit().value_or(0);
  return first == last ? fmt::to_string(first) : fmt::format("{}-endgame-{}", first, last);
}

Rules withSymmetriesOfPlay(const Rules& rules) {
  Rules kept = rules;
  const Position start = Position::start(rules);
  kept.board.useSymmetriesThat([&](const Permutation& symmetry) {
    return rules.areKeptBy(symmetry) && start.image(symmetry) == start &&
           symmetry.ofSet(rules.firstManNotOn) == rules.firstManNotOn;
  });
  return kept;
}

Rules withoutFolders(Rules rules) {
  const auto fileIn = [](const std::string& path) { return path.substr(path.rfind('/') + 1); };
  if (rules.title == rules.name) rules.title = fileIn(rules.title);
  rules.name = fileIn(rules.name);
  for (const std::string key = "board="; std::string& change : rules.changes) {
    if (change.starts_with(key)) change = key + fileIn(change.substr(key.size()));
  }
  return rules;
}

std::string digest(const std::string& text) {
  return fmt::format("{:016x}", XXH3_64bits(text.data(), text.size()));
}

std::string tableFingerprint(const Rules& rules) { return digest(valueRulesText(rules)); }

std::string fingerprint(const Rules& rules) {
  return digest(valueRulesText(rules) + hashedLines(rules, RuleKey::Part::history));
}

}  // namespace morris
