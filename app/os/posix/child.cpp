// Running another program, for POSIX systems.
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <system_error>

#include "base/error.hpp"
#include "os/os.hpp"

#ifdef __APPLE__  // No header there declares it.
extern char** environ;
#endif

namespace hitlens::app::os {
namespace {

std::atomic<pid_t> running_child = 0;

/// The terminal sends Ctrl+C and Ctrl+\ to the child as well, so those are not sent a second time.
void pass_signal_on(int number) {
  const pid_t child = running_child;
  if (child > 0 && number != SIGINT && number != SIGQUIT) kill(child, number);
}

/// While it lives, the signals that would end this program are left to the child. A handler, unlike an
/// ignored signal, is not inherited.
class SignalRelay {
 public:
  SignalRelay() {
    struct sigaction relay {};
    relay.sa_handler = pass_signal_on;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      sigaction(numbers[i], nullptr, &before_[i]);
      if (before_[i].sa_handler != SIG_IGN) sigaction(numbers[i], &relay, nullptr);
    }
  }
  SignalRelay(const SignalRelay&) = delete;
  SignalRelay& operator=(const SignalRelay&) = delete;
  ~SignalRelay() {
    running_child = 0;
    for (std::size_t i = 0; i < numbers.size(); ++i) sigaction(numbers[i], &before_[i], nullptr);
  }

 private:
  static constexpr std::array numbers{SIGINT, SIGQUIT, SIGTERM, SIGHUP};
  std::array<struct sigaction, numbers.size()> before_{};
};

std::vector<std::string> environment_with(const std::map<std::string, std::string>& variables) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    std::string text = *entry;
    if (!variables.contains(text.substr(0, text.find('=')))) entries.push_back(std::move(text));
  }
  for (const auto& [name, value] : variables) entries.push_back(fmt::format("{}={}", name, value));
  return entries;
}

std::vector<char*> null_ended(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
  return pointers;
}

}  // namespace

char path_list_separator() { return ':'; }

int run_child(std::vector<std::string> command, const std::map<std::string, std::string>& variables) {
  std::vector<std::string> environment = environment_with(variables);
  // prepare_process() ignores SIGXFSZ, and the child inherits that. A recording that reaches a file size
  // limit then stops, where it would otherwise kill the game.
  const SignalRelay relay;
  pid_t child = 0;
  const int failed = posix_spawnp(&child, command.at(0).c_str(), nullptr, nullptr, null_ended(command).data(),
                                  null_ended(environment).data());
  if (failed != 0) throw Error(command[0], "cannot be run: " + std::generic_category().message(failed));
  running_child = child;
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

}  // namespace hitlens::app::os
