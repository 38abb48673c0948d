#include "common/fixtures.hpp"

namespace hitlens::app {

TEST(Files, AFailedWriteLeavesTheOldFileAndNoLitter) {
  Scratch scratch;
  const fs::path file = scratch.text("a.json", "old");
  const auto failing = [](std::ostream& out) { (out << "half").setstate(std::ios::badbit); };
  EXPECT_THAT(error_of([&] { write_file(file, failing); }),
              AllOf(HasSubstr("a.json: cannot be written"), HasSubstr("unchanged")));
  EXPECT_EQ(read_file(file), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(file.parent_path()), {}), 1);
}

TEST(Files, WritingKeepsPermissionsAndLinks) {
  Scratch scratch;
  const fs::path real = scratch.text("real/a.json", "old");
  fs::permissions(real, fs::perms{0640});
  fs::create_symlink("real/a.json", scratch / "link.json");
  write_file(scratch / "link.json", "new");
  EXPECT_TRUE(fs::is_symlink(scratch / "link.json"));
  EXPECT_EQ(read_file(real), "new");
  EXPECT_EQ(fs::status(real).permissions(), fs::perms{0640});
}

TEST(Files, ReadingNamesTheCause) {
  Scratch scratch;
  EXPECT_THAT(error_of([&] { read_file(scratch / "none.png"); }),
              HasSubstr("none.png: cannot be read: No such file"));
  EXPECT_THAT(error_of([&] { read_file(scratch / ""); }), HasSubstr("is a folder"));
}

}  // namespace hitlens::app
