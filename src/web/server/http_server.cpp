#include "web/server/http_server.h"

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/event.h>
#include <event2/http.h>
#include <event2/thread.h>
#include <fmt/format.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>
#include <chrono>
#include <csignal>
#include <cstdint>
#include <sstream>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "base/threads.h"

namespace morris {
namespace {

using Clock = std::chrono::steady_clock;

constexpr long mostHeaderBytes = 32'000;
constexpr std::size_t mostBodyBytes = 1'000'000;
/// A caller hears no refusal until he has sent all. libevent waits for that only if the body's
/// length is stated, so one that is merely too large is read first and refused here.
constexpr long mostReadBytes = 16'000'000;
constexpr int idleSeconds = 10;
constexpr std::chrono::seconds answerTime(15);
/// A caller that has only closed its own side, as `nc -N` does, looks like one that has gone. It
/// still gets an answer that takes no longer than this.
constexpr std::chrono::milliseconds graceTime(250);
constexpr timeval tickTime = {.tv_sec = 0, .tv_usec = 100'000};
constexpr std::size_t mostOpenRequests = 256;

template <class Thing>
using Owned = std::unique_ptr<Thing, void (*)(Thing*)>;

std::string decoded(const std::string& text) {
  std::size_t size = 0;
  const std::unique_ptr<char, decltype(&std::free)> bytes(evhttp_uridecode(text.c_str(), 1, &size),
                                                          std::free);
  return {bytes.get(), size};
}

Request::Method methodOf(const evhttp_request* incoming) {
  const evhttp_cmd_type command = evhttp_request_get_command(incoming);
  if (command == EVHTTP_REQ_GET || command == EVHTTP_REQ_HEAD) return Request::get;
  return command == EVHTTP_REQ_POST ? Request::post : Request::other;
}

/// libevent does not watch a connection while its request is being answered.
bool hasHungUp(evhttp_request* incoming) {
  evhttp_connection* connection = evhttp_request_get_connection(incoming);
  if (connection == nullptr) return true;
  char next = 0;
  const ssize_t count = recv(bufferevent_getfd(evhttp_connection_get_bufferevent(connection)),
                             &next, 1, MSG_PEEK | MSG_DONTWAIT);
  return count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR);
}

Request requestIn(evhttp_request* incoming) {
  const evhttp_uri* uri = evhttp_request_get_evhttp_uri(incoming);
  const auto orEmpty = [](const char* text) { return std::string(text == nullptr ? "" : text); };
  Request request = {.method = methodOf(incoming), .path = orEmpty(evhttp_uri_get_path(uri))};
  // libevent's own reader refuses a name with no value, such as `placed`.
  std::istringstream query(orEmpty(evhttp_uri_get_query(uri)));
  for (std::string field; std::getline(query, field, '&');) {
    const std::size_t sign = std::min(field.find('='), field.size());
    if (field.empty()) continue;
    request.parameters.emplace_back(decoded(field.substr(0, sign)),
                                    decoded(field.substr(std::min(sign + 1, field.size()))));
  }
  evbuffer* body = evhttp_request_get_input_buffer(incoming);
  request.body.resize(evbuffer_get_length(body));
  evbuffer_copyout(body, request.body.data(), request.body.size());
  return request;
}

Caller callerOf(evhttp_request* incoming) {
  const auto header = [&](const char* name) {
    const char* text = evhttp_find_header(evhttp_request_get_input_headers(incoming), name);
    return std::string(text == nullptr ? "" : text);
  };
  return {.host = header("Host"),
          .origin = header("Origin"),
          .referer = header("Referer"),
          .fetchSite = header("Sec-Fetch-Site")};
}

void reply(evhttp_request* incoming, const Response& response) {
  evkeyvalq* headers = evhttp_request_get_output_headers(incoming);
  for (const auto& [name, text] : {std::pair("Content-Type", response.type.c_str()),
                                   {"Cache-Control", "no-store"},
                                   {"X-Content-Type-Options", "nosniff"},
                                   {"Content-Security-Policy", "frame-ancestors 'none'"}}) {
    evhttp_add_header(headers, name, text);
  }
  if (!response.allowedMethods.empty())
    evhttp_add_header(headers, "Allow", response.allowedMethods.c_str());
  // libevent would take the body of a method that it does not know for the next request.
  if (methodOf(incoming) == Request::other) evhttp_add_header(headers, "Connection", "close");
  if (evhttp_request_get_command(incoming) != EVHTTP_REQ_HEAD) {
    evbuffer_add(evhttp_request_get_output_buffer(incoming), response.body.data(),
                 response.body.size());
  }
  evhttp_send_reply(incoming, response.status, nullptr, nullptr);
}

event_base* newBase() {
  event_set_log_callback([](int /*severity*/, const char* /*message*/) {});
  event_base* base = evthread_use_pthreads() == 0 ? event_base_new() : nullptr;
  if (base == nullptr) throw MachineError("cannot start the server's event loop");
  return base;
}

}  // namespace

/// One thread does all the reading and writing.
class HttpServer::Loop {
 public:
  Loop(Guard guard, int port, Answer answer)
      : guard_(std::move(guard)), answer_(std::move(answer)) {
    evhttp_set_max_headers_size(http_.get(), mostHeaderBytes);
    evhttp_set_max_body_size(http_.get(), mostReadBytes);
    evhttp_set_flags(http_.get(), EVHTTP_SERVER_LINGERING_CLOSE);
    evhttp_set_timeout(http_.get(), idleSeconds);
    evhttp_set_allowed_methods(http_.get(), UINT16_MAX);  // each route refuses the wrong ones
    evhttp_set_gencb(
        http_.get(),
        [](evhttp_request* incoming, void* loop) { static_cast<Loop*>(loop)->take(incoming); },
        this);
    listenOn(port);
    for (const Owned<event>& signal : stops_) event_add(signal.get(), nullptr);
    std::signal(SIGPIPE, SIG_IGN);  // a caller may hang up
  }

  std::string url() const {
    const bool isIpv6 = guard_.address.find(':') != std::string::npos;
    return fmt::format("http://{}:{}", isIpv6 ? "[" + guard_.address + "]" : guard_.address, port_);
  }

  void run() {
    event_base_dispatch(base_.get());
    sendDue(Clock::time_point::max());
  }

 private:
  struct Job {
    Request request;
    Response response;  ///< may be read once it is done
    std::atomic<bool> isDone = false;
    std::atomic<bool> isAbandoned = false;
  };

  struct Open {
    evhttp_request* incoming;
    Clock::time_point arrival;
    std::shared_ptr<Job> job;
  };

  /// A job that is abandoned while it waits is gone before a worker gets to it.
  std::shared_ptr<Job> start(Request request) {
    auto job = std::make_shared<Job>();
    job->request = std::move(request);
    job->request.stop = &job->isAbandoned;
    boost::asio::post(workers_, [this, waiting = std::weak_ptr(job)] {
      const std::shared_ptr<Job> own = waiting.lock();
      if (!own) return;
      own->response = answer_(own->request);
      own->isDone = true;
      event_active(tick_.get(), EV_READ, 0);  // not as a timeout, which setting the timer cancels
    });
    return job;
  }

  void listenOn(int port) {
    errno = 0;
    evhttp_bound_socket* bound =
        evhttp_bind_socket_with_handle(http_.get(), guard_.address.c_str(), port);
    if (bound == nullptr && errno == EADDRINUSE) {
      throw MachineError(fmt::format("port {} is already in use", port), Remedy::otherPort);
    }
    if (bound == nullptr) {
      const bool isDenied = errno == EACCES;
      throw MachineError(
          fmt::format("cannot listen on {}, port {}: {}", quote(guard_.address), port,
                      isDenied ? "permission denied" : "it is not an address of this machine"),
          isDenied ? Remedy::otherPort : Remedy::none);
    }
    const evutil_socket_t socket = evhttp_bound_socket_get_fd(bound);
    // Else the end of a long answer waits 40 ms for the caller to acknowledge the rest.
    const int on = 1;
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    // An IPv4 address has its port in the same place.
    sockaddr_in6 own{};
    socklen_t size = sizeof own;
    getsockname(socket, reinterpret_cast<sockaddr*>(&own), &size);
    port_ = ntohs(own.sin6_port);
  }

  void take(evhttp_request* incoming) {
    Request request = requestIn(incoming);
    if (const auto objection = guard_.objectionTo(callerOf(incoming), request.path == "/")) {
      reply(incoming, errorResponse(Response::forbidden, *objection));
    } else if (request.body.size() > mostBodyBytes) {
      reply(incoming, errorResponse(Response::tooLarge,
                                    fmt::format("the server takes no more than {} bytes at once",
                                                grouped(mostBodyBytes))));
    } else if (open_.size() >= mostOpenRequests) {
      reply(incoming, errorResponse(Response::busy, "too many requests are waiting; try again"));
    } else {
      open_.push_back({incoming, Clock::now(), start(std::move(request))});
      keepTicking();
    }
  }

  static std::optional<std::string> whyToGiveUp(const Open& open, Clock::time_point now) {
    if (open.arrival + answerTime < now)
      return fmt::format("there was no answer within {} s", answerTime.count());
    if (open.arrival + graceTime < now && hasHungUp(open.incoming))
      return "the connection was closed before the answer was ready";
    return std::nullopt;
  }

  void sendDue(Clock::time_point now) {
    for (Open& open : std::exchange(open_, {})) {
      if (open.job->isDone) {
        reply(open.incoming, open.job->response);
      } else if (const auto reason = whyToGiveUp(open, now)) {
        open.job->isAbandoned = true;
        reply(open.incoming, errorResponse(Response::busy, *reason));
      } else {
        open_.push_back(std::move(open));
      }
    }
    keepTicking();
  }

  void keepTicking() {
    if (!open_.empty() && event_pending(tick_.get(), EV_TIMEOUT, nullptr) == 0)
      event_add(tick_.get(), &tickTime);
  }

  Owned<event> newEvent(int signal, short kinds, event_callback_fn action) {
    return {event_new(base_.get(), signal, kinds, action, this), event_free};
  }
  static void onTick(evutil_socket_t /*none*/, short /*kinds*/, void* loop) {
    static_cast<Loop*>(loop)->sendDue(Clock::now());
  }
  static void onStop(evutil_socket_t /*signal*/, short /*kinds*/, void* loop) {
    event_base_loopbreak(static_cast<Loop*>(loop)->base_.get());
  }

  Guard guard_;
  Answer answer_;
  int port_ = 0;
  Owned<event_base> base_{newBase(), event_base_free};
  Owned<evhttp> http_{evhttp_new(base_.get()), evhttp_free};
  /// Whenever a job is done, and regularly while any is not.
  Owned<event> tick_ = newEvent(-1, 0, onTick);
  std::vector<Open> open_;
  /// More than there are cores, since some wait for the disk or for a small game's solve.
  boost::asio::thread_pool workers_{2U * Threads::count() + 2};
  /// Last, so that a second Ctrl-C ends the process while it waits for the workers.
  std::array<Owned<event>, 2> stops_ = {newEvent(SIGINT, EV_SIGNAL, onStop),
                                        newEvent(SIGTERM, EV_SIGNAL, onStop)};
};

HttpServer::HttpServer(Guard guard, int port, Answer answer)
    : loop_(std::make_unique<Loop>(std::move(guard), port, std::move(answer))) {}

HttpServer::~HttpServer() = default;

std::string HttpServer::url() const { return loop_->url(); }

void HttpServer::run() { loop_->run(); }

}  // namespace morris
