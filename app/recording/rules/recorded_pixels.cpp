#include "recording/rules/recorded_pixels.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "base/rects.hpp"
#include "base/vec.hpp"
#include "scene/scene_hitboxes.hpp"

namespace hitlens::app {
namespace {

/// Placing a small turned sprite costs about as much as this many tests without placing it.
constexpr int most_single_steps = 64;

auto picture_keys(const Appearance& a) {
  return std::tie(a.asset, a.alpha_threshold, a.frame, a.animation, a.mask_asset, a.collider, a.pivot,
                  a.by_pixels, a.level, a.solid, a.shapes, a.without_one_way);
}

auto turn_keys(const Appearance& a) { return std::tie(a.flip_x, a.flip_y, a.scale, a.rotation); }

/// Hitbox shapes are turned before they become pixels, and a tile map is scaled before, so each angle and
/// scale of theirs has masks of its own.
bool has_masks_for_each_turn(const Appearance& a) { return a.collider || a.tile_map != nullptr; }

bool share_masks(const Appearance& a, const Appearance& b) {
  return picture_keys(a) == picture_keys(b) && (!has_masks_for_each_turn(a) || turn_keys(a) == turn_keys(b));
}

/// Four bytes a pixel for the picture and one for its masks, and a little for the records that hold them.
std::int64_t bytes_of_raster(const SpriteRaster& raster) {
  constexpr std::int64_t records = 4096;
  if (const LevelMask* solid = raster.solid.level()) return records + bytes_held_by(solid->level());
  return records + (raster.has_frame() ? area_of(raster.box) + 4 * area_of(raster.art->rect()) : 0);
}

Appearance with_turn(Appearance appearance, const Transform& transform) {
  appearance.flip_x = transform.flip_x;
  appearance.flip_y = transform.flip_y;
  appearance.scale = transform.scale;
  appearance.rotation = transform.rotation;
  return appearance;
}

/// Whether any of the pixels that two bodies share is more than faint in both.
bool has_firm_pixel(const PlacedMask& shared, const Body& a, const Body& b) {
  const Rect area = shared.mask.bounds();
  for (int y = area.y; y < area.y + area.h; ++y) {
    for (int x = area.x; x < area.x + area.w; ++x) {
      const Point p = shared.origin + Point{x, y};
      if (shared.mask.get({x, y}) && std::min(a.alpha_at(p), b.alpha_at(p)) > highest_faint_alpha)
        return true;
    }
  }
  return false;
}

}  // namespace

bool SharedMasks::may_have_faint_pixels() {
  if (may_have_faint_pixels_) return *may_have_faint_pixels_;
  const int threshold = raster_->source.threshold;
  const auto count_from = [&](int alpha) { return raster_->collision->mask(alpha).count(); };
  return may_have_faint_pixels_.emplace(!raster_->has_frame() ||
                                        (!raster_->exact && threshold <= highest_faint_alpha &&
                                         count_from(threshold) != count_from(highest_faint_alpha + 1)));
}

const ConvexBound* SharedMasks::bound_if_due() {
  constexpr int tests_in_a_bound = 32;
  if (!bound_ && tests_unbounded_ < tests_in_a_bound && ++tests_unbounded_ == tests_in_a_bound) {
    const Mask& solid = prepared(Solidity::solid).mask();
    if (solid.count() > 0) bound_ = std::make_unique<const ConvexBound>(solid);
  }
  return bound_.get();
}

const Mask& SharedMasks::placed(Solidity solidity) {
  if (!is_filtered(solidity)) return raster_->mask();
  if (!firm_) firm_ = place(raster_->collision->mask(highest_faint_alpha + 1), raster_->transform).mask;
  return *firm_;
}

const PreparedMask& SharedMasks::prepared(Solidity solidity) {
  const bool filtered = is_filtered(solidity);
  std::optional<PreparedMask>& prepared = filtered ? prepared_firm_ : prepared_solid_;
  if (prepared) return *prepared;
  const int threshold = filtered ? highest_faint_alpha + 1 : raster_->source.threshold;
  return prepared.emplace(raster_->exact ? raster_->mask() : raster_->collision->mask(threshold));
}

// A game's ray has a large box and is tested a few times, while its walls are tested in every tick.
bool SharedMasks::spares_preparing(Rect other_bounds) {
  constexpr int most_tests = 16;
  return raster_->is_only_shapes() && !prepared_solid_ && area_of(raster_->box) > area_of(other_bounds) &&
         ++tests_unprepared_ <= most_tests;
}

Transform SharedMasks::transform() const {
  return raster_->exact ? Transform{vec_of(-raster_->box.origin())} : raster_->transform;
}

SpritePixels::SpritePixels(std::shared_ptr<SharedMasks> masks, const Appearance& appearance)
    : masks_(std::move(masks)), transform_(masks_->transform()) {
  const SpriteRaster& shared = *masks_->raster();
  if (!shared.usable()) {
    const bool lacks_file =
        appearance.collider && appearance.asset.embedded && shared.source.asset && !appearance.shapes;
    error_ = lacks_file ? Diagnostic{{}, "a `collider` needs a hitbox file, which embedded art does not have"}
                        : shared.why_unusable();
    return;
  }
  if (const auto lack = shared.lack_of_solids()) {
    error_ = lack;
    return;
  }
  bounds_ = shared.tight.moved(shared.box.origin());
  turned_ = turn_keys(appearance) != turn_keys(shared.source.appearance);
  if (!shared.has_frame()) {
    if (turned_) error_ = Diagnostic{{}, "a level cannot be turned, flipped or scaled"};
    return;
  }
  if (turned_) {
    transform_ = {transform_.pivot, appearance.flip_x, appearance.flip_y, appearance.scale,
                  appearance.rotation};
  }
  const Rect frame = shared.exact ? shared.box : shared.art->rect();
  rough_ = RoughPlacement::of({frame.w, frame.h}, transform_);
  if (!turned_) return;
  if (const std::optional<Rect> box = rough_ ? rough_->box() : std::nullopt) {
    bounds_ = *box;
  } else if (failure_of([&] { bounds_ = Placement(frame.w, frame.h, transform_).box(); })) {
    error_ = raster()->error;  // The raster fails for the same cause, and words it as a scene does.
  }
}

const Mask& SpritePixels::mask() {
  if (!turned_ || raster_) return raster()->mask();
  if (!mask_) mask_ = place(masks_->prepared(Solidity::solid).mask(), transform_).mask;
  return *mask_;
}

const RasterPtr& SpritePixels::raster() {
  if (!turned_) return masks_->raster();
  if (!raster_) {
    RasterSource source = masks_->raster()->source;
    source.appearance = with_turn(std::move(source.appearance), transform_);
    raster_ = make_raster(std::move(source));
  }
  return raster_;
}

const RasterPtr& SpritePixels::game_raster(const Shapes& shapes) {
  const SpriteRaster& shared = *masks_->raster();
  if (shapes.empty() || !shared.has_frame() || shared.is_only_shapes()) return raster();
  if (!game_raster_ || *game_raster_->source.appearance.shapes != shapes) {
    RasterSource source = shared.source;
    if (turned_) source.appearance = with_turn(std::move(source.appearance), transform_);
    source.appearance.collider = game_shapes_group;
    source.appearance.shapes = std::make_shared<const Shapes>(shapes);
    game_raster_ = make_raster(std::move(source));
  }
  return game_raster_->usable() ? game_raster_ : raster();
}

std::int64_t SpritePixels::rough_count() const {
  constexpr double kept_by_turning = 0.8;  // Sampling a thin sprite at an angle loses some of its pixels.
  const double share = turned_ ? kept_by_turning * std::abs(transform_.scale.x * transform_.scale.y) : 1;
  return static_cast<std::int64_t>(share * static_cast<double>(masks_->raster()->solid.count()));
}

bool SpritePixels::touches(SpritePixels& other, Point offset, Solidity solidity) {
  if (!intersects(bounds_, other.bounds_.moved(offset))) return false;
  if (is_level() || other.is_level() || (other.turned_ && masks_->spares_preparing(other.bounds_)) ||
      (turned_ && other.masks_->spares_preparing(bounds_))) {
    const Body mine = body_at(raster(), {});
    const Body theirs = body_at(other.raster(), offset);
    if (!can_collide(mine, theirs)) return false;
    const PlacedMask shared = overlap_mask(mine, theirs);
    return shared.mask.count() > 0 && (solidity == Solidity::solid || has_firm_pixel(shared, mine, theirs));
  }
  if (turned_ || other.turned_) return touches_turned(other, offset, solidity);
  return overlaps(masks_->placed(solidity), other.masks_->placed(solidity),
                  offset + other.raster()->box.origin() - raster()->box.origin());
}

bool SpritePixels::touches_turned(SpritePixels& other, Point offset, Solidity solidity) {
  const PreparedMask& mine = masks_->prepared(solidity);
  const PreparedMask& theirs = other.masks_->prepared(solidity);
  const ConvexBound* const my_bound = masks_->bound_if_due();
  const ConvexBound* const their_bound = other.masks_->bound_if_due();
  if (my_bound != nullptr && their_bound != nullptr && rough_ && other.rough_) {
    const std::optional<bool> obvious = obvious_overlap({mine.mask(), *my_bound, *rough_},
                                                        {theirs.mask(), *their_bound, *other.rough_}, offset);
    if (obvious) return *obvious;
  }
  return overlaps(mine, transform_, theirs, other.transform_, offset);
}

bool SpritePixels::touches_on_path(SpritePixels& other, Point offset, Point move, std::int64_t first_step,
                                   std::int64_t last_step) {
  for (std::int64_t step = first_step; step <= last_step; ++step) {
    if (touches(other, offset - sweep_position(move, step))) return true;
  }
  return false;
}

bool SpritePixels::may_meet(const SpritePixels& other, Point offset, Point move) const {
  return intersects(united(bounds_, bounds_.moved(move)), other.bounds_.moved(offset));
}

std::optional<Sweep> SpritePixels::swept(SpritePixels& other, Point offset, Point move) {
  if (!may_meet(other, offset, move)) return std::nullopt;
  const std::int64_t steps = path_length(move);
  if (!(is_placed() && other.is_placed()) && steps <= most_single_steps &&
      !touches_on_path(other, offset, move, 0, steps))
    return std::nullopt;
  if (!is_level() && !other.is_level())
    return sweep(mask(), other.mask(), offset + other.mask_origin() - mask_origin(), move);
  const Body mine = body_at(raster(), {});
  const Body theirs = body_at(other.raster(), offset);
  return can_collide(mine, theirs) ? sweep(mine, theirs, move) : std::nullopt;
}

bool SpritePixels::tunnels(SpritePixels& other, Point offset, Point move) {
  if (!may_meet(other, offset, move)) return false;
  if (!(is_placed() && other.is_placed())) {
    const auto are_ends_clear = [&] { return !touches(other, offset) && !touches(other, offset - move); };
    const std::int64_t steps = path_length(move);
    if (steps <= most_single_steps)
      return touches_on_path(other, offset, move, 1, steps - 1) && are_ends_clear();
    // On a long path, one test where the two middles are nearest most often spares placing a turned sprite.
    const Vec2 apart = centre_of(other.bounds_.moved(offset)) - centre_of(bounds_);
    const double share = std::clamp(dot(apart, vec_of(move)) / dot(vec_of(move), vec_of(move)), 0.0, 1.0);
    if (touches(other, offset - sweep_position(move, std::llround(share * static_cast<double>(steps)))))
      return are_ends_clear();
  }
  const std::optional<Sweep> path = swept(other, offset, move);
  return path && path->tunnels;
}

bool SpritePixelsMaker::MaskOrder::operator()(const Appearance& a, const Appearance& b) const {
  const auto order = picture_keys(a) <=> picture_keys(b);
  return std::is_neq(order) ? std::is_lt(order) : has_masks_for_each_turn(a) && turn_keys(a) < turn_keys(b);
}

void SpritePixelsMaker::start_run(int alpha_threshold) {
  if (std::exchange(rules_.alpha_threshold, alpha_threshold) != alpha_threshold) shared_masks_.clear();
}

std::shared_ptr<SpritePixels> SpritePixelsMaker::make(const Appearance& appearance,
                                                      const SpritePixels* earlier) {
  if (appearance.tile_map && !appearance.without_one_way) {
    Appearance walls = appearance;
    walls.without_one_way = true;
    return make(walls, earlier);
  }
  if (earlier != nullptr && share_masks(appearance, earlier->masks()->raster()->source.appearance))
    return make_from(earlier->masks(), appearance);
  return make_from(masks_for(appearance), appearance);
}

std::shared_ptr<SpritePixels> SpritePixelsMaker::make_posed(const Appearance& appearance,
                                                            const SpritePixels& earlier) {
  const bool needs_other_masks = has_masks_for_each_turn(earlier.masks()->raster()->source.appearance);
  return needs_other_masks ? make(appearance, &earlier) : make_from(earlier.masks(), appearance);
}

std::shared_ptr<SpritePixels> SpritePixelsMaker::make_for_hit(const Appearance& appearance) {
  return make_from(masks_for(appearance), appearance);
}

std::shared_ptr<SpritePixels> SpritePixelsMaker::make_from(std::shared_ptr<SharedMasks> masks,
                                                           const Appearance& appearance) {
  auto room = recycler_.take([](std::optional<SpritePixels>* unused) { unused->reset(); });
  SpritePixels& pixels = room->emplace(std::move(masks), appearance);
  return {std::move(room), &pixels};
}

std::shared_ptr<SharedMasks> SpritePixelsMaker::masks_for(const Appearance& appearance) {
  if (const auto known = shared_masks_.find(appearance); known != shared_masks_.end()) return known->second;
  if (bytes_added_ > bytes_between_sweeps_) forget_unused();
  if (appearance.collider) read_hitboxes_for(appearance);
  Appearance shared = has_masks_for_each_turn(appearance) ? appearance : with_turn(appearance, {});
  shared.backdrop = false;  // A sprite that is tested now may have been one where it came from.
  const RasterPtr raster = make_raster(shared, rules_, assets_);
  if (!appearance.asset.embedded || appearance.tile_map)
    note_files(raster->source.loaded(), raster->faults());
  note_files(raster->source.mask_asset.get(), {});
  bytes_added_ += bytes_of_raster(*raster);
  return shared_masks_.emplace(appearance, std::make_shared<SharedMasks>(raster)).first->second;
}

void SpritePixelsMaker::read_hitboxes_for(const Appearance& appearance) {
  if (appearance.asset.embedded || !hitboxes_read_.insert(appearance.asset.path).second) return;
  Scene scene;
  scene.sprites.push_back({.appearance = appearance});
  for (Diagnostic& warning : load_hitboxes(scene, hitbox_reader_)) warnings_.push_back(std::move(warning));
  rules_.hitboxes.merge(scene.rules.hitboxes);
  rules_.gathered.merge(scene.rules.gathered);
  files_.push_back(hitbox_file_of(appearance.asset.path));
}

void SpritePixelsMaker::note_files(const LoadedFile* asset, const std::vector<Diagnostic>& faults) {
  if (asset == nullptr || !assets_noted_.insert(asset).second) return;
  all_art_is_whole_ = all_art_is_whole_ && asset->is_whole;
  files_.insert(files_.end(), asset->files.begin(), asset->files.end());
  warnings_.insert(warnings_.end(), asset->warnings.begin(), asset->warnings.end());
  warnings_.insert(warnings_.end(), faults.begin(), faults.end());
}

void SpritePixelsMaker::forget_unused() {
  std::erase_if(shared_masks_, [](const auto& entry) { return entry.second.use_count() == 1; });
  assets_.clear();
  assets_noted_.clear();
  bytes_added_ = 0;
}

}  // namespace hitlens::app
