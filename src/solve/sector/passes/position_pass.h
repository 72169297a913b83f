#pragma once

#include "solve/sector/passes/pass.h"

namespace morris {

/// Does the work of a CyclePass position by position, from the other side's lists of changes. That
/// is far quicker once a row has only a byte or two to change. It leaves the flags of rows alone.
struct PositionPass {
  CycleSide& side;
  CycleSide& other;
  Hint hint;
};

/// Returns false, with only a part of its work done, if the changes are too many for the lists.
bool runPass(const Engine& engine, const PositionPass& pass);

}  // namespace morris
