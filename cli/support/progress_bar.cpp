#include "support/progress_bar.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cmath>

namespace bitgrid::cli {

ProgressBar::ProgressBar(bool quiet) : enabled_(!quiet && isatty(STDERR_FILENO) != 0) {}

Progress ProgressBar::stage(std::string name) {
  if (!enabled_) return {};
  name_ = std::move(name);
  began_ = Clock::now();
  done_ = 0;
  return [this](double done) {
    show(done);
    return true;
  };
}

void ProgressBar::clear() {
  if (showing_.exchange(false)) std::fputs("\r\x1b[K", stderr);
}

void ProgressBar::show(double done) {
  constexpr int width = 30;
  const Clock::time_point now = Clock::now();
  if (done < done_) began_ = now;  // A further pass.
  done_ = done;
  if (now < next_ || done <= 0) return;
  next_ = now + std::chrono::milliseconds(100);
  showing_ = true;
  const double left = std::chrono::duration<double>(now - began_).count() * (1 - done) / done;
  const std::string bar(static_cast<std::size_t>(done * width), '#');
  std::fputs(fmt::format("\r{} [{:<{}}] {:3.0f}%  {:.0f} s left\x1b[K", name_, bar, width,
                         100 * done, std::ceil(left))
                 .c_str(),
             stderr);
}

}  // namespace bitgrid::cli
