#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "web/routes/exchange.h"
#include "web/routes/served_game.h"

namespace morris {

/// Answers the page's requests and those of other programs; docs/reference/server.md lists them. A
/// request picks among the games by their labels, so none can name a file.
class Routes {
 public:
  using Games = std::vector<std::shared_ptr<const ServedGame>>;
  /// Gives the page's text, with this data in it.
  using PageWith = std::function<std::string(Json)>;

  /// Without `page`, nothing may ask for "/".
  Routes(Games games, Style style, PageWith page = nullptr);

  /// Any failure is a response too. It may be called from many threads at once.
  Response answer(const Request& request) const;

 private:
  Response route(const Request& request) const;

  Games games_;
  Style style_;
  PageWith page_;
};

}  // namespace morris
