// A scene's report as a page.
#include <fmt/core.h>

#include <ostream>

#include "art/art_layers.hpp"
#include "art/report/asset_cards.hpp"
#include "art/report/svg.hpp"
#include "art/report/web_picture.hpp"
#include "base/rects.hpp"
#include "base/text.hpp"
#include "collision/picture.hpp"
#include "findings/html.hpp"
#include "io/shared_paths.hpp"
#include "scene/engines/engine_pairs.hpp"
#include "scene/report/report.hpp"
#include "scene/report/report_model.hpp"

namespace hitlens::app {
namespace {

bool has_art_to_inspect(const Body& body) {
  return body.raster->has_frame() && !body.is_backdrop() && !body.raster->is_only_shapes();
}

constexpr std::size_t most_pair_cards = 120;  ///< Each is a PNG inside the page.

/// Art or a mask that the scene uses, at one threshold.
struct SceneAsset {
  Inspection inspection;
  GroupColors colors;
};

std::vector<SceneAsset> scene_assets(const EvaluatedScene& evaluated) {
  const fs::path folder = home_folder(evaluated.file);
  std::vector<SceneAsset> assets;
  std::set<std::pair<const Asset*, int>> seen;
  const auto add = [&](const std::shared_ptr<const Asset>& asset, const AssetRef& ref, int threshold) {
    if (!seen.emplace(asset.get(), threshold).second) return;
    const Shared<Hitboxes> saved = evaluated.evaluation.rules.hitboxes_of(ref.path);
    assets.push_back({inspect_asset(relative_name(ref.path, folder) + layer_choice_note(ref.layers), asset,
                                    ref, *saved, threshold),
                      GroupColors(*saved)});
    auto& fault = assets.back().inspection.hitbox_fault;
    if (fault) fault = SharedPaths({evaluated.file.string()}).shortened(*fault);
  };
  for (const Body& body : evaluated.evaluation.bodies) {
    const RasterSource& source = body.raster->source;
    if (!has_art_to_inspect(body)) continue;
    add(source.asset, source.appearance.picture_ref(), source.threshold);
    if (source.mask_asset) add(source.mask_asset, source.collision_ref(), source.threshold);
  }
  return assets;
}

/// The scene's picture, with every group of every shown sprite over it, and their legend.
Json scene_picture(const Evaluation& evaluation, const std::vector<SceneAsset>& assets) {
  constexpr int most = 2000;  // More outlines than this hide the picture.
  std::map<const Asset*, const SceneAsset*> known;
  for (const SceneAsset& asset : assets) known.emplace(asset.inspection.asset.get(), &asset);
  Rect view = scene_view(evaluation);
  // The view grows to hold shapes that reach past the sprites, but a stray one must not shrink them to dots.
  const Rect limit = inflated(view, 2 * std::max(view.w, view.h));
  Legend legend;
  std::string shapes;
  int sprites = 0;
  for (const Body& body : evaluation.bodies) {
    if (body.hidden || !has_art_to_inspect(body)) continue;
    const SceneAsset& asset = *known.at(body.raster->source.asset.get());
    const std::vector<FrameHitbox>& hitboxes = asset.inspection.hitboxes[body.raster->frame];
    if (hitboxes.empty() || ++sprites > most) continue;
    const auto place_and_include = [&](Vec2 in_frame) {
      const Vec2 p = body.raster->placement.to_placed(in_frame) + vec_of(body.at);
      const Vec2 kept{std::clamp<double>(p.x, limit.x, limit.x + limit.w),
                      std::clamp<double>(p.y, limit.y, limit.y + limit.h)};
      view = united(view, inflated(pixel_rect(rounded(kept)), 2));
      return p;
    };
    for (const FrameHitbox& hitbox : hitboxes) {
      const std::string color = css_color(asset.colors.of(hitbox.group));
      legend.emplace(hitbox.group, color);
      shapes += svg_group(hitbox, color, place_and_include);
    }
  }
  const double zoom = zoom_to_fit(view, view.h > view.w * 0.6 ? 640 : 1000);
  return {{"png", png_address(draw_scene(evaluation, view, zoom))},
          {"view", fmt::format("{} {} {} {}", view.x, view.y, view.w, view.h)},
          {"shapes", std::move(shapes)},
          {"legend", legend_html(legend)},
          {"left_out", sprites > most ? fmt::format("{} of {}", sprites - most, sprites) : ""}};
}

Json pair_cards(const EvaluatedScene& evaluated, std::vector<Pair> pairs) {
  constexpr int picture_side = 324;  // The width of a card.
  if (pairs.size() > most_pair_cards)
    std::stable_partition(pairs.begin(), pairs.end(),
                          [](const Pair& pair) { return pair.verdict == Verdict::hit; });
  pairs.resize(std::min(pairs.size(), most_pair_cards));
  const Evaluation& evaluation = evaluated.evaluation;
  Json cards = Json::array();
  for (const Pair& pair : pairs) {
    const PairDetail detail = evaluated.detail(pair);
    std::string caption = evaluated.explanation(pair, detail);
    if (evaluated.judge)
      caption += fmt::format(" {}: {}.", engine_heading(evaluated), engine_label(evaluated, pair));
    cards.push_back({{"title", pair_title(evaluation, pair)},
                     {"png", png_address(draw_pair(evaluation.body_a(pair), evaluation.body_b(pair), detail,
                                                   picture_side))},
                     {"tone", tone_of(evaluated.label_of(pair))},
                     {"verdict", evaluated.label_of(pair)},
                     {"caption", std::move(caption)}});
  }
  return cards;
}

}  // namespace

void write_html_report(std::ostream& out, const EvaluatedScene& evaluated) {
  static const HtmlTemplate form(
#include "scene/report/scene_page.mustache.inc"
  );
  const ReportModel model = model_report(evaluated, expectation_words);
  const std::vector<SceneAsset> assets = scene_assets(evaluated);
  write_page_start(out, model.title, model.summary,
                   {{"pairs", "Pairs"}, {"checks", "Checks"}, {"sprites", "Sprites"}, {"assets", "Assets"}});
  const std::size_t pairs = evaluated.evaluation.pairs.size();
  form.write(out, {{"scene", scene_picture(evaluated.evaluation, assets)},
                   {"pair_table", html_table(model.pair_table, "No boxes intersect.")},
                   {"pairs", pair_cards(evaluated, model.pairs)},
                   {"pairs_left_out",
                    pairs > most_pair_cards ? fmt::format("{} of {}", pairs - most_pair_cards, pairs) : ""},
                   {"check_table", html_table(model.checks, "The scene has no expectations.")},
                   {"sprite_table", html_table(model.sprites, "The scene is empty.")}});
  std::vector<AssetCard> cards;
  cards.reserve(assets.size());
  for (const SceneAsset& asset : assets)
    cards.push_back(asset_card(asset.inspection, asset.colors, assets.size()));
  write_asset_cards(out, std::move(cards));
  write_page_end(out);
}

}  // namespace hitlens::app
