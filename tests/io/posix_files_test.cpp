// Saving, with what POSIX has: links, owners, signals and size limits.
#include <unistd.h>

#include <csignal>

#include "common/process.hpp"

namespace hitlens::app {

TEST(Files, WritingThroughALinkChangesOnlyTheContent) {
  Scratch scratch;
  const fs::path real = scratch.text("real/a.json", "old");
  fs::permissions(real, fs::perms{0640});
  fs::create_symlink("real/a.json", scratch / "link.json");
  write_file(scratch / "link.json", "new");
  EXPECT_TRUE(fs::is_symlink(scratch / "link.json"));
  EXPECT_EQ(read_file(real), "new");
  EXPECT_EQ(fs::status(real).permissions(), fs::perms{0640});
}

TEST(FilesDeathTest, BeingKilledDuringASaveLeavesTheOldFile) {
  Scratch scratch;
  const fs::path file = scratch.text("a.json", "old");
  const auto killed_halfway = [](std::ostream& out) {
    out << "half" << std::flush;
    std::raise(SIGKILL);
  };
  EXPECT_EXIT(write_file(file, killed_halfway), testing::KilledBySignal(SIGKILL), "");
  EXPECT_EQ(read_file(file), "old");
}

TEST(FilesDeathTest, ASaveInAReadOnlyFolderFailsSafely) {
  Scratch scratch;
  const fs::path file = scratch.text("locked/a.json", "old");
  fs::permissions(scratch / "", fs::perms{0755});
  fs::permissions(file, fs::perms{0666});
  fs::permissions(file.parent_path(), fs::perms{0555});
  const auto save_as_a_user = [&] {
    constexpr uid_t nobody = 65534;  // Permissions do not bind root.
    if (geteuid() == 0 && setuid(nobody) != 0) _exit(1);
    std::cerr << error_of([&] { write_file(file, "new"); });
    _exit(0);
  };
  EXPECT_EXIT(save_as_a_user(), testing::ExitedWithCode(0),
              "a.json: cannot be written: Permission denied; the old file is unchanged");
  EXPECT_EQ(read_file(file), "old");
  fs::permissions(file.parent_path(), fs::perms{0755});
}

TEST(Files, ASaveThatRunsOutOfSpaceFailsSafely) {
  Scratch scratch;
  const fs::path file = scratch.text("report.html", "old");
  const fs::path scene = source_folder() / "assets/scenes/demo.json";
  const CliResult capped =
      run_program({"prlimit", "--fsize=1000", program_path(), "report", scene, "-o", file});
  EXPECT_EQ(capped.status, 2);
  EXPECT_THAT(capped.err,
              HasSubstr("report.html: cannot be written: File too large; the old file is unchanged"));
  EXPECT_EQ(read_file(file), "old");
  EXPECT_THAT(cli({"report", scene, "-o", "/dev/full"}).err, HasSubstr("No space left on device"));
}

TEST(FilesDeathTest, AReadOnlyFileIsNotReplaced) {
  Scratch scratch;
  const fs::path file = scratch.text("open/a.json", "old");
  fs::permissions(scratch / "", fs::perms{0755});
  fs::permissions(file.parent_path(), fs::perms{0777});
  fs::permissions(file, fs::perms{0444});
  const auto save_as_a_user = [&] {
    constexpr uid_t nobody = 65534;  // Permissions do not bind root.
    if (geteuid() == 0 && setuid(nobody) != 0) _exit(1);
    std::cerr << error_of([&] { write_file(file, "new"); });
    _exit(0);
  };
  EXPECT_EXIT(save_as_a_user(), testing::ExitedWithCode(0), "a.json: cannot be written: Permission denied");
  EXPECT_EQ(read_file(file), "old");
}

}  // namespace hitlens::app
