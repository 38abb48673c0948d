// Reading an atlas entry by entry, so that a bad one does not refuse the rest.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "art/formats/atlas/atlas.hpp"

namespace hitlens::app {

/// How a message names a frame.
std::string place_of(const Region& region);

/// The Error that `read` throws, if any. Anything else, such as a lack of memory, is no fault of one entry.
std::optional<Diagnostic> fault_of(const std::function<void()>& read);
/// Turns the Error that `read` throws into a warning.
void skip_if_bad(ParseContext& context, const std::string& place, const std::function<void()>& read);
/// Adds a region on the last page for `read` to fill. An Error becomes the region's fault.
void add_region(AtlasPlan& plan, std::string name, const ParseContext& context,
                const std::function<void(Region&)>& read);

/// The numbers of "1 2" or "{{1, 2}, {3, 4}}". Throws an Error about `what` for anything else.
std::vector<double> numbers_in_text(std::string_view text, std::string_view what);
/// The same, when there must be `count` of them.
std::vector<double> numbers_in_text(std::string_view text, std::string_view what, std::size_t count);

/// A pivot that is given as fractions of the frame's size, in pixels.
Vec2 pivot_in_pixels(Vec2 fractions, Point size);

}  // namespace hitlens::app
