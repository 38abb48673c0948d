#include "common/pygame.hpp"

#include "art/asset.hpp"
#include "common/fixtures.hpp"

namespace hitlens::app {

TEST(Pygame, AgreesOnRealSprites) {
  SKIP_WITHOUT_SAMPLES();
  std::vector<Mask> masks;
  for (const auto& entry : fs::directory_iterator(sample_folder() / "sprites"))
    masks.push_back(load_asset({entry.path()}).frames[0].image->mask(128));
  std::ranges::sort(masks, {}, &Mask::count);
  ASSERT_GT(masks.size(), 50U);
  std::vector<pygame::Owned> peers(masks.size());
  std::ranges::transform(masks, peers.begin(), pygame::copy_of);
  oracle::Random random(14);
  for (std::size_t i = 0; i < masks.size() * masks.size(); ++i) {
    const std::size_t a = i / masks.size();
    const std::size_t b = i % masks.size();
    for (int round = 0; round < 30; ++round) {
      const Point at{random.between(-masks[b].width(), masks[a].width()),
                     random.between(-masks[b].height(), masks[a].height())};
      ASSERT_EQ(overlaps(masks[a], masks[b], at),
                pygame::functions().overlap(peers[a].get(), peers[b].get(), at.x, at.y) != 0);
      ASSERT_EQ(overlap_area(masks[a], masks[b], at),
                pygame::functions().overlap_area(peers[a].get(), peers[b].get(), at.x, at.y));
    }
  }
}

}  // namespace hitlens::app
