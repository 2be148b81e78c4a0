#include "classic/program.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <cstring>
#include <fstream>

#include "bitgrid/detail/input_file.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): only glibc declares it.

namespace bitgrid::cli {
namespace {

// Enough for all the calls that Java lists after the cause of a crash.
constexpr std::size_t most_messages = 1 << 18;
constexpr std::size_t kept_of_a_flood = 2000;

volatile std::sig_atomic_t pending_signal = 0;

// Puts off Ctrl-C and its like until the program, which has a group of its own, has been stopped.
class HeldSignals {
 public:
  HeldSignals() {
    for (auto& [number, handler] : before_) {
      handler = std::signal(number, [](int caught) { pending_signal = caught; });
      if (handler == SIG_IGN) std::signal(number, SIG_IGN);
    }
  }
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals() {
    for (const auto& [number, handler] : before_) std::signal(number, handler);
    if (pending_signal != 0) std::raise(pending_signal);
  }

 private:
  std::array<std::pair<int, void (*)(int)>, 4> before_{
      {{SIGINT, {}}, {SIGTERM, {}}, {SIGHUP, {}}, {SIGQUIT, {}}}};
};

struct Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) io::fail_with_errno("the program", "make a pipe to it");
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    from = io::Descriptor(ends[0]);
    to = io::Descriptor(ends[1]);
  }

  // Takes what is there now, up to a little more than the most.
  void read_into(std::string& text) {
    std::array<char, 1 << 14> block{};
    while (from && text.size() <= most_output) {
      const ssize_t count = read(from.get(), block.data(), block.size());
      if (count == 0) from = io::Descriptor();
      if (count <= 0) return;
      text.append(block.data(), count);
    }
  }

  io::Descriptor from, to;
};

// On Linux, descendants that left the group become our children when their parents die.
void stop_strays() {
  const std::string list = fmt::format("/proc/self/task/{}/children", getpid());
  for (pid_t stray = 0; std::ifstream(list) >> stray && kill(stray, SIGKILL) == 0;)
    waitpid(stray, nullptr, 0);
}

class Child {
 public:
  Child(std::vector<std::string> command, const std::array<int, 3>& streams) {
#ifdef __linux__
    prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
    std::vector<char*> arguments(command.size() + 1);
    std::ranges::transform(command, arguments.begin(),
                           [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < 3; ++i) posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int error =
        posix_spawnp(&id_, arguments[0], &actions, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    errno = error;
    if (error != 0) io::fail_with_errno(command[0], "run it");
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    kill(-id_, SIGKILL);
    kill(id_, SIGKILL);
    waitpid(id_, nullptr, 0);
    stop_strays();
  }

  // The process is left unreaped, so that its number cannot pass to another before it is killed.
  bool has_ended(Outcome& outcome) const {
    siginfo_t info{};
    if (waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0)
      return false;
    if (info.si_code != CLD_EXITED || info.si_status != 0) {
      outcome.end = Outcome::End::crashed;
      outcome.cause = info.si_code == CLD_EXITED ? fmt::format("exit status {}", info.si_status)
                                                 : strsignal(info.si_status);
      if (info.si_code != CLD_EXITED) outcome.signal = info.si_status;
    }
    return true;
  }

 private:
  pid_t id_ = 0;
};

io::Descriptor file_holding(std::string_view text) {
  io::Descriptor file = io::Descriptor::nameless_in(std::filesystem::temp_directory_path());
  if (!file || !file.write_all(text) || lseek(file.get(), 0, SEEK_SET) != 0)
    io::fail_with_errno("the temporary folder", "write in it");
  return file;
}

}  // namespace

Outcome run_program(const std::vector<std::string>& command, std::string_view input,
                    double seconds) {
  const io::Descriptor in = file_holding(input);
  Pipe out;
  Pipe err;
  const HeldSignals held;
  const Child child(command, {in.get(), out.to.get(), err.to.get()});
  out.to = io::Descriptor();
  err.to = io::Descriptor();
  const auto began = std::chrono::steady_clock::now();
  Outcome outcome;
  for (bool ended = false; !ended && pending_signal == 0;) {
    std::array<pollfd, 2> pipes{{{out.from.get(), POLLIN, 0}, {err.from.get(), POLLIN, 0}}};
    poll(pipes.data(), pipes.size(), 1);
    ended = child.has_ended(outcome);
    out.read_into(outcome.out);
    err.read_into(outcome.err);
    outcome.err.erase(0, outcome.err.size() - std::min(outcome.err.size(), most_messages));
    if (outcome.out.size() > most_output) {
      outcome.out.resize(kept_of_a_flood);
      outcome.end = Outcome::End::flooded;
    } else if (!ended &&
               std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count() >
                   seconds) {
      outcome.end = Outcome::End::timed_out;
    }
    ended = ended || outcome.end != Outcome::End::finished;
  }
  outcome.read_input = lseek(in.get(), 0, SEEK_CUR) > 0;  // The program shares this offset.
  return outcome;
}

}  // namespace bitgrid::cli
