// What no caller can see: that the work for it stops. server.test.js has the rest.

#include "web/server/http_server.h"

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <future>
#include <thread>

#include "support/support.h"
#include "web/server/stored_game.h"

namespace morris::test {
namespace {

/// A server on a free port, with work that ends only when it is told to stop.
class EndlessServer {
 public:
  EndlessServer() = default;
  EndlessServer(const EndlessServer&) = delete;
  EndlessServer& operator=(const EndlessServer&) = delete;
  ~EndlessServer() {
    isOver_ = true;
    if (loop_.joinable()) pressCtrlC();
  }

  /// Gives the connection, once the work has begun.
  int call(const std::string& method) {
    const std::string url = server_.url();
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(std::stoi(url.substr(url.rfind(':') + 1)));
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    const int connection = socket(AF_INET, SOCK_STREAM, 0);
    const std::string text = method + " / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 0\r\n\r\n";
    if (connect(connection, reinterpret_cast<sockaddr*>(&address), sizeof address) != 0 ||
        write(connection, text.data(), text.size()) != std::ssize(text)) {
      throw MachineError("cannot call the server");
    }
    begun_.get_future().wait();
    return connection;
  }

  void pressCtrlC() {
    std::raise(SIGINT);
    loop_.join();
  }

  /// The wait only keeps a failure from hanging.
  bool stopsWork() {
    return stopped_.get_future().wait_for(std::chrono::minutes(1)) == std::future_status::ready;
  }

 private:
  Response work(const Request& request) {
    begun_.set_value();
    while (!*request.stop && !isOver_) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    stopped_.set_value();
    return {};
  }

  std::promise<void> begun_;
  std::promise<void> stopped_;
  std::atomic<bool> isOver_ = false;
  HttpServer server_{
      {.address = "127.0.0.1"}, 0, [this](const Request& request) { return work(request); }};
  std::thread loop_{[this] { server_.run(); }};
};

TEST(HttpServer, StopsTheWorkOfACallerWhoHasGone) {
  for (const std::string method : {"GET", "POST"}) {
    EndlessServer server;
    const int connection = server.call(method);
    // To the server this is a close, but it lets the test hear why the work was given up.
    shutdown(connection, SHUT_WR);
    std::string answer(1000, '\0');
    EXPECT_GT(read(connection, answer.data(), answer.size()), 0);
    EXPECT_THAT(answer, testing::AllOf(HasSubstr(" 503 "), HasSubstr("connection was closed")));
    EXPECT_TRUE(server.stopsWork());
    close(connection);
  }
}

// The end of the server ends the time of every request.
TEST(HttpServer, StopsTheWorkWhoseTimeIsUp) {
  EndlessServer server;
  const int connection = server.call("GET");
  server.pressCtrlC();
  EXPECT_TRUE(server.stopsWork());
  close(connection);
}

TEST(Routes, AskNothingMoreOnceToldToStop) {
  const TempFolder folder;
  const Routes routes = serverRoutes({loadRules("three")}, DatabaseHome(folder.path()), {});
  for (const std::string route : {"best", "view", "move", "puzzle"}) {
    std::atomic<bool> stop = false;
    Request request = {.path = "/api/" + route, .parameters = {{"rules", "three"}}, .stop = &stop};
    if (route == "puzzle") request.parameters.emplace_back("drill", "win");
    EXPECT_EQ(routes.answer(request).status, Response::ok) << route;
    stop = true;
    EXPECT_EQ(routes.answer(request).status, Response::busy) << route;
  }
}

}  // namespace
}  // namespace morris::test
