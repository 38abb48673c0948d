// Files from real projects against the figures of a separate reader.
#include "art/asset.hpp"
#include "common/fixtures.hpp"

namespace hitlens::app {
namespace {

/// The expected figures are rounded to 0.001.
void expect_sample_figures(const std::vector<double>& found, const Json& expected, const char* what) {
  EXPECT_THAT(found, testing::Pointwise(testing::DoubleNear(0.002), expected.get<std::vector<double>>()))
      << what;
}

void expect_sample_frame(const Frame& frame, const Json& expected) {
  SCOPED_TRACE(expected["name"].get<std::string>());
  EXPECT_EQ(frame.image->w, expected["w"].get<int>());
  EXPECT_EQ(frame.image->h, expected["h"].get<int>());
  const Mask mask = frame.image->mask(1);
  EXPECT_EQ(mask.count(), expected["solid_pixels"].get<std::int64_t>());
  const Rect box = mask.bounds();
  EXPECT_EQ(Json::array({box.x, box.y, box.w, box.h}).dump(), expected["tight_box"].dump());
  ASSERT_EQ(frame.pivot.has_value(), !expected["pivot"].is_null());
  if (frame.pivot) expect_sample_figures({frame.pivot->x, frame.pivot->y}, expected["pivot"], "pivot");
}

std::vector<double> sample_bounds(const Shapes& shapes) {
  std::vector<double> bounds{1e9, 1e9, -1e9, -1e9};
  for (const Shape& shape : shapes) {
    const double r = shape.round() ? shape.radius : 0;
    for (const Vec2 p : shape.points) {
      bounds = {std::min(bounds[0], p.x - r), std::min(bounds[1], p.y - r), std::max(bounds[2], p.x + r),
                std::max(bounds[3], p.y + r)};
    }
  }
  return bounds;
}

void expect_sample_colliders(const Frame& first, const Json& expected) {
  Shapes shapes;
  for (const OwnCollider& collider : first.colliders) shapes.push_back(collider.shape);
  // A precise mask is one entry there, and here a polygon for each of its parts.
  if (expected.size() == 1 && expected[0]["type"] == "precise")
    return expect_sample_figures(sample_bounds(shapes), expected[0]["bounds"], "mask");
  ASSERT_EQ(shapes.size(), expected.size());
  const char* const kinds[] = {"rectangle", "circle", "capsule", "polygon"};
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    EXPECT_EQ(kinds[static_cast<int>(shapes[i].kind)], expected[i]["type"].get<std::string>());
    expect_sample_figures(sample_bounds({shapes[i]}), expected[i]["bounds"], "collider");
  }
}

void expect_engine_samples(const std::string& folder, int count) {
  const Json all = json_file(sample_folder() / "engines/expected.json");
  int compared = 0;
  for (const auto& entry : all.items()) {
    if (!entry.key().starts_with(folder)) continue;
    SCOPED_TRACE(entry.key());
    ++compared;
    const Asset asset = load_asset({sample_folder() / "engines" / entry.key()});
    const Json& frames = entry.value()["frames"];
    ASSERT_EQ(asset.frames.size(), frames.size());
    for (std::size_t i = 0; i < frames.size(); ++i) {
      // Godot's frames have no names, so each reader makes up its own.
      if (folder != "godot") {
        EXPECT_EQ(asset.frames[i].name, frames[i]["name"].get<std::string>());
      }
      expect_sample_frame(asset.frames[i], frames[i]);
    }
    expect_sample_colliders(asset.frames[0], entry.value()["colliders"]);
  }
  EXPECT_EQ(compared, count);
  // The folder holds just these assets: no image is counted beside the file that uses it.
  const CliResult inspected = cli({"inspect", sample_folder() / "engines" / folder, "--format", "json"});
  ASSERT_EQ(inspected.status, 0) << inspected.err;
  EXPECT_EQ(std::ssize(inspected.json()["assets"]), count);
}

}  // namespace

TEST(EngineSamples, Cocos) {
  SKIP_WITHOUT_SAMPLES();
  expect_engine_samples("plist", 4);
}

TEST(EngineSamples, GameMaker) {
  SKIP_WITHOUT_SAMPLES();
  expect_engine_samples("gamemaker", 4);
}

TEST(EngineSamples, Godot) {
  SKIP_WITHOUT_SAMPLES();
  expect_engine_samples("godot", 5);
}

TEST(EngineSamples, Unity) {
  SKIP_WITHOUT_SAMPLES();
  expect_engine_samples("unity", 4);
}

}  // namespace hitlens::app
