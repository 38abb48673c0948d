#include "os/os.hpp"

#include "common/fixtures.hpp"

namespace hitlens::app {

TEST(Os, AFolderHasOneHolderAtATime) {
  Scratch scratch;
  const TestPath folder = os::make_unique_folder(scratch / "not/yet");
  {
    const os::FolderLock first(folder);
    EXPECT_TRUE(first.held());
    EXPECT_FALSE(os::FolderLock(folder).held());
  }
  EXPECT_TRUE(os::FolderLock(folder).held());
  EXPECT_FALSE(os::FolderLock(scratch / "none").held());
}

TEST(Os, UniqueFoldersDiffer) {
  Scratch scratch;
  const TestPath first = os::make_unique_folder(scratch / "slots");
  EXPECT_EQ(first.parent_path(), scratch / "slots");
  EXPECT_NE(os::make_unique_folder(scratch / "slots"), first);
}

TEST(Os, AFolderThatCannotBeMadeIsNamed) {
  Scratch scratch;
#ifdef _WIN32
  const std::string cause = "No such file or directory";
#else
  const std::string cause = "Not a directory";
#endif
  EXPECT_THAT(error_of([&] { os::make_unique_folder(scratch.text("file", "")); }),
              HasSubstr("file: cannot be written: " + cause));
}

}  // namespace hitlens::app
