#pragma once

#include <sstream>

#include "outcomes/outcome_file.h"
#include "packing/outcome_writer.h"
#include "support/outcome_bytes.h"
#include "support/support.h"

namespace morris::test {

/// The bytes of a game's file of outcomes.
inline std::string outcomesOf(const Oracle& oracle) {
  const TempFolder folder;
  OutcomeWriter writer(TableRatings(oracle), folder / "work");
  writer.pack({}, {});
  std::ostringstream out;
  writer.write(out);
  return out.str();
}

/// A small game with its database and its file of outcomes.
struct Packed {
  explicit Packed(const Rules& rules) : oracle(oracleOf(rules)) {}

  const Rules& rules() const { return oracle.rules(); }

  Oracle oracle;
  std::string bytes = outcomesOf(oracle);
  OutcomeFile file{sourceIn(bytes), "packed"};
};

}  // namespace morris::test
