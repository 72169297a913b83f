#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "notation/game_record.h"
#include "notation/saved_game.h"

namespace morris {

/// What Sanmill's `Variant` tag calls these rules, if it has them. Draw rules do not count.
std::optional<std::string> sanmillVariantOf(const Rules& rules);

/// Whether a comment tells of the rules or the start, and is no note of the user's.
bool isHeading(const Aside& aside);

/// The rules that a saved game names, if they can be had here. `used` are the ones in use.
std::optional<Rules> rulesOf(const PlayCommand& command, const Rules& used);

/// A record's word on the rules that it was played under.
struct StatedRules {
  std::size_t line = 0;
  std::string statement;       ///< such as "its Variant tag is 'Dooz'"
  std::optional<Rules> rules;  ///< if they can be had here
  bool isCertain = true;       ///< false if the statement may well mean the rules in use
  /// Whether the statement is worth a remark even where `rules` are those in use.
  bool hasCaveat = false;
};

/// Compares what records say of their rules with the rules in use: in the tags Variant and Rules,
/// in Sanmill's settings and in the heading of a saved game. Rules that share a database count as
/// the same, since a draw rule changes no move.
class RulesCheck {
 public:
  /// `used` must outlive it. A rule file that a record names is opened.
  explicit RulesCheck(const Rules& used) : used_(used), table_(tableFingerprint(used)) {}
  /// Opens no file, and knows only the shipped games and those `offered`.
  RulesCheck(const Rules& used, std::vector<const Rules*> offered) : RulesCheck(used) {
    offered_ = std::move(offered);
  }

  /// A statement that calls for a refusal or a remark, if there is one.
  std::optional<StatedRules> otherRulesIn(const GameRecord& record) const;
  /// Those of the offered rules that the record names, and else the rules in use.
  const Rules& offeredFor(const GameRecord& record) const;

 private:
  /// From the loosest to the most exact.
  std::vector<StatedRules> statementsIn(const GameRecord& record) const;
  std::optional<StatedRules> byVariant(const Tag& tag) const;
  std::optional<StatedRules> bySettings(const GameRecord& record) const;
  std::optional<StatedRules> byLabel(const Tag& tag, const Tag* fingerprintTag) const;
  std::optional<Rules> rulesNamed(const PlayCommand& named) const;
  /// The rules in use, and then those offered.
  std::vector<const Rules*> atHand() const;

  const Rules& used_;
  std::string table_;
  std::optional<std::vector<const Rules*>> offered_;
};

}  // namespace morris
