#include "web/routes/parameters.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"

namespace morris {

Parameters::Parameters(const Request& request, const std::vector<std::string>& known,
                       bool isFromLink)
    : isFromLink_(isFromLink) {
  for (const auto& [given, value] : request.parameters) {
    const std::string name = respelled(lowercase(given), {{'_', "-"}});
    if (std::ranges::count(known, name) == 0) {
      throw InputError(fmt::format("{} has no parameter {}{}", request.path, quote(given),
                                   didYouMean(name, known)));
    }
    if (!texts_.emplace(name, value).second)
      throw InputError(fmt::format("the parameter {} is given twice", name));
  }
}

std::optional<std::string> Parameters::text(const std::string& name) const {
  return texts_.contains(name) ? std::optional(texts_.at(name)) : std::nullopt;
}

std::string Parameters::required(const std::string& name) const {
  if (!texts_.contains(name)) throw InputError(fmt::format("the parameter {} is missing", name));
  return texts_.at(name);
}

std::optional<int> Parameters::number(const std::string& name, int most) const {
  if (!texts_.contains(name)) return std::nullopt;
  return wholeNumber(isFromLink_ ? respelled(name, {{'-', "_"}}) : "--" + name, texts_.at(name), 0,
                     most);
}

GivenPosition Parameters::position() const {
  const std::string placed = lowercase(text("placed").value_or("false"));
  const bool isPlaced = placed.empty() || placed == "true" || placed == "1";
  if (!isPlaced && placed != "false" && placed != "0")
    throw InputError("placed must be true or false, not " + quote(placed));
  return {.moves = text("moves"),
          .white = text("white"),
          .black = text("black"),
          .whiteHand = number("white-in-hand", maxMen),
          .blackHand = number("black-in-hand", maxMen),
          .isPlaced = isPlaced,
          .toMove = text("to-move"),
          .whiteBarred = text("white-barred"),
          .blackBarred = text("black-barred"),
          .fen = text("fen"),
          .clock = number("clock", maxClock),
          .isFromLink = isFromLink_};
}

}  // namespace morris
