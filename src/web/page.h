#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "base/error.h"
#include "values/oracle.h"

namespace morris {

/// A game with more would make a file of over ten megabytes.
inline constexpr std::size_t maxPagePositions = 200'000;

/// A game captures, or is too large.
class UnfitForPage : public InputError {
 public:
  UnfitForPage(const std::string& message, const Rules& game)
      : InputError(message), rules(std::make_shared<const Rules>(game)) {}

  std::shared_ptr<const Rules> rules;
};

/// One HTML file, which needs no other, to play and explore these games in, with the shipped claims
/// about them. Throws UnfitForPage.
std::string pageHtml(const std::vector<Rules>& games, Oracles& oracles);

}  // namespace morris
