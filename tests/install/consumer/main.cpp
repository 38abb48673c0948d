#include <hitlens/hitlens.hpp>
#include <vector>

int main() {
  const std::vector<std::uint8_t> alpha(16, 255);
  const auto a = hitlens::Mask::from_alpha(alpha, 4, 4, /*threshold=*/1);
  return hitlens::overlaps(a, a, {3, -2}) && hitlens::overlap_area(a, a, {3, -2}) == 2 ? 0 : 1;
}
