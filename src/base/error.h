#pragma once

#include <stdexcept>

namespace morris {

/// The user's text, file or request is at fault. The message names the cause and the place.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The machine is at fault: no space, no memory, a failed read or write.
class MachineError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A table is damaged, truncated, missing or of a newer format. The message names its file.
class TableError : public MachineError {
 public:
  using MachineError::MachineError;
};

/// A game too large to solve on demand has no database. The message says how to build it.
class MissingDatabase : public MachineError {
 public:
  using MachineError::MachineError;
};

/// Two things that must agree do not: the solvers, a table and the rules, a proof and the rules.
class CheckFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The user asked a long task to stop.
class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("interrupted") {}
};

}  // namespace morris
