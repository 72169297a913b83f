#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "base/fields.h"
#include "game/rules.h"

namespace morris {

/// The rules are well written, but give no game to start.
struct ImpossibleStart : InputError {
  ImpossibleStart(const std::string& place, const std::string& why)
      : InputError(place + ": " + why), reason(why) {}

  std::string reason;
};

/// The names of the shipped games, sorted.
std::vector<std::string> shippedGames();

/// The games that commands use when none is named.
std::vector<std::string> defaultGames();

/// Loads a shipped game or a rule file, and applies changes of the form "KEY=VALUE". A relative
/// path starts at `folder`. Throws InputError.
Rules loadRules(const std::string& nameOrPath, const std::vector<std::string>& changes = {},
                const std::filesystem::path& folder = {});

/// The same for the text of a rule file. `name` stands for it in results and messages.
Rules parseRules(std::string_view text, const std::string& name,
                 const std::vector<std::string>& changes = {});

/// Applies further changes, each a key of a rule file with its value, and notes them in the label.
Rules changeRules(Rules rules, const std::vector<Field>& changes);

}  // namespace morris
