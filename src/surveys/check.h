#pragma once

#include <cstdint>
#include <functional>

#include "base/error.h"
#include "tables/database.h"

namespace morris {

struct CheckOptions {
  /// Positions to try in each sector of a large game; a smaller sector is tried whole.
  std::uint64_t sample = 200;
  std::uint64_t seed = 1;
  /// Try every position, as is done anyway where the game is small.
  bool all = false;
  /// Called with the part that is done, from 0 to 1.
  std::function<void(double)> onProgress;
};

struct CheckReport {
  StoredTables tables;
  CheckOptions options;
  std::uint64_t positions = 0;  ///< those whose value was read from a table, and so could be wrong
  std::uint64_t startingBans = 0;  ///< those in which a side has a step from mill to mill
  bool isComplete = true;          ///< false if some sector was only sampled
  /// A probe of these is a search, which cannot differ from itself.
  std::size_t sectorsNotStored = 0;
};

/// Verifies every checksum, then derives values again from their moves with the plain rules. Values
/// that all follow from their moves are right: a win's plies cannot count down for ever.
/// Throws TableError for a damaged file and WrongValue for a wrong value.
template <class V>
CheckReport checkDatabase(const DatabaseOf<V>& database, const CheckOptions& options = {});

/// Sixteen hex digits that depend on the game's values alone, and not on how they are solved or
/// stored. They must never change; docs/formats.md defines them.
template <class V>
std::string valuesSignature(const DatabaseOf<V>& database);

}  // namespace morris
