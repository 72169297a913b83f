#pragma once

#include <functional>
#include <memory>
#include <string>

#include "web/routes/exchange.h"
#include "web/server/guard.h"

namespace morris {

/// HTTP, with limits on size and time. It uses libevent, which unlike libraries that bring TLS with
/// them adds nothing to speak of to the program's start.
class HttpServer {
 public:
  /// It is called on several threads at once, and must not throw.
  using Answer = std::function<Response(const Request&)>;

  /// Listens at once; port 0 picks a free one. Throws MachineError if it cannot.
  HttpServer(Guard guard, int port, Answer answer);
  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;
  ~HttpServer();

  /// "http://127.0.0.1:8283".
  std::string url() const;
  /// Answers until the process gets SIGINT or SIGTERM.
  void run();

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace morris
