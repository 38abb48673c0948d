// run_program() for Windows.
#include "common/process.hpp"

#include "os/os.hpp"
#include "os/windows/win32.hpp"

namespace hitlens::app {
namespace {

/// While it lives, programs that this one starts write a standard stream into a file.
class Redirection {
 public:
  Redirection(DWORD stream, const fs::path& file)
      : stream_(stream), before_(GetStdHandle(stream)), file_(file, GENERIC_WRITE, CREATE_NEW) {
    SetHandleInformation(file_.handle(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    SetStdHandle(stream, file_.handle());
  }
  Redirection(const Redirection&) = delete;
  Redirection& operator=(const Redirection&) = delete;
  ~Redirection() { SetStdHandle(stream_, before_); }

 private:
  DWORD stream_;
  HANDLE before_;
  os::SharedFile file_;
};

}  // namespace

CliResult run_program(const std::vector<std::string>& command) {
  const Scratch logs;
  const Redirection out(STD_OUTPUT_HANDLE, logs / "out");
  const Redirection err(STD_ERROR_HANDLE, logs / "err");
  const int status = os::run_child(command, {});
  return {status, read_file(logs / "out"), read_file(logs / "err")};
}

}  // namespace hitlens::app
