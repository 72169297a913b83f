#pragma once

#include <string>
#include <vector>

#include "plumbing/command.h"

namespace morris::cli {

/// --vary, and the solving that it calls for.
struct VaryOption {
  std::vector<std::string> given;

  void addTo(const Command& command);
  std::vector<Field> fields() const;
};

/// Solves those of the games that have no database. If that would take long, with the command's
/// `otherSeconds` of one core, it solves none, and throws MissingDatabase with the cost.
void solveAll(const std::vector<TableSet>& sets, const Context& context, double otherSeconds = 0);

}  // namespace morris::cli
