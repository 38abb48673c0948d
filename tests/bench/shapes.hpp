// The sprites that the benchmarks use, each in hitlens's form and in pygame's.
#pragma once

#include <vector>

#include "common/pygame.hpp"
#include "core/oracle.hpp"

namespace hitlens::app::bench {

struct Subject {
  oracle::Grid grid;
  std::shared_ptr<const Mask> mask;
  pygame::Owned peer;

  explicit Subject(oracle::Grid pixels)
      : grid(std::move(pixels)), mask(std::make_shared<Mask>(grid.mask())), peer(pygame::copy_of(*mask)) {}
};
using Subjects = std::vector<Subject>;

/// The demo art and a star, and real sprites when the samples are there, resampled to side x side.
const Subjects& sprites_of(int side);
/// 4096 x 4096: hills, with caves under them.
const Subjects& terrain();

}  // namespace hitlens::app::bench
