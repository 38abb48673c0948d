// libGDX's and Spine's text atlas. A line without a colon names a page (at the start, or after a blank line)
// or a region, and the "key: values" lines under it describe that.
#include <algorithm>
#include <cmath>
#include <map>

#include "art/formats/atlas/atlas.hpp"
#include "art/formats/atlas/entries.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace hitlens::app {
namespace {

/// Goes through the lines once, gathering the settings of one region at a time.
class LibgdxReader {
 public:
  explicit LibgdxReader(ParseContext& context) : context_(context) {}

  AtlasPlan read(std::string_view text) {
    bool page_next = true;
    for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
      end = std::min(text.find('\n', start), text.size());
      const std::string_view line = trimmed(text.substr(start, end - start));
      ++line_number_;
      const std::size_t colon = line.find(':');
      if (line.starts_with("# ") || line.starts_with("//")) continue;
      if (colon != std::string_view::npos) {
        if (entry_ && !entry_->region.fault) {
          entry_->region.fault = fault_of([&] {
            read_field(lower_case(trimmed(line.substr(0, colon))), trimmed(line.substr(colon + 1)));
          });
        }
        continue;
      }
      finish_region();
      if (!line.empty() && page_next) plan_.pages.emplace_back(line);
      if (!line.empty() && !page_next)
        entry_ =
            Entry{.region{.frame{std::string(line)}, .page = plan_.pages.size() - 1}, .line = line_number_};
      page_next = line.empty();
    }
    finish_region();
    for (const auto& [name, frames] : indexed_) {
      Animation& animation = plan_.animations.emplace_back(Animation{name});
      for (const auto& [index, frame] : frames) animation.frames.push_back(frame);
    }
    return std::move(plan_);
  }

 private:
  /// The region that is being read.
  struct Entry {
    Region region;
    int line = 0;
    int index = -1;
    bool has_place = false;
    bool has_size = false;
  };

  [[noreturn]] void fail(const std::string& cause) const {
    throw Error({at_line(context_.file, line_number_), cause});
  }

  [[nodiscard]] std::vector<int> numbers(const std::string& key, std::string_view text,
                                         std::size_t count) const {
    std::vector<int> values;
    // Four numbers need far less, and a line of a million commas is not split.
    const auto parts = split(text.substr(0, 200), ',');
    for (const std::string_view part : parts) {
      const auto value = parse_number(part);
      if (value && std::abs(*value) <= limits::coordinate)
        values.push_back(static_cast<int>(*value));  // Spine drops a fraction.
    }
    if (values.size() != count || parts.size() != count) {
      fail(key + " must be " + counted(static_cast<int>(count), "whole number") +
           " within the limit of 2^24, not " + in_quotes(text));
    }
    return values;
  }

  void read_field(const std::string& key, std::string_view value) {
    Region& r = entry_->region;
    // The new syntax's bounds are the old one's xy and size; its offsets are offset and orig.
    const bool four = key == "bounds" || key == "offsets";
    if (four || key == "xy" || key == "size" || key == "offset" || key == "orig") {
      if (entry_->has_place && (key == "bounds" || key == "xy")) {
        context_.warn(place_of(r), "it is placed again on line " + std::to_string(line_number_) +
                                       ", which counts; a name with a colon in it is taken for a setting");
      }
      const std::vector<int> v = numbers(key, value, four ? 4 : 2);
      const Point last{v[v.size() - 2], v.back()};
      if (key == "bounds" || key == "xy") r.crop = {v[0], v[1], r.crop.w, r.crop.h};
      if (key == "bounds" || key == "size") r.crop = {r.crop.x, r.crop.y, last.x, last.y};
      if (key == "offsets" || key == "offset") r.offset = {v[0], v[1]};
      if (key == "offsets" || key == "orig") r.size = last;
      entry_->has_place = entry_->has_place || key == "bounds" || key == "xy";
      entry_->has_size = entry_->has_size || key == "bounds" || key == "size";
    } else if (key == "index") {
      entry_->index = numbers(key, value, 1)[0];
    } else if (key == "rotate") {
      const std::string turn = lower_case(value);
      if (turn == "true" || turn == "90" || turn == "270") {
        r.stored = turn == "270" ? Stored::clockwise : Stored::counter_clockwise;
      } else if (turn == "180") {
        r.stored = Stored::upside_down;
      } else if (turn != "false" && turn != "0") {
        fail("rotate must be true, false, 0, 90, 180 or 270, not " + in_quotes(value));
      }
    } else {
      context_.warn_if_misspelt(
          "line " + std::to_string(line_number_), key,
          {"bounds", "offsets", "xy", "size", "offset", "orig", "index", "rotate", "split", "pad", "origin"});
    }
  }

  void finish_region() {
    if (!entry_) return;
    Region& r = entry_->region;
    if (!r.fault && (!entry_->has_place || !entry_->has_size))
      r.fault =
          Diagnostic{at_line(context_.file, entry_->line), "it has no bounds, so it is truncated or damaged"};
    if (r.size == Point{}) r.size = {r.crop.w, r.crop.h};
    r.offset.y = r.size.y - r.crop.h - r.offset.y;  // libGDX counts from the bottom.
    if (entry_->index >= 0) {                       // The packer took "_3" off the file's name.
      indexed_[r.frame.name].emplace(entry_->index, static_cast<int>(plan_.regions.size()));
      r.frame.name += "_" + std::to_string(entry_->index);
    }
    plan_.regions.push_back(std::move(r));
    check_image_size(context_.file, 1, 1, std::ssize(plan_.regions));
    entry_.reset();
  }

  ParseContext& context_;
  AtlasPlan plan_;
  std::optional<Entry> entry_;
  std::map<std::string, std::multimap<int, int>> indexed_;
  int line_number_ = 0;
};

}  // namespace

AtlasPlan read_libgdx_atlas(const std::string& text, ParseContext& context) {
  return is_list_atlas(text) ? read_list_atlas(text, context) : LibgdxReader(context).read(text);
}

}  // namespace hitlens::app
