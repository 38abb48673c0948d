#include "common/fixtures.hpp"

#include <fstream>
#include <sstream>

#include "cli/cli.hpp"
#include "os/os.hpp"

namespace hitlens::app {

TestPath source_folder() { return full_path(HITLENS_SOURCE); }
TestPath sample_folder() { return full_path(source_folder() / "../shared/data"); }

Image image_of(const std::vector<std::string>& rows) {
  Image image(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()));
  for (int y = 0; y < image.h; ++y) {
    for (int x = 0; x < image.w; ++x) {
      const char c = rows[y].at(x);
      image.at(x, y) = rgb(0x4080C0).with_alpha(c == '#' ? 255 : c == '.' ? 0 : (c - '0') * 10);
    }
  }
  return image;
}

std::vector<std::string> rows_of(const Image& image) {
  std::vector<std::string> rows(image.h);
  for (int y = 0; y < image.h; ++y) {
    for (int x = 0; x < image.w; ++x) rows[y] += image.at(x, y).a > 0 ? '#' : '.';
  }
  return rows;
}

Json json_file(const TestPath& file) { return Json::parse(read_file(file)); }

CliResult cli(const std::vector<std::string>& arguments) {
  std::ostringstream out;
  std::ostringstream err;
  const int status =
      run_cli(arguments, {out, err, false, [&](const std::vector<fs::path>& files, const ProjectChoice&) {
                            out << "window with " << files.size();
                            return 0;
                          }});
  return {status, out.str(), err.str()};
}

Scratch::Scratch() : folder_(real_path(os::make_unique_folder(fs::temp_directory_path()))) {}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

TestPath Scratch::text(const std::string& name, const std::string& content) {
  fs::path file = folder_ / name;
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << content;
  return file;
}

}  // namespace hitlens::app
