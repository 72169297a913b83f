#pragma once

#include <nlohmann/json.hpp>

#include "support/support.h"

namespace morris::test {

/// The answer of `morris` with these arguments.
inline nlohmann::json jsonOf(const std::string& arguments) {
  return nlohmann::json::parse(outputOf("morris " + arguments + " --format json"));
}

}  // namespace morris::test
