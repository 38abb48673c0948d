#include "io/files.hpp"
#include "io/json.hpp"
#include "scene/engines/engine_pairs.hpp"
#include "scene/report/report.hpp"

namespace hitlens::app {
namespace {

Json reported_sprite(const std::string& name, const std::string& layer, const Body& body,
                     const fs::path& folder) {
  const Appearance& appearance = body.raster->source.appearance;
  Json out;
  out["name"] = name;
  out["asset"] = relative_name(appearance.asset.path, folder);
  out["box"] = json_of(body.box);
  out["tight_box"] = json_of(body.tight_box());
  out["solid_pixels"] = body.solid_pixels();
  out["hidden"] = body.hidden;
  if (body.is_backdrop()) out["backdrop"] = true;
  const auto misfit = collider_misfit(*body.raster);
  out["collider"] = std::string(body.collider());
  out["missed_pixels"] = misfit ? Json(misfit->missed.mask.count()) : Json();
  out["added_pixels"] = misfit ? Json(misfit->added.mask.count()) : Json();
  out["layer"] = layer;
  if (body.raster->roles) out["solid_from"] = body.raster->roles->solid_from();
  return out;
}

Json reported_pair(const EvaluatedScene& evaluated, const Pair& pair) {
  const PairDetail detail = evaluated.detail(pair);
  const BoxOverlap boxes = detail.boxes.value_or(BoxOverlap{});
  Json out = Json::object();
  out.get_ref<Json::object_t&>().reserve(18);  // Growing an ordered object copies its members.
  out["a"] = evaluated.name(pair.a);
  out["b"] = evaluated.name(pair.b);
  out["verdict"] = verdict_key(pair.verdict);
  out["intersection"] = json_of(boxes.world);
  out["local_a"] = json_of(boxes.local_a);
  out["local_b"] = json_of(boxes.local_b);
  out["overlap_pixels"] = pair.overlap_pixels;
  out["overlap_box"] = json_of(detail.overlap_box);
  out["first_pixel"] = json_of(detail.first_pixel);
  out["separation"] = json_of(detail.separation);
  out["gap"] = detail.gap ? json_of(detail.gap->distance) : Json();
  out["holds_to_alpha"] = json_of(detail.holds_to_alpha);
  const auto& fair = evaluated.fairness(pair);
  out["fairness"] = fair ? Json{{"false_hits", fair->false_hits},
                                {"worst_false_hit", json_of(fair->worst_false_hit)},
                                {"false_misses", fair->false_misses},
                                {"worst_false_miss", json_of(fair->worst_false_miss)}}
                         : Json();
  const auto& sweep = detail.sweep;
  out["sweep"] = sweep ? Json{{"first_hit", json_of(sweep->first_hit)},
                              {"last_free", json_of(sweep->last_free)},
                              {"tunnels", sweep->tunnels}}
                       : Json();
  out["collider_a"] = std::string(evaluated.evaluation.body_a(pair).collider());
  out["collider_b"] = std::string(evaluated.evaluation.body_b(pair).collider());
  const auto& exact = detail.exact;
  out["exact"] =
      exact ? Json{{"hit", exact->hit}, {"distance", exact->distance ? json_of(*exact->distance) : Json()}}
            : Json();
  if (!detail.touched.empty()) out["touched"] = detail.touched;
  if (evaluated.judge) out["engine_hit"] = engine_hit(evaluated, pair);
  return out;
}

}  // namespace

void write_json_report(std::ostream& out, const EvaluatedScene& evaluated) {
  const fs::path folder = home_folder(evaluated.file);
  JsonWriter json(out);
  json.field("format", "hitlens-report");
  json.field("version", 1);
  json.field("alpha_threshold", evaluated.evaluation.rules.alpha_threshold);
  json.field("rounding", rounding_names()[static_cast<int>(evaluated.evaluation.rules.rounding)]);
  if (evaluated.judge) json.field("engine", evaluated.judge->engine().id);
  json.list("sprites", evaluated.evaluation.bodies.size(), [&](std::size_t i) {
    return reported_sprite(evaluated.evaluation.names()[i], evaluated.evaluation.layers()[i],
                           evaluated.evaluation.bodies[i], folder);
  });
  json.list("pairs", evaluated.evaluation.pairs.size(),
            [&](std::size_t i) { return reported_pair(evaluated, evaluated.evaluation.pairs[i]); });
  json.finish();
}

}  // namespace hitlens::app
