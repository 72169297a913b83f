#include "web/server/workers.h"

#include "base/threads.h"

namespace morris {

Workers::Workers(Answer answer, std::function<void()> onDone)
    : answer_(std::move(answer)), onDone_(std::move(onDone)) {
  // More than there are cores, since some wait for the disk or for a small game's solve.
  threads_.resize(2 * Threads::count() + 2);
  for (std::thread& thread : threads_) thread = std::thread(&Workers::work, this);
}

Workers::~Workers() {
  {
    const std::scoped_lock lock(mutex_);
    isClosing_ = true;
  }
  changed_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

std::shared_ptr<Workers::Job> Workers::add(Request request) {
  auto job = std::make_shared<Job>();
  job->request = std::move(request);
  job->request.stop = &job->isAbandoned;
  const std::scoped_lock lock(mutex_);
  waiting_.push_back(job);
  changed_.notify_one();
  return job;
}

void Workers::work() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return isClosing_ || !waiting_.empty(); });
    if (isClosing_) return;
    const std::shared_ptr<Job> job = waiting_.front().lock();
    waiting_.pop_front();
    if (!job || job->isAbandoned) continue;
    lock.unlock();
    job->response = answer_(job->request);
    job->isDone = true;
    onDone_();
    lock.lock();
  }
}

}  // namespace morris
