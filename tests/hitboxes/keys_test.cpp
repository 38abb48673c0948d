// Frames that share a name each have their own hitboxes.
#include "art/hitboxes/hitboxes.hpp"
#include "common/fixtures.hpp"

namespace hitlens::app {
namespace {

std::shared_ptr<const Asset> asset_with_names(const std::vector<std::string>& names) {
  const auto asset = std::make_shared<Asset>();
  for (const std::string& name : names) asset->frames.push_back({name});
  return asset;
}

}  // namespace

TEST(HitboxKeys, ALaterFrameWithATakenNameGetsItsIndex) {
  const auto asset = asset_with_names({"a", "b", "a", "a_2", "a_5", "a"});
  const std::vector<std::string> keys{"a", "b", "a_2", "a_2_3", "a_5", "a_5_5"};
  EXPECT_EQ(hitbox_keys(*asset), keys);
  for (int frame = 0; frame < 6; ++frame) EXPECT_EQ(hitbox_key(asset, frame), keys[frame]);
  EXPECT_EQ(stale_frames("hit", {{"a_2", {}}, {"b", {}}}, *asset), std::nullopt);
  EXPECT_THAT(stale_frames("hit", {{"a_1", {}}}, *asset).value_or(""), HasSubstr(R"(a frame "a_1")"));
}

TEST(HitboxKeys, AKeyLastsExactlyAsLongAsItsAsset) {
  const auto lasting = asset_with_names({"lasting"});
  const std::string& key = hitbox_key(lasting, 0);
  Asset slot;  // Each of these assets has the address of the one before.
  for (int i = 0; i < 20; ++i) {
    slot.frames = {{std::to_string(i)}};
    EXPECT_EQ(hitbox_key(std::shared_ptr<const Asset>(&slot, [](const Asset*) {}), 0), std::to_string(i));
    EXPECT_EQ(hitbox_key(asset_with_names({"brief"}), 0), "brief");
  }
  EXPECT_EQ(&key, &hitbox_key(lasting, 0));
}

TEST(HitboxKeys, FramesOfOneNameStayApartInEveryFormat) {
  Scratch scratch;
  scratch.png("s.png", image_of({"#.##", "..##"}));
  const fs::path atlas = scratch.text("dup.xml", R"(<TextureAtlas imagePath="s.png">
      <SubTexture name="idle" x="0" y="0" width="2" height="2"/>
      <SubTexture name="idle" x="2" y="0" width="2" height="2"/></TextureAtlas>)");
  for (const std::string format : {"json", "box2d", "godot", "tiled", "matter"}) {
    ASSERT_EQ(cli({"shapes", atlas, "--tolerance", "0", "--to", format, "-o", scratch / format}).err, "");
    EXPECT_THAT(read_file(scratch / format), AllOf(HasSubstr(R"("idle")"), HasSubstr(R"("idle_1")")));
  }
  for (const char* format : {"tiled", "matter"}) {
    const Json frames = cli({"shapes", atlas, "--hitboxes", scratch / format}).json()["frames"];
    ASSERT_EQ(frames.size(), 2U);
    for (const Json& frame : frames)
      EXPECT_TRUE(frame["missed_pixels"] == 0 && frame["added_pixels"] == 0) << format;
  }
  EXPECT_EQ(cli({"shapes", atlas, "--frame", "idle_1"}).json()["frames"].at(0)["name"], "idle_1");

  const fs::path sliced = scratch.text("sliced.json", R"({"frames": [
      {"frame": {"x": 0, "y": 0, "w": 2, "h": 2}}, {"frame": {"x": 2, "y": 0, "w": 2, "h": 2}}],
      "meta": {"image": "s.png", "slices": [{"name": "hurt", "keys": [
        {"frame": 1, "bounds": {"x": 0, "y": 0, "w": 1, "h": 1}}]}]}})");
  EXPECT_EQ(cli({"shapes", atlas, "--hitboxes", sliced}).json()["frames"].at(0)["name"], "idle_1");
}

}  // namespace hitlens::app
