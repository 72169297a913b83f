#include "notation/stated_rules.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <sstream>

#include "base/error.h"
#include "base/text.h"
#include "notation/fen.h"
#include "notation/rings.h"
#include "notation/rule_file.h"
#include "notation/sanmill_settings.h"

namespace morris {
namespace {

namespace fs = std::filesystem;

/// The games that Sanmill plays by the same rules.
struct SanmillGame {
  std::string_view game;
  std::string_view name;
  std::string_view id;
  std::string_view change;  ///< if its draw rules differ
};
constexpr std::array<SanmillGame, 4> sanmillGames = {
    {{"nine", "Nine Men's Morris", "standard_9mm"},
     {"twelve", "Twelve Men's Morris", "twelve_mens_morris"},
     {"lasker", "Lasker Morris", "lasker_morris"},
     {"morabaraba-tournament", "Morabaraba", "morabaraba", "endgame_limit=10"}}};

const SanmillGame* sanmillGameCalled(const std::string& name) {
  const auto* game = foundIn(sanmillGames, lettersOf(name),
                             [](const SanmillGame& known) { return lettersOf(known.name); });
  return game != nullptr ? game
                         : foundIn(sanmillGames, lettersOf(name),
                                   [](const SanmillGame& known) { return lettersOf(known.id); });
}

/// A file may hold thousands of records, and loading rules is slow.
const Rules& rulesOfSanmill(const SanmillGame& known) {
  static const std::vector<Rules> all = mapped(sanmillGames, [](const SanmillGame& each) {
    return loadRules(std::string(each.game), splitWords(each.change));
  });
  return all.at(&known - sanmillGames.data());
}

struct ShippedGame {
  Rules rules;
  std::string table;
};

const std::vector<ShippedGame>& shipped() {
  static const std::vector<ShippedGame> games = mapped(shippedGames(), [](const std::string& name) {
    const Rules rules = loadRules(name);
    return ShippedGame{rules, tableFingerprint(rules)};
  });
  return games;
}

/// Whether this is the name or a title of the game, in any spelling.
bool isCalled(const Rules& rules, const std::string& name) {
  const auto fits = [&, letters = lettersOf(name)](std::string_view own) {
    return own == name || (!letters.empty() && lettersOf(own) == letters);
  };
  return fits(fs::path(rules.name).stem().string()) || fits(rules.title) ||
         std::ranges::any_of(rules.otherNames, fits);
}

std::optional<Rules> tryToLoad(const std::string& name, const std::vector<std::string>& changes) {
  // A device or a pipe could keep the reader waiting for ever.
  if (std::error_code missing; fs::is_other(name, missing)) return std::nullopt;
  try {
    return loadRules(name, changes);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// Undoes Rules::label(). A path or a title may hold spaces.
PlayCommand partsOfLabel(const std::string& label) {
  std::vector<std::string> parts;
  std::istringstream words(label);
  for (std::string word; words >> word;) {
    if (parts.empty() || word.find('=') != std::string::npos) {
      parts.push_back(word);
    } else {
      parts.back() += " " + word;
    }
  }
  if (parts.empty()) return {};
  return {.rules = parts.front(), .changes = {parts.begin() + 1, parts.end()}};
}

/// Whether Sanmill and we give this name to different games.
bool namesTwoGames(const std::string& name) {
  const SanmillGame* known = sanmillGameCalled(name);
  return known != nullptr && std::ranges::any_of(shipped(), [&](const ShippedGame& game) {
           return game.rules.name != known->game && isCalled(game.rules, name);
         });
}

bool isUnknown(const Tag& tag) {
  return trim(tag.value).find_first_not_of("?-") == std::string::npos;
}

}  // namespace

std::optional<std::string> sanmillVariantOf(const Rules& rules) {
  if (!hasRings(rules.board)) return std::nullopt;
  const auto game = std::ranges::find(shipped(), tableFingerprint(rules), &ShippedGame::table);
  if (game == shipped().end()) return std::nullopt;
  const auto* known = foundIn(sanmillGames, game->rules.name, &SanmillGame::game);
  return known == nullptr ? std::nullopt : std::optional(std::string(known->name));
}

bool isHeading(const Aside& aside) {
  const auto command = PlayCommand::in(aside.text);
  return (command && !command->hasOtherWords) || SanmillSetting::in(aside.text) ||
         (aside.wordsBefore == 0 && looksLikeFen(aside.text));
}

std::optional<Rules> rulesOf(const PlayCommand& command, const Rules& used) {
  if (auto rules = tryToLoad(command.rules, command.changes)) return rules;
  // The rule file may have moved, or have been named from another folder.
  if (fs::path(command.rules).filename() != fs::path(used.name).filename()) return std::nullopt;
  return tryToLoad(used.name, command.changes);
}

std::vector<const Rules*> RulesCheck::atHand() const {
  std::vector<const Rules*> all = offered_.value_or(std::vector<const Rules*>());
  all.insert(all.begin(), &used_);
  return all;
}

std::optional<Rules> RulesCheck::rulesNamed(const PlayCommand& named) const {
  for (const Rules* rules : atHand()) {
    if (rules->label() == named.label()) return *rules;
  }
  if (!offered_) return rulesOf(named, used_);
  const auto namesFile = [](const std::string& change) {
    return lettersOf(change.substr(0, change.find('='))) == "board";
  };
  const bool isShipped = std::ranges::count(shippedGames(), named.rules) > 0 &&
                         std::ranges::none_of(named.changes, namesFile);
  return isShipped ? tryToLoad(named.rules, named.changes) : std::nullopt;
}

std::optional<StatedRules> RulesCheck::byVariant(const Tag& tag) const {
  const std::string key = lettersOf(tag.value);
  if (isUnknown(tag) || key == "standard" || key == "fromposition") return std::nullopt;
  // Sanmill writes Custom as soon as one setting, if only a draw rule, is not a preset's.
  StatedRules stated{.line = tag.line,
                     .statement = "its Variant tag is " + quote(tag.value),
                     .isCertain = key != "custom"};
  if (const SanmillGame* known = sanmillGameCalled(tag.value)) {
    stated.rules = rulesOfSanmill(*known);
    return stated;
  }
  std::vector<const Rules*> games =
      mapped(shipped(), [](const ShippedGame& game) { return &game.rules; });
  std::ranges::copy(atHand(), std::back_inserter(games));
  const auto game =
      std::ranges::find_if(games, [&](const Rules* rules) { return isCalled(*rules, tag.value); });
  if (game != games.end()) stated.rules = **game;
  return stated;
}

std::optional<StatedRules> RulesCheck::bySettings(const GameRecord& record) const {
  std::vector<SanmillSetting> settings;
  for (const Aside& aside : record.asides) {
    if (const auto setting = SanmillSetting::in(aside.text))
      settings.emplace_back(*setting).line = aside.line;
  }
  if (settings.empty()) return std::nullopt;
  auto [differences, rules] = compareSettings(settings, used_);
  if (differences.empty()) return std::nullopt;
  // Sanmill has only the board of three rings, so on another its settings name no game.
  if (!hasRings(used_.board)) rules = compareSettings(settings, loadRules("nine")).rules;
  using Difference = SettingsComparison::Difference;
  const auto textOf = [](const Difference& one) { return one.setting.text(); };
  StatedRules stated{
      .line = differences.front().setting.line,
      .statement = "its settings have " + listed(mapped(differences, textOf), "and"),
      .rules = rules,
      .isCertain = std::ranges::count(differences, SettingsComparison::Kind::otherGame,
                                      &Difference::kind) > 0,
      .hasCaveat = true};
  if (!rules) return stated;
  const auto game = std::ranges::find_if(shipped(), [&, print = fingerprint(*rules)](auto& one) {
    return fingerprint(one.rules) == print;
  });
  if (game != shipped().end()) stated.rules = game->rules;
  return stated;
}

// A rule file may have changed or moved since it was named. Its fingerprint tells.
std::optional<StatedRules> RulesCheck::byLabel(const Tag& tag, const Tag* fingerprintTag) const {
  if (isUnknown(tag)) return std::nullopt;
  StatedRules stated{.line = tag.line,
                     .statement = "its Rules tag is " + quote(tag.value),
                     .rules = rulesNamed(partsOfLabel(tag.value))};
  if (fingerprintTag != nullptr && (!stated.rules || !stated.rules->files.empty())) {
    const std::string print = lowercase(trim(fingerprintTag->value));
    if (stated.rules && print != fingerprint(*stated.rules)) stated.rules.reset();
    for (const Rules* rules : atHand()) {
      if (!stated.rules && print == fingerprint(*rules)) stated.rules = *rules;
    }
    if (!stated.rules) stated.statement += ", with the fingerprint " + quote(print);
  }
  stated.isCertain = stated.rules || fingerprintTag != nullptr;
  return stated;
}

std::vector<StatedRules> RulesCheck::statementsIn(const GameRecord& record) const {
  std::vector<StatedRules> all;
  const auto add = [&](std::optional<StatedRules> stated) {
    if (stated) all.push_back(std::move(*stated));
  };
  if (const Tag* tag = record.tag("Variant")) {
    // A record that was read under our game of that name, and then saved, has kept the tag.
    if (record.tag("Rules") == nullptr || !namesTwoGames(tag->value)) add(byVariant(*tag));
  }
  add(bySettings(record));
  if (const Tag* tag = record.tag("Rules")) add(byLabel(*tag, record.tag("RulesFingerprint")));
  // Loading rules is slow, so only the first heading is looked at.
  for (const Aside& aside : record.asides) {
    const auto command = PlayCommand::inHeading(aside);
    if (!command) continue;
    all.push_back({.line = aside.line,
                   .statement = "it was saved under " + quote(command->label()),
                   .rules = rulesNamed(*command)});
    break;
  }
  return all;
}

std::optional<StatedRules> RulesCheck::otherRulesIn(const GameRecord& record) const {
  std::optional<StatedRules> found;
  for (StatedRules& stated : statementsIn(record)) {
    const bool agrees =
        !stated.hasCaveat && stated.rules && tableFingerprint(*stated.rules) == table_;
    if (!agrees && (!found || !found->isCertain)) found = std::move(stated);
  }
  return found;
}

const Rules& RulesCheck::offeredFor(const GameRecord& record) const {
  std::vector<StatedRules> all = statementsIn(record);
  std::ranges::reverse(all);
  for (const StatedRules& stated : all) {
    if (!stated.rules) continue;
    const Rules& wanted = *stated.rules;
    for (const auto printOf : {fingerprint, tableFingerprint}) {
      const std::string print = printOf(wanted);
      for (const Rules* rules : atHand()) {
        if (printOf(*rules) == print) return *rules;
      }
    }
  }
  return used_;
}

}  // namespace morris
