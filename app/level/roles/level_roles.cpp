#include "level/roles/level_roles.hpp"

#include "base/progress.hpp"
#include "base/rects.hpp"
#include "level/roles/conventions.hpp"
#include "level/roles/cover.hpp"
#include "level/roles/role_guess.hpp"
#include "level/roles/role_words.hpp"

namespace hitlens::app {
namespace {

using RoleSource = StampRole::Source;

bool gives_walls(const Level& level, const LevelRoleEntries& entries) {
  return std::ranges::any_of(entries.list, [&](const LevelRoleEntry& entry) {
    const auto fits_layer = [&](const LevelLayer& layer) {
      return entry.fits(level, layer) &&
             std::ranges::any_of(layer.stamps, [&](const Stamp& stamp) { return entry.fits(layer, stamp); });
    };
    return entry.role == LevelRole::solid && !entry.passable && entry.fits(level) &&
           std::ranges::any_of(level.layers, fits_layer);
  });
}

LayerSolidity solidity_like(const LevelLayer& layer, const std::vector<StampRole>& roles, bool is_all_solid) {
  using Part = LayerSolidity::Part;
  std::set<int> values;
  bool any = false;
  for (std::size_t k = 0; k < roles.size(); ++k) {
    if (!collides(roles[k].role)) continue;
    any = any || roles[k].count > 0;
    if (layer.stamps[k].value > 0) values.insert(layer.stamps[k].value);
  }
  if (!values.empty()) return {Part::values, {values.begin(), values.end()}};
  return {!any ? Part::none : is_all_solid ? Part::all : Part::marked};
}

}  // namespace

std::string LevelSpot::name() const {
  const Stamp& stamp = thing.stamp();
  if (!stamp.title().empty()) return stamp.title();
  if (const auto classes = classes_in(stamp.properties); !classes.empty()) return classes[0];
  return thing.layer->has_cells() ? stamp.name : thing.layer->name;
}

LevelRoles::LevelRoles(std::shared_ptr<const Level> level, const RoleChoices& choices)
    : level_(std::move(level)) {
  const bool is_told = !choices.solid.empty() || (choices.entries && gives_walls(*level_, *choices.entries));
  const std::vector<LayerGuess> guesses = guess_roles(*level_, !is_told);
  std::vector<std::vector<const RoleShape*>> shapes;
  const RoleShape usual;
  for (const LevelLayer& layer : level_->layers) {
    std::vector<StampRole>& roles = stamps_.emplace_back();
    for (const RoleGuess& guess : guesses[level_->index_of(layer)].stamps) {
      const bool is_stated =
          layer.stamps[roles.size()].stated_role == guess.role && guess.role != LevelRole::start;
      roles.push_back({guess.role, is_stated ? RoleSource::format : RoleSource::guess, guess.may_not_stop,
                       guess.is_unknown});
    }
    for (const Placed& one : layer.placed) ++roles[one.stamp].count;
    shapes.emplace_back(roles.size(), &usual);
  }
  if (choices.entries) apply_entries(*choices.entries, shapes);
  if (!choices.solid.empty()) apply_solid_choice(choices.solid);
  for (std::size_t i = 0; i < stamps_.size(); ++i) {
    const LevelLayer& layer = level_->layers[i];
    for (std::size_t k = 0; k < stamps_[i].size(); ++k) {
      stop_if_cancelled();
      StampRole& own = stamps_[i][k];
      own.cover = cover_of(layer, layer.stamps[k], own.role, *shapes[i][k]);
      // A point among the walls stops nothing.
      if (collides(own.role) && own.cover.shapes->empty() && !own.cover.lines) own = {.count = own.count};
      counts_[static_cast<std::size_t>(own.role)] += own.count;
    }
    if (choices.solid.empty()) solidity_.push_back(solidity_like(layer, stamps_[i], guesses[i].is_all_solid));
  }
  find_spots();
  hollow_out_rooms();
  solid_from_ = solid_words(*this, !choices.solid.empty());
}

void LevelRoles::apply_entries(const LevelRoleEntries& entries,
                               std::vector<std::vector<const RoleShape*>>& shapes) {
  for (const LevelRoleEntry& entry : entries.list) {
    if (!entry.fits(*level_)) continue;
    for (std::size_t i = 0; i < stamps_.size(); ++i) {
      const LevelLayer& layer = level_->layers[i];
      const bool fits_layer = entry.fits(*level_, layer);
      for (std::size_t k = 0; fits_layer && k < stamps_[i].size(); ++k) {
        if (!entry.fits(layer, layer.stamps[k])) continue;
        used_entries_.insert(static_cast<std::size_t>(&entry - entries.list.data()));
        stamps_[i][k] = {entry.role,   RoleSource::project, entry.passable,  false,
                         entry.height, stamps_[i][k].count, entry.shape.kind};
        shapes[i][k] = &entry.shape;
      }
    }
  }
}

void LevelRoles::apply_solid_choice(const std::vector<std::string>& wanted) {
  solidity_ = chosen_solidity(*level_, wanted);
  for (std::size_t i = 0; i < stamps_.size(); ++i) {
    const LevelLayer& layer = level_->layers[i];
    for (std::size_t k = 0; k < stamps_[i].size(); ++k) {
      StampRole& own = stamps_[i][k];
      const bool is_one_way = own.role == LevelRole::one_way && !own.may_not_stop;
      if (solidity_[i].takes(layer, layer.stamps[k]))
        own = {.role = is_one_way ? LevelRole::one_way : LevelRole::solid,
               .source = RoleSource::flag,
               .count = own.count};
      else if (collides(own.role))
        own = {.source = RoleSource::flag, .count = own.count};
    }
  }
}

void LevelRoles::find_spots() {
  for (const LevelLayer& layer : level_->layers) {
    const std::vector<StampRole>& roles = stamps_[level_->index_of(layer)];
    if (std::ranges::none_of(roles, is_spot, &StampRole::role)) continue;
    for (const Placed& one : layer.placed) {
      const StampRole& own = roles[one.stamp];
      if (is_spot(own.role)) spots_.push_back({own.role, {&layer, &one}, own.source == RoleSource::guess});
    }
  }
  const auto others = std::stable_partition(
      spots_.begin(), spots_.end(), [](const LevelSpot& spot) { return spot.role == LevelRole::start; });
  std::ranges::stable_sort(spots_.begin(), others, {}, [](const LevelSpot& spot) {
    return std::tuple(spot.is_guess, !spot.thing.stamp().is_players_body, -start_likeness(spot.name()));
  });
}

/// A polygon that is drawn around the whole play area is a chain of edges to the game.
void LevelRoles::hollow_out_rooms() {
  if (first_start() == nullptr) return;
  const Vec2 start = centre_of(first_start()->thing.area()) - Vec2{0, 1};
  for (const LevelLayer& layer : level_->layers) {
    if (layer.kind != LevelLayer::Kind::object || layer.has_physics) continue;
    for (const Placed& one : layer.placed) {
      StampRole& own = stamps_[level_->index_of(layer)][one.stamp];
      if (own.role != LevelRole::solid || own.cover.shapes->size() != 1) continue;
      const Shape& shape = own.cover.shapes->front();
      const Rect box = layer.stamps[one.stamp].area;
      const auto is_deep_inside = [&](Vec2 step) {
        return shape.contains(start - vec_of(one.at) + step * level_->tile_size);
      };
      const bool is_room = shape.points.size() > 4 && 2 * area_of(box) > area_of(level_->bounds) &&
                           std::ranges::all_of(std::array<Vec2, 2>{{{0, 0}, {0, -1}}}, is_deep_inside);
      if (is_room) own.cover = hollow(own.cover);
    }
  }
}

LevelRoles::MaskPtr LevelRoles::mask_where(const std::function<bool(const StampRole&)>& wanted) const {
  std::vector<bool> chosen;
  for (const std::vector<StampRole>& layer : stamps_) {
    for (const StampRole& own : layer) chosen.push_back(own.count > 0 && wanted(own));
  }
  const std::scoped_lock lock(mutex_);
  MaskPtr& mask = masks_[chosen];
  if (mask) return mask;
  Covers covers;
  auto is_chosen = chosen.begin();
  for (const std::vector<StampRole>& layer : stamps_) {
    covers.emplace_back();
    for (const StampRole& own : layer) covers.back().push_back(*is_chosen++ ? own.cover : Cover());
  }
  return mask = std::make_shared<const LevelMask>(level_, covers);
}

const LevelRoles::MaskPtr& LevelRoles::mask_of(LevelRole role) const {
  const std::scoped_lock lock(mutex_);
  MaskPtr& mask = masks_by_role_[static_cast<std::size_t>(role)];
  if (!mask) mask = mask_where([role](const StampRole& own) { return own.role == role; });
  return mask;
}

LevelRoles::MaskPtr LevelRoles::colliding_mask() const {
  return mask_where([](const StampRole& own) { return collides(own.role); });
}

}  // namespace hitlens::app
