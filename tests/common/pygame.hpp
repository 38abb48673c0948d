// pygame's C bitmask code, loaded from Debian's package and called with no Python in the loop.
#pragma once

#include <hitlens/mask.hpp>
#include <memory>

namespace hitlens::app::pygame {

/// Followed in memory by 64-bit words: pixel (x, y) is bit x % 64 of word x / 64 * h + y.
struct Bitmask {
  int w;
  int h;
};

struct Functions {
  Bitmask* (*create)(int w, int h);
  void (*free)(Bitmask*);
  int (*overlap)(const Bitmask*, const Bitmask*, int x, int y);
  int (*overlap_area)(const Bitmask*, const Bitmask*, int x, int y);
  void (*convolve)(const Bitmask*, const Bitmask*, Bitmask* out, int x, int y);
};

/// Throws Error when pygame is not installed.
const Functions& functions();

using Owned = std::shared_ptr<Bitmask>;
Owned blank(int w, int h);
Owned copy_of(const Mask& mask);
bool get(const Bitmask& mask, Point pixel);

}  // namespace hitlens::app::pygame
