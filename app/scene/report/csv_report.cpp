// One row a pair. A cell that does not apply is empty.
#include <fmt/core.h>

#include <ostream>

#include "base/text.hpp"
#include "io/csv.hpp"
#include "scene/engines/engine_pairs.hpp"
#include "scene/report/report.hpp"

namespace hitlens::app {
namespace {

std::string rect_cells(Rect r) {
  return r.empty() ? ",,,," : fmt::format(",{},{},{},{}", r.x, r.y, r.w, r.h);
}
std::string point_cells(std::optional<Point> p) { return p ? fmt::format(",{},{}", p->x, p->y) : ",,"; }
std::string rect_heads(const char* name) { return fmt::format(",{0}_x,{0}_y,{0}_w,{0}_h", name); }
std::string point_heads(const char* name) { return fmt::format(",{0}_x,{0}_y", name); }

}  // namespace

void write_csv_report(std::ostream& out, const EvaluatedScene& evaluated) {
  out << "a,b,verdict" << rect_heads("intersection") << rect_heads("local_a") << rect_heads("local_b")
      << ",overlap_pixels" << rect_heads("overlap_box") << point_heads("first_pixel")
      << point_heads("separation") << ",gap" << point_heads("first_hit") << point_heads("last_free")
      << ",tunnels,holds_to_alpha,false_hits,worst_false_hit,false_misses,worst_false_miss"
      << ",collider_a,collider_b,exact_hit,exact_distance" << (evaluated.judge ? ",engine_hit\n" : "\n");
  for (const Pair& pair : evaluated.evaluation.pairs) {
    const PairDetail detail = evaluated.detail(pair);
    const BoxOverlap boxes = detail.boxes.value_or(BoxOverlap{});
    out << text_cell(evaluated.name(pair.a)) << ',' << text_cell(evaluated.name(pair.b)) << ','
        << verdict_key(pair.verdict) << rect_cells(boxes.world) << rect_cells(boxes.local_a)
        << rect_cells(boxes.local_b) << ',' << std::to_string(pair.overlap_pixels)
        << rect_cells(detail.overlap_box) << point_cells(detail.first_pixel) << point_cells(detail.separation)
        << ',' << (detail.gap ? number_text(detail.gap->distance, 6) : "");
    if (const auto& sweep = detail.sweep) {
      out << point_cells(sweep->first_hit) << point_cells(sweep->last_free)
          << (sweep->tunnels ? ",true" : ",false");
    } else {
      out << ",,,,,";
    }
    out << ',' << (detail.holds_to_alpha ? std::to_string(*detail.holds_to_alpha) : "");
    const auto& fair = evaluated.fairness(pair);
    out << (fair ? fmt::format(",{},{},{},{}", fair->false_hits, number_text(fair->worst_false_hit, 6),
                               fair->false_misses, number_text(fair->worst_false_miss, 6))
                 : ",,,,");
    out << ',' << text_cell(std::string(evaluated.evaluation.body_a(pair).collider())) << ','
        << text_cell(std::string(evaluated.evaluation.body_b(pair).collider()));
    const auto& exact = detail.exact;
    out << ','
        << (!exact       ? ""
            : exact->hit ? "true"
                         : "false")
        << ',' << (exact && exact->distance ? number_text(*exact->distance, 6) : "");
    if (evaluated.judge) out << (engine_hit(evaluated, pair) ? ",true" : ",false");
    out << "\n";
  }
}

}  // namespace hitlens::app
