#include "bitgrid/detail/work.hpp"

#include <fmt/format.h>
#include <sched.h>

#include <algorithm>
#include <chrono>
#include <exception>
#include <list>
#include <thread>
#include <utility>

#include "bitgrid/error.hpp"

namespace bitgrid {
namespace {

thread_local Crew::State* present_crew = nullptr;

// The cores that this process may use, which in a container are often not all of them.
int usable_cores() {
#ifdef __linux__
  cpu_set_t set;
  if (sched_getaffinity(0, sizeof set, &set) == 0) return CPU_COUNT(&set);
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

// What is waited for usually comes within microseconds, sooner than a sleeping thread could be
// woken.
template <class Done>
void wait_until(const Done& done) {
  for (std::int64_t tries = 0; !done(); ++tries) {
    if (tries < 1000) {
      std::this_thread::yield();
    } else {
      std::this_thread::sleep_for(std::chrono::microseconds(100));
    }
  }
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
  // The callback may fork, and the child has none of the crew's threads.
  struct Aside {
    Crew::State* crew = std::exchange(present_crew, nullptr);
    ~Aside() { present_crew = crew; }
  } const aside;
  if (!(*progress_)(from_ + (to_ - from_) * std::min(done, 1.0))) throw Cancelled();
}

void Task::wait(const Turnstile& turnstile) const {
  wait_until([&] {
    if (failed) throw Cancelled();
    return turnstile.next.load(std::memory_order_acquire) == index;
  });
}

struct Crew::State {
  using Job = std::function<void(int worker)>;

  struct Helper {
    alignas(64) std::atomic<const Job*> job{nullptr};  // Null again once it is done.
    std::thread thread;
  };

  State() = default;
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() {
    dismissed = true;
    for (Helper& helper : helpers) helper.thread.join();
  }

  // If the system gives no more threads, those that did start share the tasks.
  bool hire() {
    Helper& helper = helpers.emplace_back();
    try {
      helper.thread = std::thread([this, &helper, worker = static_cast<int>(helpers.size())] {
        while (true) {
          wait_until([&] { return helper.job != nullptr || dismissed; });
          if (helper.job == nullptr) return;
          (*helper.job)(worker);
          helper.job = nullptr;
        }
      });
    } catch (const std::exception&) {
      helpers.pop_back();
      return false;
    }
    return true;
  }

  void run(int workers, const Job& job) {
    while (std::ssize(helpers) + 1 < workers && hire()) continue;
    is_busy = true;
    for (int needed = workers - 1; Helper & helper : helpers) {
      if (needed-- > 0) helper.job = &job;
    }
    job(0);
    for (const Helper& helper : helpers) wait_until([&] { return helper.job == nullptr; });
    is_busy = false;
  }

  std::list<Helper> helpers;
  std::atomic<bool> dismissed{false};
  bool is_busy = false;
};

Crew::Crew()
    : state_(std::make_unique<State>()), outer_(std::exchange(present_crew, state_.get())) {}
Crew::~Crew() { present_crew = outer_; }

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
  if (workers == 1) {
    take_tasks(0);
  } else if (present_crew != nullptr && !present_crew->is_busy) {
    present_crew->run(workers, take_tasks);
  } else {
    Crew::State().run(workers, take_tasks);
  }
  if (first_failure) std::rethrow_exception(first_failure);
}

}  // namespace bitgrid
