#pragma once

#include <string>

#include "claims/finding.h"
#include "values/oracle.h"

namespace morris {

/// Whether the finding rests on values of a game in which a line wins.
bool hasProof(const Finding& finding);

/// A proof of those values, whether or not they are the ones claimed. Throws InputError if it would
/// be too large to check.
std::string proofText(const Finding& finding, Oracles& oracles);

/// "ID.RULES", with only letters, digits, `-` and `_` in each part.
std::string proofStem(const Finding& finding);

}  // namespace morris
