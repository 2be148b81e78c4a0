#include "bitgrid/detail/work.hpp"

#include <fmt/format.h>
#include <sched.h>

#include <algorithm>
#include <chrono>
#include <exception>
#include <system_error>
#include <thread>
#include <vector>

#include "bitgrid/error.hpp"

namespace bitgrid {
namespace {

// The cores that this process may use, which in a container are often not all of them.
int usable_cores() {
#ifdef __linux__
  cpu_set_t set;
  if (sched_getaffinity(0, sizeof set, &set) == 0) return CPU_COUNT(&set);
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

}  // namespace

Work::Work(int threads, const Progress* progress) : threads_(threads), progress_(progress) {
  if (threads < 0) {
    throw InvalidArgument(fmt::format("threads is {}; it must be positive, or 0 for all", threads));
  }
}

int Work::workers(std::int64_t tasks) const {
  constexpr int most = 1024;
  if (tasks <= 1) return 1;
  const int wanted = std::min(most, threads_ == 0 ? usable_cores() : threads_);
  return static_cast<int>(std::min<std::int64_t>(wanted, tasks));
}

Work Work::part(double from, double to) const {
  Work share = *this;
  share.from_ = from_ + (to_ - from_) * from;
  share.to_ = from_ + (to_ - from_) * to;
  return share;
}

void Work::report(double done) const {
  if (progress_ == nullptr || !*progress_) return;
  if (!(*progress_)(from_ + (to_ - from_) * std::min(done, 1.0))) throw Cancelled();
}

// A turn usually comes within microseconds, sooner than a sleeping thread could be woken.
void Task::wait(const Turnstile& turnstile) const {
  for (int tries = 0; turnstile.next.load(std::memory_order_acquire) != index; ++tries) {
    if (failed) throw Cancelled();
    if (tries < 1000) {
      std::this_thread::yield();
    } else {
      std::this_thread::sleep_for(std::chrono::microseconds(100));
    }
  }
}

void run_tasks(std::int64_t count, int workers, const Work& work,
               const std::function<void(const Task&)>& run) {
  std::atomic<std::int64_t> next{0};
  std::atomic<bool> failed{false};
  std::exception_ptr first_failure;
  const auto take_tasks = [&](int worker) {
    try {
      while (!failed) {
        const std::int64_t index = next++;
        if (index >= count) return;
        run({index, worker, failed});
        if (worker == 0) work.report(static_cast<double>(index + 1) / static_cast<double>(count));
      }
    } catch (...) {
      if (!failed.exchange(true)) first_failure = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> helpers;
    helpers.reserve(workers - 1);
    try {
      for (int worker = 1; worker < workers; ++worker) helpers.emplace_back(take_tasks, worker);
    } catch (const std::system_error&) {
      // The system gives no more threads; those that did start share the tasks.
    }
    take_tasks(0);
  }
  if (first_failure) std::rethrow_exception(first_failure);
}

}  // namespace bitgrid
