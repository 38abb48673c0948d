#include "art/rules/lint.hpp"

#include <algorithm>
#include <array>

#include "art/report/thumbnail.hpp"
#include "art/report/web_picture.hpp"
#include "art/rules/lint_rules.hpp"
#include "base/vec.hpp"
#include "findings/writers.hpp"
#include "io/html_template.hpp"

namespace hitlens::app {
namespace {

/// A rule, and the function that looks for it: in each frame, or over the frames together.
struct ArtRule {
  Rule rule;
  Findings (*in_frame)(const LintedFrame&) = nullptr;
  Findings (*over_frames)(const Asset&, const AssetRef&, const std::vector<Silhouette>&) = nullptr;
};

constexpr std::array art_rule_table{
    ArtRule{{.name = "stray-pixel",
             .finds = "A speck, apart from the body, stretches the tight box.",
             .why = "It hits by itself, and enlarges every hitbox that is fitted to the art. It is a warning "
                    "when it is nearly invisible.",
             .fix = "Erase it, or raise `alpha_threshold` to 26. Accept a speck that is part of the picture.",
             .drift = 4},
            stray_pixels},
    ArtRule{{.name = "faint-halo",
             .finds = "Nearly invisible pixels round the body are solid.",
             .why = "The sprite hits before it seems to touch. A film that a background's removal left is a "
                    "warning, and a glow is a note.",
             .fix = "Erase them, or raise `alpha_threshold` to 26."},
            faint_halo},
    ArtRule{{.name = "pinhole",
             .finds = "The body has a hole of up to 4 pixels.",
             .why = "A point test or a tiny bullet can miss inside the body.",
             .fix = "Fill it. If nothing that small is tested, it does no harm."},
            pinholes},
    ArtRule{{.name = "empty-mask",
             .finds = "Visible art has no solid pixel at this threshold.",
             .why = "It never hits anything.",
             .fix = "Lower `alpha_threshold` for it, or give it a `mask_asset`. Exclude an effect that is "
                    "not meant to collide."},
            empty_mask},
    ArtRule{{.name = "missing-color-key",
             .finds = "An opaque picture lies on a colour that looks like a key.",
             .why = "Unless the game removes that colour, the whole rectangle hits.",
             .fix = "If the game does remove it, give `color_key` in the project file's `art`. Otherwise "
                    "make the background transparent."},
            missing_color_key},
    ArtRule{{.name = "frame-jump",
             .finds = "From one frame to the next, the solid pixels suddenly reach much further.",
             .why = "That can push a sprite into a wall. One frame that is out of line is a warning, and a "
                    "lunge is a note.",
             .fix = "Align the frames, or collide with one steady shape."},
            nullptr,
            frame_jumps},
};

Findings lint_each_frame(const Asset& asset, const AssetRef& ref, int threshold, const RuleSettings& rules) {
  Findings all;
  const auto add = [&](Finding& finding, int frame, const Rule& rule) {
    finding.rule = &rule;
    finding.severity = rules.severity(rule, finding.severity);
    auto& place = std::get<FramePlace>(finding.place);
    place.frame = frame;
    if (asset.frames.size() > 1) place.name = asset.frames[frame].name;
    all.push_back(std::move(finding));
  };
  std::vector<Silhouette> shapes;
  for (int i = 0; i < std::ssize(asset.frames); ++i) {
    const Mask solid = asset.frames[i].image->mask(threshold);
    const Point pivot = pixel_at(asset.frames[i].pivot.value_or(Vec2{}));
    shapes.push_back({solid.bounds().moved(-pivot), solid.count(), pivot});
    for (const ArtRule& row : art_rule_table) {
      stop_if_cancelled();
      if (row.in_frame == nullptr || !rules.runs(row.rule)) continue;
      for (Finding& finding : row.in_frame({*asset.frames[i].image, solid, threshold, ref}))
        add(finding, i, row.rule);
    }
  }
  for (const ArtRule& row : art_rule_table) {
    if (row.over_frames == nullptr || !rules.runs(row.rule)) continue;
    for (Finding& finding : row.over_frames(asset, ref, shapes))
      add(finding, finding.in_frames().frame, row.rule);
  }
  std::ranges::stable_sort(all, {}, [](const Finding& finding) { return finding.in_frames().frame; });
  return all;
}

/// The frame, with the finding's place marked on it.
std::string marked_frame(const Image& image, Rect at) {
  static const HtmlTemplate form(
#include "art/rules/marked_frame.mustache.inc"
  );
  constexpr int side = 220;  // In the page's pixels.
  constexpr double largest_zoom = 8;
  const double zoom = std::min(largest_zoom, 1.0 * side / std::max(image.w, image.h));
  // A mark round one pixel of a large picture must still show.
  const Rect mark = inflated(at, at == image.rect() ? 0 : static_cast<int>(std::ceil(3 / zoom)));
  return form.filled({{"w", image.w},
                      {"h", image.h},
                      {"width", std::ceil(image.w * zoom)},
                      {"height", std::ceil(image.h * zoom)},
                      {"png", png_address(shrunk_to_fit(image, side))},
                      {"mark", json_of(mark)}});
}

}  // namespace

RuleList art_rules() {
  static const auto rules = [] {
    std::array<const Rule*, art_rule_table.size()> all{};
    std::ranges::transform(art_rule_table, all.begin(), [](const ArtRule& row) { return &row.rule; });
    return all;
  }();
  return rules;
}

Findings lint_asset(const Asset& asset, const AssetRef& ref, int threshold, const RuleSettings& rules) {
  return merged_frames(lint_each_frame(asset, ref, threshold, rules));
}

FreshAudit audit_art(const AssetRef& ref, const ArtAuditOptions& options) {
  const auto asset = std::make_shared<const Asset>(load_asset(ref));
  FreshAudit fresh{.audit{.kind = FileKind::art,
                          .findings = lint_each_frame(*asset, ref, options.threshold, options.rules),
                          .problems = asset->warnings,
                          .is_whole = asset->is_whole},
                   .inputs = asset->files,
                   .parts{.rules = art_rules()}};
  if (fresh.audit.findings.empty()) return fresh;
  for (const Frame& frame : asset->frames) fresh.parts.frames.insert(frame.name);
  fresh.finish = [asset, for_scripts = options.for_scripts](FileAudit& audit, const PictureLimits* pictures,
                                                            const SharedPaths&) {
    audit.findings = merged_frames(std::move(audit.findings),
                                   for_scripts ? find_rule(art_rules(), "empty-mask") : nullptr);
    if (pictures == nullptr) return;
    for (const std::size_t i : findings_to_picture(audit.findings, *pictures)) {
      Finding& finding = audit.findings[i];
      finding.picture = marked_frame(*asset->frames[finding.in_frames().frame].image, finding.at);
    }
  };
  return fresh;
}

}  // namespace hitlens::app
