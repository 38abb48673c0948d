#include "art/rules/lint.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "art/rules/lint_rules.hpp"
#include "base/text.hpp"
#include "base/vec.hpp"

namespace hitlens::app {

const std::vector<std::string>& lint_rules() {
  static const std::vector<std::string> names{"stray-pixel", "faint-halo",        "pinhole",
                                              "empty-mask",  "missing-color-key", "frame-jump"};
  return names;
}

Findings lint_each_frame(const Asset& asset, const AssetRef& ref, int threshold,
                         const std::set<std::string>& disabled) {
  constexpr Findings (*frame_rules[])(const LintedFrame&) = {stray_pixels, faint_halo, pinholes, empty_mask,
                                                             missing_color_key};
  Findings all;
  const auto add = [&](Finding& finding, int frame, const std::string& rule) {
    finding.frame = frame;
    finding.frames = {frame};
    finding.rule = rule;
    all.push_back(std::move(finding));
  };
  std::vector<Silhouette> shapes;
  for (int i = 0; i < std::ssize(asset.frames); ++i) {
    const Mask solid = asset.frames[i].image->mask(threshold);
    const Point pivot = pixel_at(asset.frames[i].pivot.value_or(Vec2{}));
    shapes.push_back({solid.bounds().moved(-pivot), solid.count(), pivot});
    for (std::size_t rule = 0; rule < std::size(frame_rules); ++rule) {
      stop_if_cancelled();
      if (disabled.contains(lint_rules()[rule])) continue;
      for (Finding& finding : frame_rules[rule]({*asset.frames[i].image, solid, threshold, ref}))
        add(finding, i, lint_rules()[rule]);
    }
  }
  if (!disabled.contains(lint_rules().back())) {
    for (Finding& finding : frame_jumps(asset, ref, shapes)) add(finding, finding.frame, lint_rules().back());
  }
  std::ranges::stable_sort(all, {}, &Finding::frame);
  return all;
}

Findings folded_findings(Findings each, std::string_view unfolded_rule) {
  Findings folded;
  std::map<std::tuple<std::string, bool, std::string>, std::size_t> places;
  for (Finding& finding : each) {
    const auto [place, is_first] =
        places.try_emplace({finding.rule, finding.warning, finding.cause}, folded.size());
    if (is_first || finding.rule == unfolded_rule) {
      folded.push_back(std::move(finding));
      continue;
    }
    Finding& kept = folded[place->second];
    if (kept.frames.back() != finding.frame) kept.frames.push_back(finding.frame);
    if (finding.weight <= kept.weight) continue;
    finding.frames = std::move(kept.frames);
    kept = std::move(finding);
  }
  for (Finding& finding : folded) {
    if (finding.frames.size() > 1)
      finding.message +=
          fmt::format(" Likewise in {}.", counted(std::ssize(finding.frames) - 1, "more frame"));
  }
  return folded;
}

Findings lint_asset(const Asset& asset, const AssetRef& ref, int threshold,
                    const std::set<std::string>& disabled) {
  return folded_findings(lint_each_frame(asset, ref, threshold, disabled));
}

}  // namespace hitlens::app
