// Sprites that turn: the query beside the plain loop, and place() beside pygame's transforms.
#include <fmt/core.h>

#include <cmath>
#include <hitlens/prepared.hpp>
#include <map>
#include <numbers>

#include "bench/harness.hpp"
#include "bench/python.hpp"

namespace hitlens::app::bench {
namespace {

double any_angle(oracle::Random& random) { return random.between(0, 359'999) / 1000.0; }

Transform about_centre(int side, double angle) { return {.pivot{side / 2.0, side / 2.0}, .rotation = angle}; }

/// Two sprites at their angles, and where their placed boxes intersect.
struct TurnedCase {
  std::size_t a;
  std::size_t b;
  Transform transform_a;
  Transform transform_b;
  Point offset;
};

/// A turned sprite as a game's own loop would have it: a byte a pixel, with no division or call for a sample.
/// It has no flips, and its pivot is the frame's centre.
class PlainSprite {
 public:
  PlainSprite(const oracle::Grid& grid, const Transform& transform)
      : grid_(grid), inverse_{1 / transform.scale.x, 1 / transform.scale.y}, pivot_(transform.pivot) {
    const double radians = transform.rotation * (std::numbers::pi / 180);
    turn_ = {std::cos(radians), std::sin(radians)};
    const Vec2 half{pivot_.x * transform.scale.x, pivot_.y * transform.scale.y};
    const auto reach = [&](double x, double y) {
      return static_cast<int>(std::ceil(std::abs(half.x * x) + std::abs(half.y * y)));
    };
    const Point corner{reach(turn_.x, turn_.y), reach(turn_.y, turn_.x)};
    box_ = {-corner.x, -corner.y, 2 * corner.x, 2 * corner.y};
  }

  [[nodiscard]] Rect box() const { return box_; }
  [[nodiscard]] bool solid_at(Point pixel) const {
    const Vec2 centre{pixel.x + 0.5, pixel.y + 0.5};
    const double x = (centre.x * turn_.x + centre.y * turn_.y) * inverse_.x + pivot_.x;
    const double y = (centre.y * turn_.x - centre.x * turn_.y) * inverse_.y + pivot_.y;
    return x >= 0 && y >= 0 && x < grid_.w && y < grid_.h &&
           grid_.alpha[static_cast<int>(y) * grid_.w + static_cast<int>(x)] != 0;
  }

 private:
  const oracle::Grid& grid_;
  Vec2 inverse_;
  Vec2 pivot_;
  Vec2 turn_;
  Rect box_;
};

/// Maps each pixel of the boxes' intersection back into both frames, and stops at the first hit.
bool plain_loop(const oracle::Grid& grid_a, const oracle::Grid& grid_b, const TurnedCase& c) {
  const PlainSprite a(grid_a, c.transform_a);
  const PlainSprite b(grid_b, c.transform_b);
  const Rect area = intersection(a.box(), b.box().moved(c.offset));
  for (int y = area.y; y < area.y + area.h; ++y) {
    for (int x = area.x; x < area.x + area.w; ++x) {
      if (a.solid_at({x, y}) && b.solid_at(Point{x, y} - c.offset)) return true;
    }
  }
  return false;
}

/// With `grazing`, b is moved to the last free place on a line towards a, where the search can drop least.
Sides turned_query_sides(const Subjects& all, int count, bool grazing = false, Vec2 scale = {1, 1}) {
  const auto prepared = std::make_shared<std::vector<PreparedMask>>();
  for (const Subject& subject : all) prepared->emplace_back(*subject.mask);
  const auto cases = std::make_shared<std::vector<TurnedCase>>();
  const int side = all[0].grid.w;
  for (oracle::Random random(5); std::ssize(*cases) < count;) {
    const auto any = [&] {
      return static_cast<std::size_t>(random.between(0, static_cast<int>(all.size()) - 1));
    };
    TurnedCase c{any(), any(), about_centre(side, any_angle(random)), about_centre(side, any_angle(random))};
    c.transform_a.scale = c.transform_b.scale = scale;
    const Rect a = Placement(side, side, c.transform_a).box();
    const Rect b = Placement(side, side, c.transform_b).box();
    c.offset =
        a.origin() - b.origin() + Point{random.between(1 - b.w, a.w - 1), random.between(1 - b.h, a.h - 1)};
    if (grazing) {
      const auto touch =
          sweep(place(*all[c.a].mask, c.transform_a).mask, place(*all[c.b].mask, c.transform_b).mask,
                c.offset + b.origin() - a.origin(), c.offset);
      if (!touch || !touch->last_free) continue;
      c.offset = c.offset - *touch->last_free;
    }
    cases->push_back(c);
  }
  const auto over_cases = [cases](const auto& answer) {
    return [cases, answer] {
      std::uint64_t sum = 0;
      for (const TurnedCase& c : *cases) sum = digest(sum, answer(c));
      return sum;
    };
  };
  return {count, over_cases([prepared](const TurnedCase& c) {
            return overlaps((*prepared)[c.a], c.transform_a, (*prepared)[c.b], c.transform_b, c.offset);
          }),
          over_cases([&all](const TurnedCase& c) { return plain_loop(all[c.a].grid, all[c.b].grid, c); })};
}

/// pygame turns by other rules, so only the sizes of the two results can be compared, and those loosely.
Sides place_sides(const Subjects& all, int count, bool flipped) {
  const auto angles = std::make_shared<std::vector<double>>(count);
  oracle::Random random(6);
  for (double& angle : *angles) angle = flipped ? 0 : any_angle(random);
  const std::string job = new_python_name();
  run_python(
      fmt::format("surfaces = {}\n{} = [(surfaces[i % len(surfaces)], -angle) for i, angle in enumerate({})]",
                  python_surfaces(all), job, python_list(*angles)));
  const auto ours = [&all, angles, flipped](std::size_t i) {
    const Subject& subject = all[i % all.size()];
    Transform transform = about_centre(subject.grid.w, (*angles)[i]);
    transform.flip_x = flipped;
    return place(*subject.mask, transform).mask;
  };
  const char* theirs =
      flipped ? "from_surface(flip(surface, True, False))" : "from_surface(rotate(surface, angle))";
  const auto agree = [=] {
    run_python(fmt::format("made = [{} for surface, angle in {}[:16]]", theirs, job));
    const std::vector<const pygame::Bitmask*> made = python_masks("made");
    for (std::size_t i = 0; i < made.size(); ++i) {
      const std::int64_t solid =
          oracle::grid_of(made[i]->w, made[i]->h, [&](Point p) { return pygame::get(*made[i], p); })
              .mask()
              .count();
      if (std::abs(solid - ours(i).count()) > (flipped ? 0 : solid / 10)) return false;
    }
    return !made.empty();
  };
  return {count,
          [=] {
            // With a first query, in case any of a mask's making waits for that.
            std::size_t found = 0;
            for (std::size_t i = 0; i < angles->size(); ++i)
              found += overlaps(ours(i), *all[0].mask, {1, 1}) ? 1 : 0;
            return std::uint64_t{found > 0};
          },
          [=] {
            run_python(fmt::format("for surface, angle in {}: {}", job, theirs));
            return std::uint64_t{1};
          },
          agree};
}

/// The peer here is building the mask, so the speed-up is the inverse of the cost.
Sides prepare_sides(const Subjects& all) {
  const auto over_subjects = [&all](auto make) {
    return [&all, make] {
      std::uint64_t sum = 0;
      for (const Subject& subject : all) sum = digest(sum, make(subject));
      return sum;
    };
  };
  std::size_t most = 0;
  for (const Subject& s : all)
    most = std::max(most, PreparedMask(*s.mask).memory_bytes() - s.mask->memory_bytes());
  return {static_cast<int>(all.size()),
          over_subjects([](const Subject& s) { return PreparedMask(*s.mask).mask().count(); }),
          over_subjects([](const Subject& s) { return s.grid.mask().count(); }), nullptr,
          fmt::format("the peer builds the mask; adds at most {} bytes", most)};
}

/// Pixels that are solid at random, one in `rarity`.
const Subjects& speckles(int rarity) {
  static std::map<int, Subjects> made;
  for (oracle::Random random(7); made[rarity].size() < 4;)
    made[rarity].emplace_back(oracle::grid_of(64, 64, [&](Point) { return random.one_in(rarity); }));
  return made[rarity];
}

}  // namespace

void add_turned_benchmarks() {
  struct Size {
    int side;
    int queries;  ///< Enough for a fair sample, as far as the plain loop's cost allows.
    double query_target, turned_target, flipped_target;
  };
  for (const Size size :
       {Size{32, 8192, 3, 8, 5}, {64, 8192, 6, 8, 8}, {256, 4096, 40, 10, 15}, {1024, 2048, 300, 10, 15}}) {
    const auto name = [&](const char* row) { return fmt::format("{}, {} px", row, size.side); };
    const int places = std::max(16, 16384 / size.side * 32 / size.side);
    const bool slow = size.side >= 256;
    measure(
        name("turned query"), [=] { return turned_query_sides(sprites_of(size.side), size.queries); },
        size.query_target, slow);
    measure(
        name("turned query, grazing"),
        [=] { return turned_query_sides(sprites_of(size.side), size.queries / 8, true); }, 0, slow);
    measure(
        name("place turned"), [=] { return place_sides(sprites_of(size.side), places, false); },
        size.turned_target);
    measure(
        name("place flipped"), [=] { return place_sides(sprites_of(size.side), places, true); },
        size.flipped_target);
    measure(
        name("prepare"), [=] { return prepare_sides(sprites_of(size.side)); }, 1.0 / 20);
  }
  measure("turned query, noise, 64 px", [] { return turned_query_sides(speckles(2), 8192); });
  measure("turned query, dust, 64 px", [] { return turned_query_sides(speckles(40), 2048); });
  measure("turned query, stretched 64 to 1, 64 px", [] {
    return turned_query_sides(sprites_of(64), 2048, false, {4, 1.0 / 16});
  });
  measure("place turned, noise, 64 px", [] { return place_sides(speckles(2), 128, false); });
}

}  // namespace hitlens::app::bench
