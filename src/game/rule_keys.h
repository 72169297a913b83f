#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/fields.h"
#include "game/rules.h"

namespace morris {

/// What a rule is set to: nothing, yes or no, a number, a word, or points.
using RuleValue = std::variant<std::nullptr_t, bool, int, std::string, std::vector<std::string>>;

/// As text, with these words for nothing and for no points.
std::string spelled(const RuleValue& value, const std::string& nothing,
                    const std::string& noPoints);

/// All that is said of one rule. Rule files, changes, fingerprints and descriptions follow from it.
struct RuleKey {
  struct Type {
    /// A blank value takes the rule away, or picks the first of its words.
    std::function<void(Rules&, const Field&)> read;
    std::function<RuleValue(const Rules&)> get;
  };
  enum class Part : std::uint8_t { tables, history };
  using Wording = std::function<std::string(const Rules&)>;

  std::string name;
  Type type;
  std::optional<std::string> byDefault;  ///< none if a rule file must give it

  /// What the rule bears on, which decides whether a database depends on it.
  Part part = Part::tables;
  /// Its line in the text that is hashed. Stored databases are found by that hash, so a new rule
  /// has none: it comes last, and only where it differs from its default.
  std::optional<int> hashedLine;

  /// Its row in a description. Under an earlier rule's heading, it adds to that one's first clause.
  std::pair<int, std::string> heading;
  Wording wording;
  Wording teaching;  ///< its part in howToPlay()

  /// Set if the rule acts only where a line captures. Other games drop it, but where it could be
  /// taken for something else, they refuse it with this advice.
  std::optional<std::string> withoutCaptures;

  /// Gives the rule its default, and returns whether that changed it.
  bool reset(Rules& rules) const;
};

const std::vector<RuleKey>& ruleKeys();

/// The rules in a few sentences, for someone who has the board before him.
std::string howToPlay(const Rules& rules);

}  // namespace morris
