#pragma once

#include <memory>
#include <vector>

#include "report/report.h"
#include "store/database_home.h"
#include "web/server/exchange.h"

namespace morris {

class ServedGame;

/// Answers the page's requests and those of other programs; docs/reference/server.md lists them. A
/// request picks among the games by their labels, so none can name a file.
class Routes {
 public:
  /// The page opens with the first game. Throws Unsolvable if no solver takes one.
  Routes(const std::vector<Rules>& games, const DatabaseHome& home, Style style,
         std::size_t searchLimit = defaultSearchLimit);

  /// Any failure is a response too. It may be called from many threads at once.
  Response answer(const Request& request) const;

 private:
  Response route(const Request& request) const;

  std::vector<std::shared_ptr<ServedGame>> games_;
  Style style_;
};

}  // namespace morris
