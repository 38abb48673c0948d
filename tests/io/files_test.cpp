#include <thread>

#include "common/fixtures.hpp"

namespace hitlens::app {

TEST(Files, AFailedWriteLeavesTheFolderAsItWas) {
  Scratch scratch;
  const TestPath file = scratch.text("a.json", "old");
  const auto failing = [](std::ostream& out) { (out << "half").setstate(std::ios::badbit); };
  EXPECT_THAT(error_of([&] { write_file(file, failing); }),
              AllOf(HasSubstr("a.json: cannot be written"), HasSubstr("unchanged")));
  EXPECT_EQ(read_file(file), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(file.parent_path()), {}), 1);
}

TEST(Files, UpdatesUnderTheLockLoseNothing) {
  Scratch scratch;
  const TestPath file = scratch.text("marks.txt", "");
  const auto add_marks = [&] {
    for (int i = 0; i < 20; ++i) {
      const UpdateLock lock(file);
      write_file(file, read_file(file) + "x");
    }
  };
  std::thread other(add_marks);
  add_marks();
  other.join();
  EXPECT_EQ(read_file(file), std::string(40, 'x'));
  EXPECT_EQ(std::distance(fs::directory_iterator(file.parent_path()), {}), 1);
}

TEST(Files, ReadingNamesTheCause) {
  Scratch scratch;
  EXPECT_THAT(error_of([&] { read_file(scratch / "none.png"); }),
              HasSubstr("none.png: cannot be read: No such file"));
  EXPECT_THAT(error_of([&] { read_file(scratch / ""); }), HasSubstr("is a folder"));
}

TEST(Files, AnEarlierOriginalIsNotOverwritten) {
  Scratch scratch;
  EXPECT_EQ(keep_original(scratch.text("a.json", "one")), scratch / "a.json.orig");
  EXPECT_EQ(keep_original(scratch / "a.json"), scratch / "a.json.orig");
  EXPECT_EQ(read_file(keep_original(scratch.text("a.json", "two"))), "two");
  EXPECT_EQ(read_file(scratch / "a.json.orig"), "one");
}

#ifndef _WIN32  // MinGW sets whole seconds only; windows_test.cpp has this one.
TEST(Files, AStampSeesAChangeWithinOneSecond) {
  Scratch scratch;
  const TestPath file = scratch.text("a.png", "old");
  const auto second = std::chrono::floor<std::chrono::seconds>(fs::last_write_time(file));
  fs::last_write_time(file, second);
  const FileStamp before = stamp_of(file);
  fs::last_write_time(file, second + std::chrono::milliseconds(10));
  EXPECT_NE(stamp_of(file), before);
  EXPECT_EQ(stamp_of(scratch / "none"), FileStamp{});
}
#endif

TEST(Files, AWalkVisitsEachVisibleFileOnceInOrder) {
  Scratch scratch;
  for (const char* name : {"art/c", "art/b/a", "art/.git/a", "art/.a"}) scratch.text(name, "");
#ifndef _WIN32  // MinGW makes no links.
  fs::create_directory_symlink(scratch / "art", scratch / "art/b/loop");
#endif
  std::vector<fs::path> seen;
  walk_folder(
      scratch / "art", [&](const TestPath& file) { seen.push_back(file); },
      [](const Diagnostic& error) { ADD_FAILURE() << error.text(); });
  EXPECT_EQ(seen, (std::vector<fs::path>{scratch / "art/b/a", scratch / "art/c"}));
}

}  // namespace hitlens::app
