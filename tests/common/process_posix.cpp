// The parts of process.hpp that differ between systems. tests/windows has the others.
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "common/process.hpp"

namespace hitlens::app {

Process::Process(const std::vector<std::string>& command) {
  std::vector<std::string> words = command;
  std::vector<char*> argv(words.size() + 1);
  std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, 1, (logs_ / "out").c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&files, 2, (logs_ / "err").c_str(), O_WRONLY | O_CREAT, 0600);
  const int failed = posix_spawnp(&pid_, argv[0], &files, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  if (failed != 0) throw Error(command[0], "cannot be started; scripts/test installs what the tests need");
}

CliResult Process::wait() {
  int status = 0;
  waitpid(std::exchange(pid_, -1), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_file(logs_ / "out"),
          read_file(logs_ / "err")};
}

void Process::kill() {
  if (pid_ < 0) return;
  ::kill(pid_, SIGKILL);
  waitpid(std::exchange(pid_, -1), nullptr, 0);
}

CliResult run_program(const std::vector<std::string>& command) { return Process(command).wait(); }

testing::AssertionResult fits_schema(const std::string& name, const std::vector<std::string>& files) {
  std::vector<std::string> command{"/usr/bin/python3", "-m", "jsonschema",
                                   source_folder() / "docs/schemas" / (name + ".schema.json")};
  for (const std::string& file : files) command.insert(command.end(), {"-i", file});
  const CliResult result = run_program(command);
  return testing::AssertionResult(result.status == 0) << result.err;
}

}  // namespace hitlens::app
