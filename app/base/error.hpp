// Bad input, which is an error value, and programmers' mistakes, which are assertions.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <new>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace hitlens::app {

namespace fs = std::filesystem;

/// A place in a user's file. Each part may be absent.
struct Location {
  // As an aggregate inside a Diagnostic, GCC 12 takes its strings for uninitialised.
  Location() = default;
  Location(fs::path in_file, std::string at_place = {}, std::int64_t on_line = 0);

  fs::path file;
  std::string place;      ///< In the file's own terms: "line 3, column 7", or "sprites[2].scale".
  std::int64_t line = 0;  ///< From 1, where it is known.

  friend auto operator<=>(const Location&, const Location&) = default;
};

/// "line 3" of a file.
Location at_line(fs::path file, std::int64_t line);

/// Something wrong with what the user gave. It stays in parts until it is shown.
struct Diagnostic {
  Location where;
  std::string cause;

  /// "file: place: cause"
  [[nodiscard]] std::string text() const;
  /// This as the reason why `outer` failed. Its own file is named only if that is another one.
  [[nodiscard]] Diagnostic within(Location outer) const;
  /// This, with more words after the cause.
  [[nodiscard]] Diagnostic followed_by(const std::string& more) const { return {where, cause + more}; }
  friend auto operator<=>(const Diagnostic&, const Diagnostic&) = default;
};

/// Its text, safe on one line of a terminal or of the window.
std::string printable(const Diagnostic& diagnostic);
std::vector<std::string> texts_of(const std::vector<Diagnostic>& diagnostics);

/// A diagnostic that stops the work.
class Error : public std::runtime_error {
 public:
  explicit Error(Diagnostic diagnostic)
      : std::runtime_error(diagnostic.text()),
        diagnostic_(std::make_shared<const Diagnostic>(std::move(diagnostic))) {}
  explicit Error(const std::string& cause) : Error(Diagnostic{{}, cause}) {}
  Error(const fs::path& file, const std::string& cause) : Error(Diagnostic{{file}, cause}) {}
  Error(const fs::path& file, const std::string& place, const std::string& cause)
      : Error(Diagnostic{{file, place}, cause}) {}

  [[nodiscard]] const Diagnostic& diagnostic() const { return *diagnostic_; }

 private:
  std::shared_ptr<const Diagnostic> diagnostic_;  ///< Shared, so that copying an exception cannot throw.
};

/// Input that is past a limit, however sound the rest of it may be.
class OverLimit : public Error {
 public:
  using Error::Error;
};

/// What went wrong, as a value that can be kept and shown.
struct Failure {
  enum class Kind : std::uint8_t {
    bad_input,  ///< Also what the system refused, such as a write to a full disk.
    over_limit,
    out_of_memory,
    defect,  ///< A library threw what no input should cause.
  };
  Kind kind = Kind::bad_input;
  Diagnostic diagnostic;

  static Failure from(const std::exception& thrown);
};

/// Runs `work`, and gives what went wrong. Readers throw; whoever must carry on calls this.
template <class Work>
[[nodiscard]] std::optional<Diagnostic> failure_of(Work&& work) {
  try {
    work();
    return std::nullopt;
  } catch (const std::exception& thrown) {
    return Failure::from(thrown).diagnostic;
  }
}

[[noreturn]] void fail_assertion(const char* assumption);

/// An assertion, in every build: it ends the program when the code, not the input, is wrong.
inline void require(bool holds, const char* assumption) {
  if (!holds) fail_assertion(assumption);
}

}  // namespace hitlens::app
