// What only Windows has: files that programs hold open, drives, backslashes, and names in any letter case.
#include "common/level_files.hpp"
#include "editor/editor_fixture.hpp"

// Last, since its macros have everyday names.
#include "os/windows/win32.hpp"

namespace hitlens::app {
namespace {

/// A file as another program has it open. `sharing` is what it lets others do meanwhile.
class HeldFile {
 public:
  HeldFile(const fs::path& file, DWORD access, DWORD sharing)
      : handle_(CreateFileW(file.c_str(), access, sharing, nullptr, OPEN_EXISTING, 0, nullptr)) {}
  HeldFile(const HeldFile&) = delete;
  HeldFile& operator=(const HeldFile&) = delete;
  ~HeldFile() { CloseHandle(handle_); }

  [[nodiscard]] bool is_open() const { return handle_ != INVALID_HANDLE_VALUE; }

 private:
  HANDLE handle_;
};

/// As Explorer gives it.
fs::path with_backslashes(fs::path path) { return path.make_preferred(); }

}  // namespace

class OnWindows : public Editing {};

TEST_F(OnWindows, ASaveOverAHeldFileSaysWhyAndWorksOnceItIsFree) {
  const fs::path file = scratch / "scene.json";
  const std::string before = read_file(file);
  drag({1, 1}, {3, 1});
  {
    const HeldFile held(file, GENERIC_READ, FILE_SHARE_READ);
    ASSERT_TRUE(held.is_open());
    run_action(front(), "save");
  }
  EXPECT_THAT(
      editor.prompts.questions.at(0).text,
      HasSubstr("scene.json: cannot be written: another program has it open; the old file is unchanged"));
  EXPECT_EQ(read_file(file), before);
  EXPECT_TRUE(front().unsaved());
  editor.answer(0);
  run_action(front(), "save");
  EXPECT_EQ(json_file(file)["sprites"][0]["x"], 2);
}

TEST_F(OnWindows, AReadOnlyFileIsNotReplaced) {
  const fs::path file = scratch.text("a.json", "old");
  SetFileAttributesW(file.c_str(), FILE_ATTRIBUTE_READONLY);
  EXPECT_THAT(error_of([&] { write_file(file, "new"); }), HasSubstr("cannot be written: Permission denied"));
  EXPECT_EQ(read_file(file), "old");
  SetFileAttributesW(file.c_str(), FILE_ATTRIBUTE_NORMAL);
}

TEST_F(OnWindows, NothingThatIsOpenInTheWindowIsLocked) {
  const auto expect_free = [&](std::initializer_list<const char*> names) {
    for (const char* name : names)
      EXPECT_TRUE(HeldFile(scratch / name, GENERIC_WRITE | DELETE, 0).is_open()) << name;
  };
  write_test_tileset(scratch);
  drop_files(editor, {write_test_map(scratch, {"1,1"})});
  settle();
  ASSERT_TRUE(body_at(editor, 0).is_level());
  expect_free({"scene.json", "ring.png", "m.tmx", "t.tsx", "t.png"});

  const fs::path recording = scratch.text("game.jsonl", R"({"format": "hitlens-recording", "version": 1}
{"art": "a", "asset": "ring.png"}
{"tick": 0, "all": [{"id": 1, "art": "a"}]}
)");
  Editor replaying;
  {
    const HeldFile game(recording, GENERIC_WRITE, FILE_SHARE_READ);
    ASSERT_TRUE(game.is_open());
    open_files(replaying, {recording});
    replaying.finish_work();
    EXPECT_EQ(replaying.front().stage.evaluation().bodies.size(), 1U);
  }
  expect_free({"game.jsonl", "ring.png"});
}

TEST_F(OnWindows, DroppedArtIsSavedAsOnAnyOtherSystem) {
  drop_files(editor, {with_backslashes(scratch.solid("my art/tuğla 岩.png", 2, 2))});
  settle();
  EXPECT_EQ(sprite_at(editor, 2).name, "tuğla 岩");
  EXPECT_EQ(body_at(editor, 2).mask().count(), 4);
  fs::create_directory(scratch / "scenes");
  ASSERT_TRUE(tab().save_to(with_backslashes(scratch / "scenes/copy.json")));
  EXPECT_EQ(json_file(scratch / "scenes/copy.json")["sprites"][2]["asset"], "../my art/tuğla 岩.png");
}

TEST_F(OnWindows, ArtKeepsItsHitboxesUnderAnyLetterCase) {
  scratch.text("ring.png.hitboxes.json",
               R"({"groups": {"hit": {"ring": [{"type": "rect", "from": [0, 0], "to": [2, 2]}]}}})");
  const CliResult result = cli({"inspect", scratch / "RING.PNG", "--format", "json"});
  EXPECT_EQ(result.err, "");
  EXPECT_EQ(result.json()["assets"][0]["frames"][0]["hitboxes"].size(), 1U);
}

TEST_F(OnWindows, ArtOnAnotherVolumeKeepsItsWholePath) {
  EXPECT_EQ(relative_name("D:/art/a.png", "C:/game"), "D:/art/a.png");
  EXPECT_EQ(relative_name("//nas/art/a.png", "//nas/game/scenes"), "//nas/art/a.png");
  EXPECT_EQ(relative_name("//nas/game/a.png", "//nas/game/scenes"), "../a.png");
}

TEST_F(OnWindows, AStampSeesAChangeWithinOneSecond) {
  const fs::path file = scratch / "ring.png";
  const auto stamp_at = [&](DWORD tenths_of_microseconds) {
    const FILETIME time{tenths_of_microseconds, 31'000'000};  // In the year 2022.
    SetFileTime(os::SharedFile(file, FILE_WRITE_ATTRIBUTES).handle(), nullptr, nullptr, &time);
    return stamp_of(file);
  };
  EXPECT_EQ(stamp_at(100'000).modified_ns - stamp_at(0).modified_ns, 10'000'000);
}

}  // namespace hitlens::app
