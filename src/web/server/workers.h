#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "web/server/exchange.h"

namespace morris {

/// Threads that answer requests in turn, so that a slow one holds up no other.
class Workers {
 public:
  using Answer = std::function<Response(const Request&)>;

  struct Job {
    Request request;
    Response response;  ///< may be read once it is done
    std::atomic<bool> isDone = false;
    /// Once this is set, the job is not begun, and its request tells it to stop.
    std::atomic<bool> isAbandoned = false;
  };

  /// `answer` must not throw. `onDone` is called after each job, on its thread.
  Workers(Answer answer, std::function<void()> onDone);
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  /// Waits for the jobs that have begun.
  ~Workers();

  std::shared_ptr<Job> add(Request request);

 private:
  void work();

  Answer answer_;
  std::function<void()> onDone_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::weak_ptr<Job>> waiting_;
  bool isClosing_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace morris
