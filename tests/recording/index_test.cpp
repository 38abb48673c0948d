#include <future>

#include "recording/reading.hpp"

namespace hitlens::app {
namespace {

/// Sprites come, change and go, art is given again, and runs start. Long lines make for several bookmarks.
std::string eventful_lines(const char* opening) {
  oracle::Random random(15);
  std::string lines = opening;
  int tick = 0;
  for (int line = 0; line < 240; ++line) {
    if (line == 130) lines += opening;
    tick = line == 130 || line == 200 ? 0 : tick + random.between(1, 3);
    if (random.one_in(9))
      lines += fmt::format("{{\"art\": \"a\", \"asset\": \"a.png\", \"frame\": {}}}\n", line);
    const auto id = [&] { return random.between(1, 6); };
    lines += fmt::format(
        R"({{"tick": {}, "{}": [{{"id": {}, "art": "{}", "rotation": {}}}], "move": [{}, {}, 0], )", tick,
        random.one_in(30) ? "all" : "set", id(), random.one_in(2) ? "a" : "b", random.between(0, 3), id(),
        line);
    if (random.one_in(3)) lines += fmt::format(R"("hits": [{{"a": {}, "b": {}}}], )", id(), id());
    if (random.one_in(4)) lines += fmt::format(R"("misses": [{{"a": {}, "b": {}}}], )", id(), id());
    if (random.one_in(5)) lines += fmt::format(R"("gone": [{}], )", id());
    if (random.one_in(40)) lines += fmt::format(R"("camera": [{}, 0, 9, 9], )", line);
    lines.append(R"("note": ""})").append(6000, ' ').append("\n");
  }
  return lines;
}

void expect_same_tick(const Tick& got, const Tick& wanted) {
  ASSERT_EQ(tick_in_brief(got), tick_in_brief(wanted));
  EXPECT_EQ(got.camera, wanted.camera);
  EXPECT_EQ(got.line, wanted.line);
  for (std::size_t i = 0; i < got.sprites.size(); ++i)
    EXPECT_EQ(got.sprites[i].properties->appearance, wanted.sprites[i].properties->appearance);
}

std::optional<std::size_t> hit_by_search(const std::vector<Tick>& ticks, std::size_t from, int direction,
                                         std::optional<GameId> id) {
  for (auto at = static_cast<std::ptrdiff_t>(from) + direction; at >= 0 && at < std::ssize(ticks);
       at += direction) {
    for (const GameClaim& claim : ticks[static_cast<std::size_t>(at)].claims) {
      if (claim.hit && (!id || claim.a.id == id || claim.b.id == id)) return static_cast<std::size_t>(at);
    }
  }
  return std::nullopt;
}

}  // namespace

using RecordingIndex = RecordingFiles;

TEST_F(RecordingIndex, SeeksInAnIndexBuiltInStepsEqualAStraightPass) {
  write(eventful_lines(opening));
  const WholeReading straight(file);
  Recording recording(file);
  while (recording.on_disk() == Recording::OnDisk::longer) recording = recording.read_on(progress, 50'000);
  ASSERT_EQ(recording.tick_count(), 240U);
  EXPECT_EQ(texts_of(recording.warnings()), straight.warnings);
  oracle::Random random(1);
  for (int turn = 0; turn < 16; ++turn) {
    const auto index = static_cast<std::size_t>(random.between(0, 238));
    TickReader reader = recording.reader_at(index);
    expect_same_tick(*reader.next(), straight.ticks.at(index));
    expect_same_tick(*reader.next(), straight.ticks.at(index + 1));
  }
}

TEST_F(RecordingIndex, EveryLookUpAgreesWithAPlainSearch) {
  write(eventful_lines(opening));
  const std::vector<Tick> ticks = WholeReading(file).ticks;
  const Recording recording = Recording(file).read_on(progress);
  std::size_t hit_ticks = 0;
  for (std::size_t index = 0; index < ticks.size(); ++index) {
    const TickName name{ticks[index].run->number, ticks[index].number};
    ASSERT_EQ(recording.name_of(index), name);
    ASSERT_EQ(recording.index_at(name), index);
    ASSERT_EQ(recording.index_at({name.run, name.number - 1}),
              index > 0 ? std::optional(index - 1) : std::nullopt);
    ASSERT_EQ(recording.count_hit_ticks(0, index), hit_ticks);
    hit_ticks += std::ranges::any_of(ticks[index].claims, &GameClaim::hit) ? 1 : 0;
    for (const int direction : {1, -1}) {
      ASSERT_EQ(recording.next_hit(index, direction), hit_by_search(ticks, index, direction, {}));
      ASSERT_EQ(recording.next_hit(index, direction, 4), hit_by_search(ticks, index, direction, 4));
    }
  }
  EXPECT_GT(hit_ticks, 10U);
  EXPECT_EQ(recording.count_hit_ticks(0, ticks.size()), hit_ticks);
}

TEST_F(RecordingIndex, AFileIsFollowedByteByByte) {
  const std::string text = std::string(opening) + R"({"tick": 0, "all": [{"id": 1, "art": "a"}]})"
                                                  "\r\n"
                                                  R"({"tick": 1, "move": [1, 2, 3]})"
                                                  "\n";
  write("");
  Recording recording(file);
  const Recording empty = recording;
  TickReader reader(file);
  std::vector<std::string> seen;
  for (const char byte : text) {
    append({byte});
    ASSERT_EQ(recording.on_disk(), Recording::OnDisk::longer);
    recording = recording.read_on(progress);
    ASSERT_EQ(recording.on_disk(), Recording::OnDisk::same);
    if (const Tick* tick = reader.next())
      seen.push_back(fmt::format("{} in {}", tick_in_brief(*tick), tick->line));
    ASSERT_EQ(recording.tick_count(), seen.size());
  }
  EXPECT_THAT(seen, testing::ElementsAre("0 1:a@0,0 in 4", "1 1:a@2,3 in 5"));
  EXPECT_THAT(recording.warnings(), testing::IsEmpty());
  EXPECT_EQ(empty.tick_count(), 0U);
  append(R"({"tick": 2, "mo)");
  EXPECT_THAT(texts_of(recording.read_on(progress).warnings()),
              testing::ElementsAre(HasSubstr("line 6: the last line is unfinished")));
}

TEST_F(RecordingIndex, AFileThatIsWrittenAnewIsToldFromOneThatGrew) {
  write(std::string(opening) + "{\"tick\": 5}\n");
  const Recording recording = Recording(file).read_on(progress);
  write(std::string(opening) + "{\"tick\": 0}\n{\"tick\": 1}\n");
  EXPECT_EQ(recording.on_disk(), Recording::OnDisk::replaced);
  EXPECT_THAT(error_of([&] { static_cast<void>(recording.reader_at(0)); }), HasSubstr("written anew"));
  write("");
  EXPECT_EQ(recording.on_disk(), Recording::OnDisk::replaced);
  fs::remove(file);
  EXPECT_EQ(recording.on_disk(), Recording::OnDisk::gone);
}

TEST_F(RecordingIndex, ReadersOnAnyThreadShareOneArtLinesPicture) {
  write(std::string(opening) + R"({"art": "c", "png": "iVBORw0KGgo="}
{"tick": 0, "all": [{"id": 1, "art": "c"}]}
{"tick": 1})");
  const Recording recording = Recording(file).read_on(progress);
  const auto asset_at = [&](std::size_t index) {
    return recording.reader_at(index).next()->sprites.at(0).properties->appearance.asset;
  };
  std::future<AssetRef> other = std::async(std::launch::async, asset_at, 1);
  const AssetRef asset = asset_at(0);
  EXPECT_NE(asset.embedded, nullptr);
  EXPECT_EQ(asset, other.get());
}

TEST_F(RecordingIndex, IndexingCanBeCancelled) {
  write(opening);
  progress.cancel();
  EXPECT_THROW(static_cast<void>(Recording(file).read_on(progress)), Cancelled);
}

}  // namespace hitlens::app
