// Files and folders for tests.
#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "art/formats/image/codecs.hpp"
#include "core/oracle.hpp"
#include "io/files.hpp"
#include "io/json.hpp"
#include "os/paths.hpp"

namespace hitlens::app {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

#ifdef _WIN32
/// A path that also serves as a string, with forward slashes, as it does on other systems.
struct TestPath : fs::path {
  using fs::path::path;
  TestPath() = default;
  TestPath(const fs::path& other) : fs::path(other) {}
  operator std::string() const { return os::path_text(*this); }
  TestPath operator/(const auto& name) const { return os::joined(*this, name); }
};
#else
using TestPath = fs::path;
#endif

TestPath source_folder();
/// Real art that is not part of the project: `../shared/data`.
TestPath sample_folder();

#define SKIP_WITHOUT_SAMPLES() \
  if (!fs::exists(sample_folder())) GTEST_SKIP() << sample_folder() << " is absent"

/// A picture from rows of text: '#' is opaque, '.' is clear, and a digit d has alpha 10 d.
Image image_of(const std::vector<std::string>& rows);
std::vector<std::string> rows_of(const Image& image);
Json json_file(const TestPath& file);

/// "" for none.
inline std::string text_of(const std::optional<Diagnostic>& diagnostic) {
  return diagnostic ? diagnostic->text() : "";
}
inline std::ostream& operator<<(std::ostream& out, const Diagnostic& diagnostic) {
  return out << diagnostic.text();
}

/// The message of the Error that `work` throws, or "".
template <class Work>
std::string error_of(const Work& work) {
  return text_of(failure_of(work));
}

struct CliResult {
  int status = 0;
  std::string out;
  std::string err;

  [[nodiscard]] Json json() const { return Json::parse(out); }
};
CliResult cli(const std::vector<std::string>& arguments);

/// A folder that is removed afterwards.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  TestPath operator/(const std::string& name) const { return folder_ / name; }
  // Each gives the new file's path.
  TestPath text(const std::string& name, const std::string& content);
  TestPath png(const std::string& name, const Image& image) { return text(name, encode_png(image)); }
  TestPath solid(const std::string& name, int w, int h) { return png(name, Image(w, h, rgb(0xC08040))); }
  /// `scene.json` with these sprites, and with `more` after them.
  TestPath scene(const std::string& sprites, const std::string& more = "") {
    return text("scene.json", "{\"sprites\": [" + sprites + "]" + (more.empty() ? "" : ", " + more) + "}");
  }

 private:
  TestPath folder_;
};

}  // namespace hitlens::app
