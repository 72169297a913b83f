#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/fields.h"
#include "claims/finding.h"

namespace morris {

/// Rules to try a claim under.
struct Reading {
  Rules rules;
  std::optional<Verdict> expected;
};

struct Claim : Statement {
  std::vector<Reading> readings;
  /// Rules to vary in the first reading, for a table in a full report.
  std::vector<Field> varied;
  /// What the claim's kind reads for itself, since its meaning depends on the board.
  Field table;
  std::filesystem::path folder;  ///< where the paths of rule files start
};

struct ClaimFile {
  std::string title;
  std::string introduction;
  std::vector<Claim> claims;
};

/// Throws InputError. Rule files are looked for from `folder`.
ClaimFile parseClaims(std::string_view text, const std::string& name,
                      const std::filesystem::path& folder = {});
ClaimFile readClaimFile(const std::filesystem::path& path);
std::vector<ClaimFile> shippedClaims();

/// The rules that `name` gives, with the changes in the table `changes`, if there is one.
Rules rulesIn(const Field& name, const Field* changes, const std::filesystem::path& folder);

}  // namespace morris
