// Threads, progress and cancelling. Each call starts its own threads: a standing pool would hang
// in a process that has been forked.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>

#include "bitgrid/grid.hpp"

namespace bitgrid {

/// The threads that a step may use, and its share of the caller's progress.
class Work {
 public:
  /// `progress` must outlive this object.
  explicit Work(int threads = 1, const Progress* progress = nullptr);

  /// From any struct of options.
  template <class Options>
  static Work of(const Options& options) {
    return Work(options.threads, &options.progress);
  }

  /// How many threads are worth starting for this many tasks.
  [[nodiscard]] int workers(std::int64_t tasks) const;

  /// The share of this work between two fractions of it.
  [[nodiscard]] Work part(double from, double to) const;

  /// Only on the calling thread. Throws Cancelled if the callback says so.
  void report(double done) const;

 private:
  int threads_;
  const Progress* progress_;
  double from_ = 0;
  double to_ = 1;
};

/// Lets a long serial loop report now and then. Its steps are counted against a rough total.
class Pulse {
 public:
  Pulse(const Work& work, double total) : work_(work), total_(total) {}

  void step(std::int64_t steps = 1) {
    done_ += steps;
    if (done_ >= next_) [[unlikely]] {
      next_ = done_ + interval;
      work_.report(static_cast<double>(done_) / total_);
    }
  }

  [[nodiscard]] std::int64_t steps() const { return done_; }

 private:
  static constexpr std::int64_t interval = 1 << 15;
  Work work_;
  double total_;
  std::int64_t done_ = 0;
  std::int64_t next_ = interval;
};

/// A stage that every task passes exactly once, alone and in the order of the tasks.
struct Turnstile {
  alignas(64) std::atomic<std::int64_t> next{0};
};

struct Task {
  std::int64_t index;
  int worker;  ///< Below Work::workers(); tasks of one worker never overlap.
  const std::atomic<bool>& failed;

  template <class Stage>
  void in_order(Turnstile& turnstile, Stage&& stage) const {
    if (turnstile.next.load(std::memory_order_acquire) != index) wait(turnstile);
    stage();
    turnstile.next.store(index + 1, std::memory_order_release);
  }

  void wait(const Turnstile& turnstile) const;
};

/// While it lives, the threads that run_tasks() starts from this one stay for the next call.
/// Waking a core takes over a tenth of a millisecond, so they wait as they would for a turn.
class Crew {
 public:
  Crew();
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew();

  struct State;

 private:
  std::unique_ptr<State> state_;
  State* outer_;
};

/// Runs tasks 0 to count - 1 on `workers` threads, the calling one among them, and reports their
/// progress. The first exception stops the rest and is thrown again here.
void run_tasks(std::int64_t count, int workers, const Work& work,
               const std::function<void(const Task&)>& run);

inline void run_tasks(std::int64_t count, const Work& work,
                      const std::function<void(const Task&)>& run) {
  run_tasks(count, work.workers(count), work, run);
}

}  // namespace bitgrid
