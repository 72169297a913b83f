#pragma once

#include <optional>
#include <string>
#include <vector>

namespace morris {

/// A request's headers that tell who is asking. One that is absent is empty.
struct Caller {
  std::string host;
  std::string origin;
  std::string referer;
  std::string fetchSite;
};

/// Keeps other sites out. They could have a browser ask the server, or point a name of their own at
/// its address in order to read the answers.
struct Guard {
  std::string address;  ///< that the server listens on
  std::vector<std::string> otherNames;

  /// `isForPage` allows for a link to the page, which any site may have.
  std::optional<std::string> objectionTo(const Caller& caller, bool isForPage) const;
  bool isLoopback() const;
};

}  // namespace morris
