#include "support/random_rules.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "game/names.h"
#include "notation/rule_file.h"

namespace morris::test {
namespace {

struct Dice {
  std::mt19937& random;

  int below(unsigned bound) const { return static_cast<int>(random() % bound); }
  bool oneIn(unsigned bound) const { return below(bound) == 0; }
  std::string among(const std::vector<std::string>& choices) const {
    return choices[below(choices.size())];
  }
};

std::string randomBoard(const Dice& dice) {
  const int columns = 2 + dice.below(2);
  const int rows = columns == 2 ? 3 + dice.below(3) : 3;
  const bool mirrored = dice.oneIn(2);
  const auto groups = [&](int count, bool areLines) {
    std::vector<std::string> texts;
    for (int group = 0; group < count; ++group) {
      std::vector<int> cells;
      for (const int size = areLines ? 3 + int{dice.oneIn(5)} : 2; std::ssize(cells) < size;) {
        const int cell = dice.below(columns * rows);
        if (std::ranges::count(cells, cell) == 0) cells.push_back(cell);
      }
      for (int side = 0; side <= int{mirrored}; ++side) {
        std::string text;
        for (const int cell : cells) {
          const int column = side == 0 ? cell % columns : columns - 1 - cell % columns;
          text += Place{.column = column, .row = cell / columns}.name() + " ";
        }
        texts.push_back('"' + text + '"');
      }
    }
    return fmt::format("[{}]", fmt::join(texts, ","));
  };
  const std::string lines = groups(1 + dice.below(6), true);
  return fmt::format("[board]\nlines = {}\nlinks = {}", lines, groups(dice.below(4), false));
}

std::vector<std::string> randomChanges(const Dice& dice, const Board& board) {
  const bool captures = dice.below(3) > 0;
  const auto men = [&] { return std::to_string((captures ? 3 : 2) + dice.below(3)); };
  const auto points = [&] {
    PointSet set = 0;
    if (dice.oneIn(4)) set = board.lineSets().all()[dice.below(board.lineSets().all().size())];
    for (int left = set == 0 ? 1 + dice.below(2) : 0; left > 0; --left)
      set |= only(dice.below(board.size()));
    return pointNames(board, set);
  };
  std::vector<std::string> changes = {
      captures ? "line=captures" : "line=wins",
      "men=" + men(),
      "moving=" + dice.among({"slide", "slide", "slide", "slide", "jump", "none", "hop"}),
      "blocked=" + dice.among({"loses", "loses", "loses", "draws", "draws", "passes"}),
      "full_board=" + dice.among({"", "loses", "draws"}),
      "mills_protect=" + dice.among({"true", "false", "always", "above_three"}),
      "double_mill=" + dice.among({"takes_one", "takes_two"}),
      "starting_lines_count=" + dice.among({"true", "false"})};
  if (captures && dice.oneIn(2)) changes.emplace_back("flying=true");
  if (dice.oneIn(3)) changes.emplace_back("place_or_move=true");
  if (dice.oneIn(3)) changes.push_back("black_men=" + men());
  for (const std::string key :
       {"first_man_not_on=", "no_placing_on=", "white_starts_on=", "black_starts_on="}) {
    if (dice.oneIn(4)) changes.push_back(key + points());
  }
  return changes;
}

}  // namespace

Rules randomRules(std::mt19937& random) {
  const Dice dice{random};
  const Rules base = parseRules("men = 3\nline = 'wins'\n" + randomBoard(dice), "random");
  std::vector<Field> changes;
  for (const std::string& change : randomChanges(dice, base.board))
    changes.push_back(parseSetting(change));
  // From a copy, so that the games before and after it are the same with or without.
  if (std::mt19937 aside = random; aside() % 2 == 0)
    changes.push_back(parseSetting("mill_to_mill=no_return"));
  try {
    return changeRules(base, changes);
  } catch (const InputError&) {
    return randomRules(random);
  }
}

}  // namespace morris::test
