#include "art/report/asset_cards.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>
#include <sstream>

#include "art/report/thumbnail.hpp"
#include "art/report/web_picture.hpp"
#include "art/rules/lint.hpp"
#include "base/text.hpp"
#include "findings/html.hpp"

namespace hitlens::app {
namespace {

// Past these, one asset makes the page slow to open. A card says what it left out.
constexpr std::size_t card_frames = 2000;
constexpr std::size_t card_findings = 48;

std::string error_badge(std::optional<double> error) {
  if (!error) return R"(<span class="badge muted">no shapes</span>)";
  // A circle's tight box adds 27%, so up to a quarter is a deliberate fit, and over a half is worth a look.
  const char* tone = *error > 0.5 ? "bad" : *error > 0.25 ? "warn" : "good";
  return fmt::format(R"(<span class="badge {}">error {}%</span>)", tone, number_text(100 * *error, 0));
}

std::string group_label(const std::string& group, const GroupColors& colors) {
  return fmt::format(R"(<span class="group" style="--c:{}">{}</span>)", css_color(colors.of(group)),
                     html_text(group));
}

/// The frame and its shapes, which may reach outside it.
ShapeBounds frame_view(const Inspection& inspection, std::size_t index) {
  const Image& art = *inspection.asset->frames[index].image;
  ShapeBounds view{0, 0, 1.0 * art.w, 1.0 * art.h};
  for (const FrameHitbox& hitbox : inspection.hitboxes[index]) {
    const ShapeBounds b = shape_bounds(hitbox.shapes);
    view = {std::min(view.left, std::floor(b.left)), std::min(view.top, std::floor(b.top)),
            std::max(view.right, std::ceil(b.right)), std::max(view.bottom, std::ceil(b.bottom))};
  }
  return view;
}

/// One long, low picture, such as a sheet that was not cut. It would be a line in a card of the usual width.
bool is_strip(const Asset& asset) {
  const Image& art = *asset.frames[0].image;
  return asset.frames.size() == 1 && art.w > 200 && art.w >= 4 * art.h;
}

/// `zoom` is screen pixels to a frame pixel, and `side` the most pixels that the stored picture has each way.
void write_frame_figure(std::ostream& out, const Inspection& inspection, std::size_t index,
                        const GroupColors& colors, double zoom, int side) {
  const Frame& frame = inspection.asset->frames[index];
  const InspectedFrame& figures = inspection.frames[index];
  const std::vector<FrameHitbox>& hitboxes = inspection.hitboxes[index];
  const ShapeBounds view = frame_view(inspection, index);
  const double w = view.right - view.left;
  const double h = view.bottom - view.top;
  const Rect tight = figures.tight_box;
  out << fmt::format(
      R"(<figure><svg viewBox="{} {} {} {}" width="{}" height="{}"><image width="{}" height="{}" preserveAspectRatio="none"{} href="{}"/><rect x="{}" y="{}" width="{}" height="{}"/>)",
      view.left, view.top, w, h, std::ceil(w * zoom), std::ceil(h * zoom), frame.image->w, frame.image->h,
      std::max(frame.image->w, frame.image->h) > side ? R"( class="shrunk")" : "",
      png_address(shrunk_to_fit(*frame.image, side)), tight.x, tight.y, tight.w, tight.h);
  // Backwards by name, which puts "hit" over "hurt" over "push".
  for (std::size_t k = hitboxes.size(); k-- > 0;)
    out << svg_group(hitboxes[k], css_color(colors.of(hitboxes[k].group)), nullptr, &figures.errors[k]);
  out << "</svg><figcaption>";
  if (inspection.frames.size() > 1) {
    const bool named = frame.name != std::to_string(index);
    out << fmt::format("<b><i>{}</i> {}</b>", named ? std::to_string(index) : "Frame", html_text(frame.name));
  }
  out << fmt::format(R"(<span>{}, {} solid{}</span><span class="tight">Tight box {}</span>)",
                     size_text(frame.image->rect()), figures.solid_pixels,
                     frame.duration_ms ? fmt::format(", {} ms", *frame.duration_ms) : "", rect_text(tight));
  for (std::size_t k = 0; k < hitboxes.size(); ++k) {
    out << fmt::format("<span>{} misses {}, adds {}</span>", group_label(hitboxes[k].group, colors),
                       figures.errors[k].missed, figures.errors[k].added);
    // With more shapes than a line holds, their tooltips have the figures.
    if (const auto& each = figures.errors[k].added_by_shape; each.size() > 1 && each.size() <= 8)
      out << fmt::format(R"(<span class="each">its shapes add {}</span>)", fmt::join(each, ", "));
  }
  out << "</figcaption></figure>\n";
}

void write_frame_figures(std::ostream& out, const Inspection& inspection, const GroupColors& colors,
                         std::size_t assets) {
  const std::size_t shown = std::min(inspection.frames.size(), card_frames);
  // At worst a picture takes 4 bytes a pixel. Sharing out about 8 million pixels keeps a page of
  // photographs under 50 MB for as long as the lower bound allows; pixel art takes a small part of that.
  const int stretch = is_strip(*inspection.asset) ? 4 : 1;
  const int side =
      stretch * std::clamp(static_cast<int>(std::sqrt(8e6 / static_cast<double>(assets * shown))), 48, 256);
  const double room = shown > 1 ? 160 : 200 * stretch;  // In screen pixels.
  const auto zoom_for = [&](std::size_t frame) {
    const ShapeBounds view = frame_view(inspection, frame);
    const double fit = room / std::max(view.right - view.left, view.bottom - view.top);
    return fit < 1 ? fit : std::min(std::floor(fit), 12.0);
  };
  double common = 12;
  for (std::size_t i = 0; i < shown; ++i) common = std::min(common, zoom_for(i));
  out << R"(<div class="frames">)"
      << "\n";
  for (std::size_t i = 0; i < shown; ++i) {
    stop_if_cancelled();
    // Frames share one zoom so that they can be compared, unless an atlas's largest would dwarf the rest.
    write_frame_figure(out, inspection, i, colors, zoom_for(i) > 2 * common ? zoom_for(i) : common, side);
  }
  out << "</div>\n";
  if (shown < inspection.frames.size()) {
    write_left_out(
        out, fmt::format("Left out: {} of {} frames. The JSON and CSV of hitlens inspect list them all.",
                         inspection.frames.size() - shown, inspection.frames.size()));
  }
}

/// A cell for each step of the animation, lit where the group has shapes.
std::string phase_strip(const Inspection& inspection, const Animation& animation, const GroupPhases& phases) {
  constexpr std::size_t most_cells = 120;  // More would be thinner than the gaps between them.
  if (animation.frames.size() > most_cells) {
    return fmt::format(R"(<i style="flex:{}"></i><i class="on" style="flex:{}"></i><i style="flex:{}"></i>)",
                       phases.startup.frames, phases.active.frames, phases.recovery.frames);
  }
  std::string cells;
  for (const int frame : animation.frames) {
    const bool on = std::ranges::count(inspection.hitboxes[frame], phases.group, &FrameHitbox::group) > 0;
    cells += fmt::format(R"(<i{} title="Frame {}"></i>)", on ? R"( class="on")" : "", frame);
  }
  return cells;
}

void write_frame_data(std::ostream& out, const Inspection& inspection, const GroupColors& colors) {
  const Asset& asset = *inspection.asset;
  std::vector<Animation> whole;  // A sheet with no animations plays all its frames.
  if (asset.animations.empty() && asset.frames.size() > 1) {
    whole.push_back({"All frames", std::vector<int>(asset.frames.size())});
    std::iota(whole[0].frames.begin(), whole[0].frames.end(), 0);
  }
  std::string rows;
  std::size_t count = 0;
  for (const Animation& animation : asset.animations.empty() ? whole : asset.animations) {
    for (const GroupPhases& phases : phases_of(asset, inspection.hitboxes, animation.frames)) {
      if (++count > card_frames) continue;
      rows += fmt::format(
          R"(<tr><td>{}</td><td>{}</td><td>{}</td><td>{}</td><td>{}</td><td><div class="strip" style="--c:{}">{}</div></td></tr>)"
          "\n",
          html_text(animation.name), group_label(phases.group, colors), phase_text(phases.startup),
          phase_text(phases.active), phase_text(phases.recovery), css_color(colors.of(phases.group)),
          phase_strip(inspection, animation, phases));
    }
  }
  if (rows.empty()) return;
  out << R"(<div class="scroll"><table class="phases"><thead><tr>)";
  for (const char* head : {"Animation", "Group", "Startup", "Active", "Recovery", "Frames"})
    out << "<th><button>" << head << "</button></th>";
  out << "</tr></thead><tbody>\n" << rows << "</tbody></table></div>\n";
  if (count > card_frames)
    write_left_out(out, fmt::format("Left out: {} of {} rows. The JSON of hitlens inspect has them all.",
                                    count - card_frames, count));
}

void write_card_findings(std::ostream& out, const Asset& asset, std::vector<Finding> findings) {
  if (findings.empty()) return;
  std::stable_partition(findings.begin(), findings.end(),
                        [](const Finding& finding) { return finding.is_warning(); });
  out << "<details><summary>" << counted(std::ssize(findings), "lint finding") << "</summary><ul>\n";
  for (std::size_t i = 0; i < std::min(findings.size(), card_findings); ++i) {
    const Finding& finding = findings[i];
    out << fmt::format(
        R"(<li><span class="{}">{}</span> <b>{}</b> {}{}</li>)"
        "\n",
        tone_of(name_of(finding.severity)), name_of(finding.severity), finding.rule->name,
        asset.frames.size() > 1 ? html_text(asset.frames[finding.in_frames().frame].name) + ": " : "",
        html_text(full_message(finding)));
  }
  out << "</ul>";
  if (findings.size() > card_findings) {
    write_left_out(out, fmt::format("Left out: {} of {} findings. hitlens lint --notes lists them all.",
                                    findings.size() - card_findings, findings.size()));
  }
  out << "</details>\n";
}

/// A filter that shows the pixels at or over the threshold in one colour, so that masks take no bytes.
std::string mask_filter(int threshold) {
  return fmt::format(
      R"(<filter id="mask{}" color-interpolation-filters="sRGB"><feColorMatrix values="0 0 0 0 .4 0 0 0 0 .44 0 0 0 0 .51 0 0 0 255 {}"/></filter>)",
      threshold, 1 - threshold);
}

}  // namespace

std::optional<double> frame_error(const InspectedFrame& frame) {
  std::optional<double> least;
  for (const HitboxError& error : frame.errors) {
    const double share = static_cast<double>(error.missed + error.added) /
                         static_cast<double>(std::max<std::int64_t>(frame.solid_pixels, 1));
    least = std::min(least.value_or(share), share);
  }
  return least;
}

AssetCard asset_card(const Inspection& inspection, const GroupColors& colors, std::size_t assets) {
  AssetCard card;
  card.faulty = inspection.hitbox_fault.has_value();
  card.threshold = inspection.threshold;
  card.frames = inspection.frames.size();
  std::size_t vertices = 0;
  for (std::size_t i = 0; i < card.frames; ++i) {
    card.error = std::max(card.error, frame_error(inspection.frames[i]));
    for (const FrameHitbox& hitbox : inspection.hitboxes[i]) {
      vertices += vertex_count(hitbox.shapes);
      card.legend.emplace(hitbox.group, css_color(colors.of(hitbox.group)));
    }
  }
  const std::vector<Finding> findings = lint_asset(*inspection.asset, inspection.ref, inspection.threshold);
  card.warnings = static_cast<int>(std::ranges::count(findings, true, &Finding::is_warning));

  std::ostringstream out;
  out << fmt::format(
      R"html(<article class="asset{}" data-vertices="{}" data-findings="{}" data-bare="{:d}" style="--mask:url(#mask{})"><h3>{}</h3><p class="facts">{})html",
      card.frames > 1 || is_strip(*inspection.asset) ? " wide" : "", vertices, findings.size(), !card.error,
      card.threshold, html_text(inspection.path), error_badge(card.error));
  if (card.warnings > 0)
    out << fmt::format(R"( <span class="badge warn">{}</span>)", counted(card.warnings, "warning"));
  if (card.frames > 1) out << fmt::format(" <span>{} frames</span>", card.frames);
  if (vertices > 0) out << fmt::format(" <span>{} vertices</span>", vertices);
  if (card.threshold != 1) out << fmt::format(" <span>threshold {}</span>", card.threshold);
  out << "</p>\n";
  if (card.faulty) out << R"(<p class="bad">)" << html_text(inspection.hitbox_fault->text()) << "</p>\n";
  write_frame_data(out, inspection, colors);
  write_frame_figures(out, inspection, colors, assets);
  write_card_findings(out, *inspection.asset, findings);
  out << "</article>\n";
  card.html = std::move(out).str();
  return card;
}

AssetCard faulty_card(const std::string& path, const std::string& message) {
  AssetCard card;
  card.faulty = true;
  card.html = fmt::format(
      R"(<article class="asset"><h3>{}</h3><p class="facts"><span class="badge bad">cannot be read</span></p><p class="muted">{}</p></article>)"
      "\n",
      html_text(path), html_text(message));
  return card;
}

void write_asset_cards(std::ostream& out, std::vector<AssetCard> cards) {
  std::stable_sort(cards.begin(), cards.end(), [](const AssetCard& a, const AssetCard& b) {
    return std::tie(a.faulty, a.error, a.warnings) > std::tie(b.faulty, b.error, b.warnings);
  });
  Legend legend;
  std::set<int> thresholds;
  for (const AssetCard& card : cards) {
    legend.insert(card.legend.begin(), card.legend.end());
    thresholds.insert(card.threshold);
  }
  out << R"(<h2 id="assets">Assets</h2>)"
      << "\n"
      << R"(<p class="muted">A group <i>misses</i> the solid pixels outside its shapes, and <i>adds</i> the empty ones inside them. An asset's <i>error</i> is both as a share of the solid pixels, for the closest group of its worst frame. Point at a shape for its own figures.</p>)"
      << "\n"
      << R"(<div class="controls">)";
  write_legend(out, legend);
  out << R"(<label><input id="masks" type="checkbox">Masks and tight boxes</label><label>Order <select id="order">)"
      << R"(<option value="worst">Worst first<option value="name">Name<option value="vertices">Most vertices)"
      << R"(<option value="findings">Most lint findings<option value="bare">No shapes first</select></label></div>)"
      << "\n"
      << R"(<svg class="filters" aria-hidden="true">)";
  for (const int threshold : thresholds) out << mask_filter(threshold);
  out << "</svg>\n"
      << R"(<div id="sheet">)"
      << "\n";
  for (const AssetCard& card : cards) out << card.html;
  out << "</div>\n";
}

void write_assets_page(std::ostream& out, const std::string& title, int threshold,
                       std::vector<AssetCard> cards) {
  std::int64_t frames = 0;
  int with_hitboxes = 0;
  int faulty = 0;
  for (const AssetCard& card : cards) {
    frames += static_cast<std::int64_t>(card.frames);
    with_hitboxes += card.error ? 1 : 0;
    faulty += card.faulty ? 1 : 0;
  }
  write_page_start(
      out, "Hitbox report: " + title,
      fmt::format("{}, {} with hitboxes; {}.{} Alpha threshold {}.", counted(std::ssize(cards), "asset"),
                  with_hitboxes, counted(frames, "frame"),
                  faulty > 0 ? " " + counted(faulty, "file") + " could not be read." : "", threshold),
      {});
  write_asset_cards(out, std::move(cards));
  write_page_end(out);
}

}  // namespace hitlens::app
