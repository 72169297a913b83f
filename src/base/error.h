#pragma once

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace morris {

/// What could be done about an error. The library gives the facts, and a program adds its own way
/// to do it.
enum class Remedy : unsigned char {
  none,
  nameFolder,
  otherFolder,
  moveLimit,
  playOn,  ///< by the error's `changes` to the rules
  searchLimit,
  otherFormat,
  smallerGraph,
  otherPort
};

struct Fault : std::runtime_error {
  explicit Fault(const std::string& message, Remedy way = Remedy::none,
                 std::vector<std::string> itsChanges = {})
      : std::runtime_error(message), remedy(way), changes(std::move(itsChanges)) {}

  Remedy remedy;
  std::vector<std::string> changes;
};

/// The user's text, file or request is at fault. The message names the cause and the place.
struct InputError : Fault {
  using Fault::Fault;
};

/// No solver takes so large a game under its rules.
struct Unsolvable : InputError {
  using InputError::InputError;
};

/// The machine is at fault: no space, no memory, a failed read or write.
struct MachineError : Fault {
  using Fault::Fault;
};

/// A table is damaged, truncated or missing, and solving its game again would mend it.
struct TableError : MachineError {
  TableError(const std::string& message, std::string itsPlace)
      : MachineError(message), place(std::move(itsPlace)) {}

  std::string place;  ///< of its set of tables
};

/// A file of outcomes is not as it was written.
struct DamagedOutcomes : MachineError {
  using MachineError::MachineError;
};

/// A database was written by a later version. It is neither read nor touched.
struct NewerFormat : MachineError {
  using MachineError::MachineError;
};

/// A game too large to solve on demand has no database.
struct MissingDatabase : MachineError {
  using MachineError::MachineError;
};

/// An answer was wanted that only a longer search could give.
struct SearchTooLong : MachineError {
  using MachineError::MachineError;
};

/// Two things that must agree do not: the solvers, a table and the rules, a proof and the rules.
struct CheckFailure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The same, where a database is at fault: its checksums hold, and its values do not.
struct WrongValue : CheckFailure {
  using CheckFailure::CheckFailure;
};

/// The user asked a long task to stop.
struct Interrupted : std::runtime_error {
  Interrupted() : std::runtime_error("interrupted") {}
};

}  // namespace morris
