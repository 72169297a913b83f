#pragma once

#include <utility>

#include "game/stretch.h"

namespace morris {

/// One kind of table for each sector of a game: what one solve makes, and one folder holds.
struct TableSet {
  TableSet(Rules gameRules, TableKind itsKind = TableKind::toEnd)
      : rules(std::move(gameRules)), kind(itsKind) {}

  bool holdsStretches() const { return kind == TableKind::stretches; }
  /// The longest stretch, in tables that hold them.
  std::optional<int> stretchLimit() const {
    return holdsStretches() ? rules.moveLimit : std::nullopt;
  }

  std::string label() const {
    return rules.label() + (holdsStretches() ? " under its move limit" : "");
  }
  /// All that decides what they hold, in a fixed spelling.
  std::string definition() const { return valueRulesText(rules, kind); }
  std::string fingerprint() const { return digest(definition()); }

  Rules rules;
  TableKind kind;
};

inline TableSet limitTablesOf(const Rules& rules) { return {rules, TableKind::stretches}; }

/// All that a game needs: those to the end first.
inline std::vector<TableSet> tablesOf(const Rules& rules) {
  if (!needsLimitTables(rules)) return {rules};
  return {rules, limitTablesOf(rules)};
}

}  // namespace morris
