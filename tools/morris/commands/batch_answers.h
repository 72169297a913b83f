#pragma once

#include <string>

#include "plumbing/context.h"

namespace morris::cli {

// The two things that `best --batch` does. Each returns the exit status.

/// Writes each row with its answer as soon as it has been read.
int answerBatch(const Rules& rules, const std::string& path, bool withAllMoves, Context& context);
/// Draws the rows as a worksheet.
int drawBatch(const Rules& rules, const std::string& path, Context& context);

}  // namespace morris::cli
