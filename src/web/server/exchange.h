#pragma once

#include <string>
#include <utility>
#include <vector>

namespace morris {

struct Request {
  bool isPost = false;
  std::string path;
  std::vector<std::pair<std::string, std::string>> parameters;  ///< decoded
  std::string body;
};

struct Response {
  enum Status : short {
    ok = 200,
    badInput = 400,
    forbidden = 403,
    notFound = 404,
    wrongMethod = 405,
    notSolved = 409,
    fault = 500,
    busy = 503,
  };

  Status status = ok;
  std::string body;
  std::string type = "application/json";
};

/// JSON with the one member `error`.
Response errorResponse(Response::Status status, const std::string& message);

}  // namespace morris
