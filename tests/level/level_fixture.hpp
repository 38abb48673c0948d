// What the tests of levels share.
#pragma once

#include "common/level_files.hpp"
#include "common/process.hpp"
#include "level/level_file.hpp"
#include "level/roles/level_roles.hpp"

namespace hitlens::app {

class Levels : public testing::Test {
 protected:
  Levels() { write_test_tileset(scratch); }

  TestPath map(const std::vector<std::string>& rows, const std::string& more = "") {
    return write_test_map(scratch, rows, more);
  }
  static std::shared_ptr<const Level> level_in(const TestPath& file) {
    return load_levels({file}).levels.at(0);
  }
  static std::shared_ptr<const LevelMask> solid_in(const TestPath& file,
                                                   const std::vector<std::string>& solid = {}) {
    return LevelRoles(level_in(file), {solid}).colliding_mask();
  }
  static std::shared_ptr<const LevelMask> art_in(const TestPath& file) {
    return std::make_shared<const LevelMask>(level_in(file), &LevelLayer::shown, 1, LevelMask::Opacity::own);
  }
  /// The findings of `hitlens audit`.
  static Json findings(const TestPath& file, std::vector<std::string> flags = {}) {
    flags.insert(flags.begin(), {"audit", file, "--format", "json"});
    const CliResult result = cli(flags);
    EXPECT_EQ(result.err, "");
    return result.json()["findings"];
  }
  CliResult run_offscreen(std::vector<std::string> command) {
    command.insert(command.begin(), {"env", "HOME=" + (scratch / "").string(), "QT_QPA_PLATFORM=offscreen"});
    return run_program(command);
  }

  Scratch scratch;
};

}  // namespace hitlens::app
