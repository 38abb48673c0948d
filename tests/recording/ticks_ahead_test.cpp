// Reading on another thread, and the objects that go back and forth between the two.
#include "recording/ticks_ahead.hpp"

#include <thread>

#include "recording/reading.hpp"
#include "recording/recycler.hpp"

namespace hitlens::app {
namespace {

class ReadingAhead : public RecordingFiles {
 protected:
  /// Two sprites, of which the first has a new angle in each tick.
  static std::string turning_ticks(int count) {
    std::string lines;
    for (int tick = 0; tick < count; ++tick) {
      lines += fmt::format(
          R"({{"tick": {0}, "all": [{{"id": 1, "art": "a", "rotation": {0}}}, {{"id": 2, "art": "b", "x": {0}}}],)"
          R"( "hits": [{{"a": 1, "b": 2}}]}})"
          "\n",
          tick);
    }
    return lines;
  }
};

TEST_F(ReadingAhead, GivesTheReadersTicks) {
  for (const int count : {0, 1, 255, 256, 257, 1100}) {
    const WholeReading whole = read(turning_ticks(count));
    TickReader reader(file);
    TicksAhead ticks(reader);
    std::vector<std::string> briefs;
    while (const Tick* tick = ticks.next()) briefs.push_back(tick_in_brief(*tick));
    EXPECT_EQ(briefs, whole.briefs) << count;
    EXPECT_EQ(ticks.bytes_read(), reader.file_size()) << count;
    EXPECT_EQ(ticks.next(), nullptr) << count;
  }
}

TEST_F(ReadingAhead, ReadsOnlyALittleMoreThanWasAskedFor) {
  write(opening + turning_ticks(4000));
  TickReader reader(file);
  EXPECT_NE(TicksAhead(reader).next(), nullptr);
  EXPECT_LT(reader.bytes_read(), reader.file_size() / 4);
}

TEST_F(ReadingAhead, AFailureComesAfterTheTicksBeforeIt) {
  write(opening + turning_ticks(600) +
        R"({"art": "c", "asset": "b.png"})"
        "\n");
  int art_lines = 0;
  TickReader reader(file, [&](const std::string&) {
    if (++art_lines == 3) throw std::bad_alloc();
    return ArtSettings();
  });
  TicksAhead ticks(reader);
  for (int tick = 0; tick < 600; ++tick) ASSERT_NE(ticks.next(), nullptr);
  EXPECT_THROW(ticks.next(), std::bad_alloc);
}

TEST_F(ReadingAhead, PropertiesThatAreUsedAgainKeepNothingOfAnotherSprite) {
  write(std::string(opening) + R"({"tick": 1, "all": [{"id": 1, "art": "a", "rotation": 5, "scale": 0}]}
{"tick": 2, "all": [{"id": 1, "art": "a", "rotation": 6, "scale": 3}]}
{"tick": 3, "all": [{"id": 1, "art": "a", "scale": 2}]}
{"tick": 4, "all": [{"id": 1, "art": "a", "rotation": 7}]}
{"tick": 5, "all": [{"id": 1, "art": "b", "rotation": 8}]}
)");
  TickReader reader(file);
  std::vector<std::string> looks;
  while (const Tick* tick = reader.next()) {
    const SpriteProperties& sprite = *tick->sprites.at(0).properties;
    looks.push_back(fmt::format("{} {} r{} x{}{}", sprite.unposed().art, sprite.layer,
                                sprite.appearance.rotation, sprite.appearance.scale.x,
                                sprite.hidden ? " hidden" : ""));
  }
  EXPECT_THAT(looks, ElementsAre("a default r5 x1 hidden", "a default r6 x3", "a default r0 x2",
                                 "a default r7 x1", "b rocks r8 x1"));
}

TEST_F(ReadingAhead, AChangedCopyOfTurnedPropertiesIsItsOwnUnposedOne) {
  SpriteProperties copy = read(turning_ticks(2)).properties(1);
  copy.layer = "other";
  EXPECT_EQ(copy.unposed().layer, "other");
}

TEST(Recycler, GivesAnObjectAgainOnlyOnceItsLastOwnerHasLetGo) {
  Recycler<int> recycler;
  const auto take = [&] { return recycler.take([](int* value) { *value += 100; }); };
  std::shared_ptr<int> first = take();
  *first = 1;
  std::shared_ptr<int> copy = first;
  first.reset();
  const std::shared_ptr<int> second = take();
  EXPECT_NE(second, copy);
  std::thread([&] { copy.reset(); }).join();
  EXPECT_EQ(*take(), 101);
}

TEST(Recycler, AnObjectOutlastsItAndIsThenDestroyed) {
  const auto content = std::make_shared<int>(7);
  auto held = Recycler<std::shared_ptr<int>>().take([](std::shared_ptr<int>*) {});
  *held = content;
  EXPECT_EQ(content.use_count(), 2);
  held.reset();
  EXPECT_EQ(content.use_count(), 1);
}

}  // namespace
}  // namespace hitlens::app
