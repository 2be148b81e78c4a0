#pragma once

#include <atomic>
#include <chrono>
#include <string>

#include "bitgrid/grid.hpp"

namespace bitgrid::cli {

/// On standard error, if that is a terminal, once the work has taken a second.
class ProgressBar {
 public:
  explicit ProgressBar(bool quiet);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { clear(); }

  /// Names the work that follows, and returns its callback, which must not outlive the bar.
  Progress stage(std::string name);

  void clear();

 private:
  using Clock = std::chrono::steady_clock;

  void show(double done);

  bool enabled_;
  std::atomic<bool> showing_ = false;  // Any thread may clear the bar.
  std::string name_;
  double done_ = 0;
  Clock::time_point began_ = Clock::now();
  Clock::time_point next_ = began_ + std::chrono::seconds(1);
};

}  // namespace bitgrid::cli
