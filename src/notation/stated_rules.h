#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "notation/game_record.h"
#include "notation/saved_game.h"

namespace morris {

/// Whether this is the name or a title of the game, in any spelling.
bool isCalled(const Rules& rules, const std::string& name);

/// The rules that a saved game names, if they can be had here. `used` are the ones in use.
std::optional<Rules> rulesOf(const PlayCommand& command, const Rules& used);

/// A record's word that it was played under other rules than those in use.
struct OtherRules {
  std::size_t line = 0;
  std::string statement;       ///< such as "its Variant tag is 'Dooz'"
  std::optional<Rules> rules;  ///< if they can be had here
  bool isCertain = true;       ///< false if the statement may well mean the rules in use
};

/// Compares what records say of their rules with the rules in use. Rules that share a database
/// count as the same, since a draw rule changes no move.
class RulesCheck {
 public:
  /// `used` must outlive it.
  explicit RulesCheck(const Rules& used) : used_(used), table_(tableFingerprint(used)) {}

  /// Looks at the tags Variant and Rules, and at the heading of a saved game.
  std::optional<OtherRules> otherRulesIn(const GameRecord& record);

 private:
  std::optional<OtherRules> byVariant(const Tag& tag);
  std::optional<OtherRules> byLabel(const Tag& tag, const Tag* fingerprintTag) const;
  std::optional<OtherRules> unlessUsed(OtherRules other) const;

  const Rules& used_;
  std::string table_;
  std::vector<Rules> shipped_;  ///< loaded when first needed
};

}  // namespace morris
