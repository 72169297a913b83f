#include "notation/rule_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>

#include "base/embedded.h"
#include "base/text.h"
#include "base/toml.h"
#include "game/board_fields.h"
#include "game/moves.h"
#include "game/names.h"
#include "game/rule_keys.h"
#include "system/files.h"

namespace morris {
namespace {

namespace fs = std::filesystem;

constexpr int maxBases = 16;

/// Those that a change may have.
std::vector<std::string> changeableKeys() {
  std::vector<std::string> keys = mapped(ruleKeys(), &RuleKey::name);
  keys.insert(keys.end(), {"title", "board"});
  return keys;
}

std::string shippedName(const EmbeddedFile& file) { return fs::path(file.path).stem().string(); }

const EmbeddedFile* findShipped(const std::string& name) {
  const auto file = std::ranges::find(ruleFiles(), name, shippedName);
  return file == ruleFiles().end() ? nullptr : &*file;
}

std::optional<std::string> shippedAlias(const std::string& name) {
  for (const std::string& game : shippedGames()) {
    const Field file = parseToml(findShipped(game)->text, game);
    const Field* others = file.find("other_names");
    if (others == nullptr) continue;
    for (const Field& other : others->items()) {
      if (lowercase(other.text()) == name) return game;
    }
  }
  return std::nullopt;
}

Board readBoard(const Field& table) {
  for (const std::string& key : changeableKeys()) {
    if (const Field* misplaced = table.find(key)) {
      misplaced->fail(quote(key) + " is not part of the board; move it above [board]");
    }
  }
  return boardFrom(table);
}

void applyField(Rules& rules, const Field& field) {
  const std::string& key = field.key;
  for (const RuleKey& rule : ruleKeys()) {
    if (key == rule.name) rule.type.read(rules, field);
  }
  if (key == "title") rules.title = field.isBlank() ? rules.name : field.text();
  if (key == "description") rules.description = field.text();
  if (key == "source") rules.source = field.text();
  if (key == "other_names") rules.otherNames = mapped(field.items(), &Field::text);
}

void checkStart(const Rules& rules, const Field& layer) {
  // Blames the first of the `keys` that the layer has.
  const auto refuse = [&](const std::vector<std::string>& keys, const std::string& problem) {
    const auto given = std::ranges::find_first_of(keys, layer.children, {}, {}, &Field::key);
    const Field& field = given != keys.end() ? layer.require(*given) : layer.children.at(0);
    throw ImpossibleStart(printable(field.place), problem);
  };
  if (const PointSet shared = rules.whiteStartsOn & rules.blackStartsOn; shared != 0) {
    refuse({"black_starts_on", "white_starts_on"},
           "two men start on " + pointNames(rules.board, shared, ", "));
  }
  for (const Colour colour : bothColours) {
    const std::string_view player = playerName(colour);
    const std::string starts = fmt::format("{}_starts_on", colourName(colour));
    const std::string men = colour == Colour::black && rules.blackMen ? "black_men" : "men";
    if (rules.captures() && rules.menOf(colour) < fewestMen) {
      refuse({men, "line"},
             fmt::format("where a line captures, a side needs at least {} men", fewestMen));
    }
    if (rules.firstHand(colour) < 0) {
      refuse({starts, men}, fmt::format("{} starts on {} points, and has {}", player,
                                        sizeOf(rules.startsOn(colour)),
                                        counted(rules.menOf(colour), "man", "men")));
    }
    const PointSet line = rules.inLines(rules.startsOn(colour), colour);
    if (!rules.captures() && line != 0) {
      refuse({starts, "starting_lines_count"},
             fmt::format("{} has won at the start, with a line on {}; starting_lines_count = false "
                         "leaves such lines out",
                         player, pointNames(rules.board, line)));
    }
  }
  const auto ending = endingOf(rules, Position::start(rules));
  if (ending && finalValue(rules, *ending).isLoss()) {
    refuse({"no_placing_on", "first_man_not_on", "black_starts_on", "white_starts_on"},
           "Black has won at the start, since White has no move");
  }
}

/// Checks what no single key can tell, and drops the rules that `layer` has made meaningless.
void reconcile(Rules& rules, const Field& layer) {
  for (const RuleKey& rule : ruleKeys()) {
    if (rules.captures() || !rule.withoutCaptures || !rule.reset(rules)) continue;
    const Field* given = layer.find(rule.name);
    if (given == nullptr || rule.withoutCaptures->empty()) continue;
    given->fail(rule.name + R"( needs line = "captures")" + *rule.withoutCaptures);
  }
  checkStart(rules, layer);
  rules.dropSymmetriesNotKept();
}

/// The rules that name points, as changes at `place`.
std::vector<Field> pointRulesOf(const Rules& rules, const std::string& place) {
  std::vector<Field> fields;
  for (const RuleKey& rule : ruleKeys()) {
    const RuleValue value = rule.type.get(rules);
    if (const auto* names = std::get_if<std::vector<std::string>>(&value)) {
      fields.push_back({.key = rule.name, .place = place, .scalar = joined(*names)});
    }
  }
  return fields;
}

/// Finds rule files from one folder, and follows their references to others.
class RuleReader {
 public:
  RuleReader(fs::path folder, int depth) : folder_(std::move(folder)), depth_(depth) {}

  Rules load(const std::string& nameOrPath) const {
    const std::string name = lowercase(trim(nameOrPath));
    if (const EmbeddedFile* file = findShipped(name))
      return read(parseToml(file->text, name), name);
    const fs::path path = folder_ / nameOrPath;
    if (std::error_code error; !fs::exists(path, error)) {
      if (const auto game = shippedAlias(name)) return load(*game);
      if (nameOrPath.find_first_of("./") == std::string::npos) {
        throw InputError(
            fmt::format("no shipped game or rule file is called {}{} `morris rules` lists them",
                        quote(nameOrPath), didYouMean(name, shippedGames(), ";")));
      }
    }
    const Field file = parseToml(readUserFile(path, maxTomlBytes), path.string());
    Rules rules = RuleReader(path.parent_path(), depth_).read(file, path.string());
    rules.files.push_back(path.string());
    return rules;
  }

  Rules read(const Field& file, const std::string& name) const {
    std::vector<std::string> keys = changeableKeys();
    keys.insert(keys.end(), {"based_on", "description", "source", "other_names"});
    file.allowOnly(keys);
    Rules rules;
    if (const Field* base = file.find("based_on")) {
      rules = follow(*base);
    } else {
      for (const RuleKey& rule : ruleKeys()) {
        if (!rule.byDefault) file.require(rule.name);
        rule.reset(rules);
      }
      file.require("board");
    }
    rules.name = rules.title = name;
    rules.description = rules.source = "";
    rules.otherNames.clear();
    apply(rules, file);
    return rules;
  }

  void apply(Rules& rules, const Field& layer) const {
    if (const Field* field = layer.find("board")) {
      // They are about points of those names, whatever their numbers on the new board.
      const std::vector<Field> pointRules = pointRulesOf(rules, field->place);
      const Rules source =
          field->kind == Field::Kind::table ? Rules{.board = readBoard(*field)} : follow(*field);
      rules.board = source.board;
      rules.files.insert(rules.files.end(), source.files.begin(), source.files.end());
      for (const Field& kept : pointRules) {
        if (layer.find(kept.key) == nullptr) applyField(rules, kept);
      }
    }
    for (const Field& field : layer.children) applyField(rules, field);
    reconcile(rules, layer);
  }

 private:
  Rules follow(const Field& reference) const {
    const std::string& target = reference.text();
    if (depth_ >= maxBases) {
      reference.fail(
          fmt::format("the rule files refer to each other in a circle, or over {} deep", maxBases));
    }
    try {
      return RuleReader(folder_, depth_ + 1).load(target);
    } catch (const InputError& error) {
      if (depth_ > 0) throw;
      reference.fail(fmt::format("{}: {}", reference.key, error.what()));
    }
  }

  fs::path folder_;
  int depth_;
};

std::string spelledChange(const Field& change) {
  if (change.kind == Field::Kind::table)
    change.fail("name a game or a rule file for " + change.key);
  if (change.key == "title" || change.key == "board") return change.key + "=" + change.text();
  return fmt::format("{}={}", change.key, fmt::join(change.words(), ","));
}

std::vector<Field> settingsIn(const std::vector<std::string>& changes) {
  return mapped(changes, [](const auto& change) { return parseSetting(change); });
}

}  // namespace

std::vector<std::string> shippedGames() {
  std::vector<std::string> names = mapped(ruleFiles(), shippedName);
  // A game is listed first by the rules under which it is played as a sport.
  std::ranges::sort(names, {}, [](const std::string& name) {
    const std::size_t suffix = name.rfind("-tournament");
    return std::pair(name.substr(0, suffix), suffix == std::string::npos);
  });
  return names;
}

std::vector<std::string> defaultGames() { return {"three", "three-no-ban", "alquerque"}; }

Rules loadRules(const std::string& nameOrPath, const std::vector<std::string>& changes,
                const fs::path& folder) {
  return changeRules(RuleReader(folder, 0).load(nameOrPath), settingsIn(changes));
}

Rules parseRules(std::string_view text, const std::string& name,
                 const std::vector<std::string>& changes) {
  return changeRules(RuleReader({}, 0).read(parseToml(text, name), name), settingsIn(changes));
}

Rules changeRules(Rules rules, const std::vector<Field>& changes) {
  Field layer;
  layer.kind = Field::Kind::table;
  for (const Field& change : changes) {
    std::erase_if(layer.children, [&](const Field& earlier) { return earlier.key == change.key; });
    layer.children.push_back(change);
  }
  layer.allowOnly(changeableKeys());
  for (const Field& change : layer.children) {
    std::erase_if(rules.changes, [&](const std::string& earlier) {
      return earlier.starts_with(change.key + "=");
    });
    rules.changes.push_back(spelledChange(change));
  }
  RuleReader({}, 0).apply(rules, layer);
  return rules;
}

}  // namespace morris
