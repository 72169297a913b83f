#include "notation/stated_rules.h"

#include <algorithm>
#include <filesystem>
#include <sstream>

#include "base/error.h"
#include "base/text.h"
#include "notation/rule_file.h"

namespace morris {
namespace {

namespace fs = std::filesystem;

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
std::optional<Rules> rulesLabelled(const std::string& label) {
  std::vector<std::string> parts;
  std::istringstream words(label);
  for (std::string word; words >> word;) {
    if (parts.empty() || word.find('=') != std::string::npos) {
      parts.push_back(word);
    } else {
      parts.back() += " " + word;
    }
  }
  if (parts.empty()) return std::nullopt;
  return tryToLoad(parts.front(), {parts.begin() + 1, parts.end()});
}

bool isUnknown(const Tag& tag) {
  return trim(tag.value).find_first_not_of("?-") == std::string::npos;
}

}  // namespace

bool isCalled(const Rules& rules, const std::string& name) {
  const auto fits = [&](const std::string& own) {
    return own == name || (!lettersOf(name).empty() && lettersOf(own) == lettersOf(name));
  };
  return fits(fs::path(rules.name).stem().string()) || fits(rules.title) ||
         std::ranges::any_of(rules.otherNames, fits);
}

std::optional<Rules> rulesOf(const PlayCommand& command, const Rules& used) {
  if (auto rules = tryToLoad(command.rules, command.changes)) return rules;
  // The rule file may have moved, or have been named from another folder.
  if (fs::path(command.rules).filename() != fs::path(used.name).filename()) return std::nullopt;
  return tryToLoad(used.name, command.changes);
}

std::optional<OtherRules> RulesCheck::unlessUsed(OtherRules other) const {
  if (other.rules && tableFingerprint(*other.rules) == table_) return std::nullopt;
  return other;
}

std::optional<OtherRules> RulesCheck::byVariant(const Tag& tag) {
  const std::string key = lettersOf(tag.value);
  if (isUnknown(tag) || key == "standard" || key == "fromposition") return std::nullopt;
  if (shipped_.empty()) {
    for (const std::string& name : shippedGames()) shipped_.push_back(loadRules(name));
  }
  // Sanmill writes Custom as soon as one setting, if only a draw rule, is not a preset's.
  OtherRules other{.line = tag.line,
                   .statement = "its Variant tag is " + quote(tag.value),
                   .isCertain = key != "custom"};
  const auto game = std::ranges::find_if(
      shipped_, [&](const Rules& rules) { return isCalled(rules, tag.value); });
  if (game != shipped_.end()) {
    other.rules = *game;
  } else if (isCalled(used_, tag.value)) {
    return std::nullopt;
  }
  if (key != "morabaraba" || unlessUsed(other)) return unlessUsed(other);
  // Every game under Sanmill's rules of this name is legal under ours, but some moves are not.
  other.statement += ", which in Sanmill also bans re-forming a mill at once";
  other.isCertain = false;
  return other;
}

// A rule file may have changed or moved since it was named. Its fingerprint tells.
std::optional<OtherRules> RulesCheck::byLabel(const Tag& tag, const Tag* fingerprintTag) const {
  if (isUnknown(tag)) return std::nullopt;
  OtherRules other{.line = tag.line,
                   .statement = "its Rules tag is " + quote(tag.value),
                   .rules = tag.value == used_.label() ? used_ : rulesLabelled(tag.value)};
  if (fingerprintTag != nullptr && (!other.rules || !other.rules->files.empty())) {
    const std::string stated = lowercase(trim(fingerprintTag->value));
    if (stated == fingerprint(used_)) return std::nullopt;
    if (other.rules && stated != fingerprint(*other.rules)) other.rules.reset();
    if (!other.rules) other.statement += ", with the fingerprint " + quote(stated);
  }
  other.isCertain = other.rules || fingerprintTag != nullptr;
  return unlessUsed(other);
}

std::optional<OtherRules> RulesCheck::otherRulesIn(const GameRecord& record) {
  std::optional<OtherRules> found;
  const auto consider = [&](std::optional<OtherRules> other) {
    if (other && (!found || !found->isCertain)) found = std::move(other);
  };
  if (const Tag* tag = record.tag("Variant")) consider(byVariant(*tag));
  if (const Tag* tag = record.tag("Rules")) consider(byLabel(*tag, record.tag("RulesFingerprint")));
  for (const Aside& aside : record.asides) {
    const auto command = PlayCommand::inHeading(aside);
    if (!command) continue;
    consider(unlessUsed({.line = aside.line,
                         .statement = "it was saved under " + quote(command->label()),
                         .rules = rulesOf(*command, used_)}));
  }
  return found;
}

}  // namespace morris
