#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "game/rules.h"

namespace morris {

/// One of Sanmill's options, as an engine is sent it or as a report of a game lists it.
struct SanmillSetting {
  std::string name;
  std::string value;
  std::size_t line = 0;

  /// Reads "NMoveRule = 100" or "setoption name NMoveRule value 100".
  static std::optional<SanmillSetting> in(std::string_view text);

  /// The name in one spelling, whatever its case and spaces.
  std::string key() const;
  bool isRule() const;
  /// Whether Sanmill has it, as a rule or for its search.
  bool isKnown() const;
  /// With 1 for true and 0 for false. None if it is neither that nor a count.
  std::optional<int> number() const;
  /// "NMoveRule = 100", fit for a message.
  std::string text() const;
};

/// How some settings compare with the rules in use.
struct SettingsComparison {
  enum class Kind : std::uint8_t {
    drawRule,  ///< `rules` has it, and shares its database with those in use
    otherGame
  };
  struct Difference {
    SanmillSetting setting;
    Kind kind;
  };

  std::vector<Difference> differences;
  /// The rules in use with the changes that the settings call for, if a rule file can say
  /// them all.
  std::optional<Rules> rules;
};

/// Of two settings of one name the last counts. One that cannot bear on the game is passed over,
/// such as that for a full board where the men cannot fill it.
SettingsComparison compareSettings(std::span<const SanmillSetting> settings, const Rules& used);

/// The rule options as `uci` lists them, with these rules as their defaults.
std::vector<std::string> ruleOptionLines(const Rules& rules);

}  // namespace morris
