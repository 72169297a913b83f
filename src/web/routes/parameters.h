#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "notation/given_position.h"
#include "web/routes/exchange.h"

namespace morris {

/// A request's parameters, which are named like the program's options. All throws InputError.
class Parameters {
 public:
  /// The names of those that give a position.
  static constexpr std::string_view ofPosition =
      "moves white black white-in-hand black-in-hand placed to-move white-barred black-barred fen "
      "clock";

  /// It refuses any that is not `known`, or is given twice. Messages call them as the program
  /// does, or with `isFromLink` as the page's links do.
  Parameters(const Request& request, const std::vector<std::string>& known, bool isFromLink);

  std::optional<std::string> text(const std::string& name) const;
  std::string required(const std::string& name) const;
  std::optional<int> number(const std::string& name, int most) const;
  GivenPosition position() const;

 private:
  std::map<std::string, std::string> texts_;
  bool isFromLink_;
};

}  // namespace morris
