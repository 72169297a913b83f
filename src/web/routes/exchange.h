#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace morris {

struct Request {
  enum Method : std::uint8_t { get, post, other };

  Method method = get;  ///< HEAD counts as GET
  std::string path;
  std::vector<std::pair<std::string, std::string>> parameters;  ///< decoded
  std::string body;
  /// Is set once nobody waits for the answer.
  const std::atomic<bool>* stop = nullptr;
};

struct Response {
  enum Status : short {
    ok = 200,
    badInput = 400,
    forbidden = 403,
    notFound = 404,
    wrongMethod = 405,
    notSolved = 409,
    tooLarge = 413,
    fault = 500,
    busy = 503,
  };

  Status status = ok;
  std::string body;
  std::string type = "application/json";
  std::string allowedMethods;  ///< of the route, after a wrong one
};

/// JSON with the one member `error`.
Response errorResponse(Response::Status status, const std::string& message);

}  // namespace morris
