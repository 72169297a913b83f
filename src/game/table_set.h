#pragma once

#include <utility>

#include "game/stretch.h"

namespace morris {

/// One kind of table for each sector of a game: what one folder holds.
struct TableSet {
  TableSet(Rules gameRules, TableKind itsKind = TableKind::toEnd)
      : rules(std::move(gameRules)), kind(itsKind) {}

  bool holdsStretches() const { return kind == TableKind::stretches; }
  /// The longest stretch of the sector, in tables that hold them.
  std::optional<int> stretchLimit(Sector sector) const {
    return holdsStretches() ? std::optional(limitIn(rules, sector)) : std::nullopt;
  }

  std::string label() const {
    return rules.label() + (holdsStretches() ? " under its move limit" : "");
  }
  /// All that decides what they hold, in a fixed spelling.
  std::string definition() const { return valueRulesText(rules, kind); }
  std::string fingerprint() const { return digest(definition()); }
  /// These, after the values if they are stretches.
  std::vector<TableSet> withValues() const {
    return holdsStretches() ? std::vector<TableSet>{rules, *this} : std::vector{*this};
  }

  Rules rules;
  TableKind kind;
};

inline TableSet limitTablesOf(const Rules& rules) { return {rules, TableKind::stretches}; }

/// What to solve for all that a game needs, since a solve of stretches makes the values too.
inline TableSet fullTablesOf(const Rules& rules) {
  return needsLimitTables(rules) ? limitTablesOf(rules) : rules;
}

}  // namespace morris
