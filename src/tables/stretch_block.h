#pragma once

// In format 3, a block of stretches is stored as its difference from the same block of values. Only
// the positions that the values decide have a byte, and it is 0 for the stretch that most of them
// have. Zeros at the end are left off, so most blocks of the placing phase are nearly empty.
//
//     the score of the usual loss | for each of those positions, how much longer than usual it is

#include <span>
#include <vector>

#include "tables/score.h"

namespace morris {

/// `usualLoss` is the score of the stretch that most losses are likely to have.
void packStretches(std::span<const Score> values, std::span<const Score> stretches, Score usualLoss,
                   std::vector<std::uint8_t>& packed);

/// Turns a block of values into that of the stretches. `packed` has a byte more than the block, and
/// is filled up with zeros.
void unpackStretches(std::span<const std::uint8_t> packed, std::span<Score> scores);

}  // namespace morris
