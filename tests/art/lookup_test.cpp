// Names and pages are found without repeating work.
#include <future>
#include <thread>

#include "art/asset.hpp"
#include "art/formats/atlas/page_cache.hpp"
#include "common/fixtures.hpp"

namespace hitlens::app {

TEST(Names, TheFirstFrameOfANameIsFoundAlsoAfterACopyIsRenamed) {
  Asset asset{{.files = {"x.json"}}, {{"a"}, {"b"}, {"a"}}};
  EXPECT_EQ(asset.find_frame("a"), 0);
  EXPECT_EQ(asset.find_frame("1"), std::nullopt);
  EXPECT_EQ(asset.frame_index("1"), 1);
  EXPECT_EQ(asset.reference_to(0), FrameRef("a"));
  EXPECT_EQ(asset.reference_to(2), FrameRef(2));
  Asset copy = asset;
  copy.frames[2].name = "c";
  EXPECT_EQ(copy.find_frame("c"), 2);
  asset = copy;
  EXPECT_EQ(asset.find_frame("c"), 2);
  asset.frames.push_back({"d"});
  EXPECT_EQ(asset.find_frame("d"), 3);
}

TEST(Names, SuggestionsStillComeAfterManyWrongNames) {
  Asset asset{{.files = {"x.json"}}};
  const auto name = [](int i) { return "f" + std::to_string(100'000 + i); };
  for (int i = 0; i < 20'000; ++i) asset.frames.push_back({name(i) + ".png"});
  const auto miss = [&](const std::string& wrong) {
    return error_of([&] { return asset.frame_index(wrong); });
  };
  for (int again = 0; again < 20; ++again) EXPECT_THAT(miss("g100007.png"), HasSubstr("mean \"f100007.png"));
  EXPECT_THAT(miss("g100008.png"), HasSubstr("mean \"f100008.png"));
  for (int i = 0; i < 50; ++i) EXPECT_THAT(miss(name(i)), HasSubstr("mean \"" + name(i) + ".png"));
  EXPECT_THAT(miss("g100007.png"), HasSubstr("mean \"f100007.png"));
  EXPECT_EQ(miss("nothing like it"), R"(x.json: has no frame "nothing like it")");
}

#ifndef _WIN32  // MinGW makes no links.
TEST(Pages, APageIsDecodedOnceAVersionWhateverTheColourKey) {
  Scratch scratch;
  fs::create_symlink(scratch.solid("page.png", 2, 1), scratch / "link.png");
  PageCache pages;
  const auto alpha = [&](const std::string& page, std::optional<ColorKey> key) {
    Progress progress;
    FileTrail trail;
    const AssetRef ref{scratch.text("a.atlas", page + "\nf\nbounds: 1,0,1,1\n"), {}, key};
    const Asset asset = load_asset(ref, progress, trail, pages);
    EXPECT_EQ(asset.files.back().filename(), page);
    return asset.frames[0].image->at(0, 0).a;
  };
  EXPECT_EQ(alpha("page.png", ColorKey{}), 0);
  EXPECT_EQ(alpha("link.png", {}), 255);
  EXPECT_EQ(pages.decoded(), 1U);
  write_file(scratch / "page.png", encode_png(image_of({"#1"})));
  EXPECT_EQ(alpha("page.png", {}), 10);
  pages.clear();
  alpha("page.png", {});
  EXPECT_EQ(pages.decoded(), 3U);
}
#endif

TEST(Pages, OlderPagesMakeRoomForTheLatest) {
  std::string decoded;
  PageCache pages(8, [&](const TestPath& file) {
    decoded += file.string();
    return Image(file == "L" ? 9 : 1, 1);
  });
  for (const char* file : {"a", "b", "a", "c", "a", "b", "L", "L", "b"}) pages.get(file);
  EXPECT_EQ(decoded, "abcbLb");
}

TEST(Pages, AWaitingThreadDecodesOnlyWhenTheFirstOneThrows) {
  for (const bool throws : {false, true}) {
    std::atomic<int> calls = 0;
    std::promise<void> started;
    PageCache pages(100, [&](const fs::path&) {
      if (++calls > 1) return Image(1, 1);
      started.set_value();
      std::this_thread::sleep_for(std::chrono::milliseconds(50));  // For the other thread to arrive.
      if (throws) throw Error("stopped");
      return Image(1, 1);
    });
    std::jthread first([&] { EXPECT_EQ(error_of([&] { pages.get("a"); }), throws ? "stopped" : ""); });
    started.get_future().wait();
    EXPECT_EQ(pages.get("a")->w, 1);
    first.join();
    EXPECT_EQ(calls, throws ? 2 : 1);
    EXPECT_EQ(pages.decoded(), 1U);
  }
}

}  // namespace hitlens::app
