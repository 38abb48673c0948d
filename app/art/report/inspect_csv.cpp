// `hitlens inspect` as CSV. A cell that does not apply is empty.
#include <fmt/core.h>

#include "art/report/inspect.hpp"
#include "base/text.hpp"
#include "io/csv.hpp"

namespace hitlens::app {
namespace {

std::string fractional_cells(std::optional<Vec2> p) {
  return p ? number_text(p->x, 6) + "," + number_text(p->y, 6) : ",";
}

}  // namespace

std::string inspection_csv_head() {
  return "path,frame,name,w,h,solid_pixels,tight_box_x,tight_box_y,tight_box_w,tight_box_h,centroid_x,"
         "centroid_y,pivot_x,pivot_y,duration_ms,group,left,top,right,bottom,missed_pixels,added_pixels\n";
}

std::string inspection_csv(const Inspection& inspection) {
  std::string rows;
  for (std::size_t i = 0; i < inspection.frames.size(); ++i) {
    const Frame& frame = inspection.asset->frames[i];
    const InspectedFrame& figures = inspection.frames[i];
    const Rect tight = figures.tight_box;
    const std::string start =
        fmt::format("{},{},{},{},{},{},{},{},{},{}", text_cell(inspection.path), i, text_cell(frame.name),
                    frame.image->w, frame.image->h, figures.solid_pixels,
                    tight.empty() ? ",,," : fmt::format("{},{},{},{}", tight.x, tight.y, tight.w, tight.h),
                    fractional_cells(figures.centroid), fractional_cells(frame.pivot),
                    frame.duration_ms ? std::to_string(*frame.duration_ms) : "");
    if (figures.errors.empty()) rows += start + ",,,,,,,\n";
    for (std::size_t k = 0; k < figures.errors.size(); ++k) {
      const FrameHitbox& hitbox = inspection.hitboxes[i][k];
      const ShapeBounds bounds = shape_bounds(hitbox.shapes);
      rows += fmt::format("{},{},{},{},{},{}\n", start, text_cell(hitbox.group),
                          fractional_cells(Vec2{bounds.left, bounds.top}),
                          fractional_cells(Vec2{bounds.right, bounds.bottom}), figures.errors[k].missed,
                          figures.errors[k].added);
    }
  }
  return rows;
}

}  // namespace hitlens::app
