// The plate at the foot of the canvas that says what is drawn.

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "ui/canvas/painter.hpp"
#include "ui/widgets.hpp"

namespace hitlens::app {
namespace {

void draw_legend_swatch(ImDrawList& list, Area box, Painter::Swatch swatch, Color color, float unit) {
  using Swatch = Painter::Swatch;
  const ImU32 ink = packed(color.with_alpha(255));
  const ImVec2 middle{std::round(box.middle().x), std::round(box.middle().y)};
  const auto dashes = [&](int count) {
    const float length = box.size().x / static_cast<float>(2 * count - 1);
    for (int i = 0; i < count; ++i) {
      const float x = box.min.x + static_cast<float>(2 * i) * length;
      list.AddRectFilled({x, middle.y - unit}, {x + length, middle.y + unit}, ink);
    }
  };
  switch (swatch) {
    case Swatch::line: return dashes(1);
    case Swatch::dashed: return dashes(2);
    case Swatch::dotted: return dashes(4);
    case Swatch::dot: return list.AddCircleFilled(middle, 2.5F * unit, ink);
    case Swatch::fill: return list.AddRectFilled(box.min, box.max, ink);
    case Swatch::chequer:
      list.AddRectFilled(box.min, box.max, packed(palette::overlap({0, 0})));
      list.AddRectFilled(box.min, middle, packed(palette::overlap({1, 0})));
      return list.AddRectFilled(middle, box.max, packed(palette::overlap({1, 0})));
    case Swatch::hatch:
      list.AddLine({box.min.x, middle.y}, {middle.x, box.min.y}, ink, unit);
      list.AddLine({box.min.x, box.max.y - unit}, {box.max.x - unit, box.min.y}, ink, unit);
      list.AddLine({middle.x, box.max.y - unit}, {box.max.x - unit, middle.y}, ink, unit);
      [[fallthrough]];
    case Swatch::light:
      list.AddRectFilled(box.min, box.max, packed(color.with_alpha(50)));
      return list.AddRect(box.min, box.max, ink, 0, 0, unit);
  }
}

}  // namespace

void Painter::legend(const std::string& meaning, Color color, Swatch swatch) {
  constexpr std::size_t most = 64;  // More than the plate has room for; it keeps this search short.
  const Color opaque = color.with_alpha(255);
  const auto same = [&](const Meaning& known) { return known.color == opaque && known.text == meaning; };
  if (meanings_.size() < most && std::ranges::none_of(meanings_, same))
    meanings_.push_back({meaning, opaque, swatch});
}

void Painter::note(const std::string& sentence) { notes_ += (notes_.empty() ? "" : "\n") + sentence; }

void Painter::draw_legend(bool with_meanings) {
  marks_places_ = true;
  std::erase_if(ui_.places, [](const auto& place) {
    return place.first.starts_with("legend: ") || place.first.starts_with("label: ");
  });
  if (!with_meanings) meanings_.clear();
  const float pad = ui_.px(6);
  const float row = ImGui::GetTextLineHeight() + ui_.px(2);
  const float indent = ui_.px(19);  // A swatch, and the gap after it.
  const float room = area_.size().x - 4 * pad;
  if ((meanings_.empty() && notes_.empty()) || room < 4 * indent) return;

  // The notes come first. The meanings then flow in rows, over at most a third of the canvas.
  ImVec2 size = notes_.empty() ? ImVec2{} : ImGui::CalcTextSize(notes_.c_str(), nullptr, false, room);
  std::vector<std::pair<std::string, Area>> cells;
  ImVec2 at{0, size.y};
  for (const Meaning& meaning : meanings_) {
    std::string words = shortened(printable(meaning.text), std::min(room - indent, ui_.px(300)));
    const float width = indent + ImGui::CalcTextSize(words.c_str()).x;
    if (at.x > 0 && at.x + width > room) at = {0, at.y + row};
    if (!cells.empty() && at.y + row > std::max(area_.size().y / 3, size.y)) break;
    cells.emplace_back(std::move(words), Area{at, {at.x + width, at.y + row}});
    size = {std::max(size.x, at.x + width), at.y + row};
    at.x += width + 2 * pad;
  }

  const ImVec2 corner{area_.min.x + 2 * pad, std::round(area_.max.y - pad - size.y)};
  const Area plate{{corner.x - pad, corner.y - pad / 2}, {corner.x + size.x + pad, area_.max.y - pad / 2}};
  taken_.push_back(plate);
  list_->AddRectFilled(plate.min, plate.max, packed(theme::backdrop.with_alpha(225)), ui_.px(4));
  list_->AddText(ImGui::GetFont(), ImGui::GetFontSize(), corner, packed(theme::text), notes_.c_str(), nullptr,
                 room);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const auto& [words, cell] = cells[i];
    const ImVec2 start{std::round(corner.x + cell.min.x), std::round(corner.y + cell.min.y)};
    const float top = start.y + std::round((row - ui_.px(10)) / 2);
    draw_legend_swatch(*list_, {{start.x, top}, {start.x + ui_.px(14), top + ui_.px(10)}},
                       meanings_[i].swatch, meanings_[i].color, ui_.px(1));
    list_->AddText({start.x + indent, start.y + ui_.px(1)}, packed(theme::text.with_alpha(205)),
                   words.c_str());
    ui_.places["legend: " + meanings_[i].text] = {start, {start.x + cell.size().x, start.y + row}};
  }
}

}  // namespace hitlens::app
