// Real atlases and Aseprite files against their expected values and their sources.
#include "art/asset.hpp"
#include "common/fixtures.hpp"

namespace hitlens::app {
namespace {

Asset sample(const std::string& path) { return load_asset({sample_folder() / path}); }

/// A fully transparent pixel's colour means nothing.
Image visible_part(Image image) {
  for (Color& pixel : image.pixels) pixel = pixel.a == 0 ? Color{} : pixel;
  return image;
}

bool same_picture(const Frame& a, const Frame& b) { return visible_part(*a.image) == visible_part(*b.image); }

}  // namespace

TEST(Samples, EveryFrameHasItsExpectedFigures) {
  SKIP_WITHOUT_SAMPLES();
  const Json expected = json_file(sample_folder() / "expected-frames.json")["assets"];
  ASSERT_GT(expected.size(), 60U);
  for (const auto& entry : expected.items()) {
    Json rows = Json::array();
    for (const Frame& frame : sample(entry.key()).frames) {
      std::int64_t x = 0;
      std::int64_t y = 0;
      for (const Point p : oracle::pixels_of(frame.image->mask(1))) {
        x += p.x;
        y += p.y;
      }
      rows.push_back({frame.image->w, frame.image->h, frame.image->mask(1).count(),
                      frame.image->mask(128).count(), x, y});
    }
    EXPECT_EQ(rows.dump(), entry.value().dump()) << entry.key();
  }
}

TEST(Samples, AsepriteFilesMatchTheirRenders) {
  SKIP_WITHOUT_SAMPLES();
  int compared = 0;
  for (const auto& entry : fs::directory_iterator(sample_folder() / "aseprite/asefile")) {
    if (entry.path().extension() != ".png") continue;
    const std::string stem = entry.path().stem().string();
    const bool numbered = stem[stem.size() - 3] == '_';
    const Asset asset =
        sample("aseprite/asefile/" + stem.substr(0, stem.size() - (numbered ? 3 : 0)) + ".aseprite");
    EXPECT_TRUE(same_picture(asset.frames.at(numbered ? stem.back() - '1' : 0),
                             load_asset({entry.path().string()}).frames[0]))
        << stem;
    ++compared;
  }
  EXPECT_EQ(compared, 19);
}

TEST(Samples, RotatedAtlasesUnpackToTheirSourcesInColour) {
  SKIP_WITHOUT_SAMPLES();
  for (const std::string atlas : {"hash-0.json", "hash-1.json", "array-0.json", "array-1.json",
                                  "phaser3-0.json", "phaser3-1.json", "starling-0.xml", "starling-1.xml"}) {
    for (const Frame& frame : sample("atlases/packed-rotated/" + atlas).frames) {
      EXPECT_TRUE(same_picture(frame, sample("atlases/packed-rotated/frames/" + frame.name).frames[0]))
          << atlas << " " << frame.name;
    }
  }
  const Asset plain = sample("atlases/libgdx/plain/SinglePageAtlasMap.atlas");
  for (const std::string atlas :
       {"new/SingleTrimmedPageAtlasMap.atlas", "old-multipage/MultipleTrimmedPageAtlasMap.atlas"}) {
    for (const Frame& frame : sample("atlases/libgdx/" + atlas).frames) {
      EXPECT_TRUE(same_picture(frame, plain.frames[plain.frame_index(frame.name)]))
          << atlas << " " << frame.name;
    }
  }
  EXPECT_EQ(plain.animation("robot_walk").frames.size(), 8U);
}

TEST(Samples, AsepritesOwnFilesAgreeWithItsExports) {
  SKIP_WITHOUT_SAMPLES();
  for (const auto& [native, exported] :
       {std::pair{"aseprite-hash/man.aseprite", "aseprite-hash/man.json"},
        {"aseprite-array-slices/faces.aseprite", "aseprite-array-slices/faces.json"},
        {"aseprite-array-trimmed/kayahr.aseprite", "aseprite-array-trimmed/kayahr.aseprite.json"}}) {
    Json both = cli({"inspect", sample_folder() / "atlases" / native, sample_folder() / "atlases" / exported,
                     "--format", "json"})
                    .json()["assets"];
    EXPECT_EQ(both[0]["animations"], both[1]["animations"]) << native;
    for (Json& asset : both) {
      for (Json& frame : asset["frames"]) frame.erase("name");
    }
    EXPECT_EQ(both[0]["frames"], both[1]["frames"]) << native;
  }
}

TEST(Samples, AnimatedImagesGiveAllTheirFrames) {
  SKIP_WITHOUT_SAMPLES();
  const Mask plane = sample("sprites/kenney-planeRed1.png").frames[0].image->mask(1);
  for (const char* file : {"awkward/animated.png", "awkward/animated.webp"}) {
    const Asset asset = sample(file);
    ASSERT_EQ(asset.frames.size(), 2U) << file;
    EXPECT_EQ(asset.frames[0].image->mask(1), plane) << file;
    EXPECT_EQ(asset.frames[1].image->mask(1), place(plane, {.flip_x = true}).mask) << file;
  }
}

TEST(Samples, GridSheets) {
  SKIP_WITHOUT_SAMPLES();
  const Json frames =
      cli({"inspect", sample_folder() / "atlases/grid/kenney-21x21-margin2-spacing2-colorkey.png", "--grid",
           "21x21", "--margin", "2", "--spacing", "2", "--color-key", "#5E81A2", "--format", "json"})
          .json()["assets"][0]["frames"];
  EXPECT_EQ(frames.size(), 900U);
  EXPECT_LT(frames[19]["solid_pixels"], 21 * 21);
}

TEST(Samples, ATruncatedFileIsAnErrorThatNamesIt) {
  SKIP_WITHOUT_SAMPLES();
  Scratch scratch;
  for (const char* file :
       {"aseprite/asefile/tilemap.aseprite", "awkward/animated.png", "awkward/animated.webp",
        "awkward/plane.qoi", "awkward/rle-alpha.tga", "atlases/gif/coin.gif"}) {
    const std::string bytes = read_file(sample_folder() / file);
    for (std::size_t tenth = 1; tenth < 10; ++tenth) {
      EXPECT_THAT(
          error_of([&] { load_asset({scratch.text("cut", bytes.substr(0, bytes.size() * tenth / 10))}); }),
          AllOf(HasSubstr("cut: "), HasSubstr("truncated")))
          << file;
    }
  }
}

}  // namespace hitlens::app
