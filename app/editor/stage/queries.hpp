// What the status bar and the list of sprites ask about all the bodies at once.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "collision/evaluate.hpp"

namespace hitlens::app {

/// The status bar's text: the pixel, and its place and alpha in each sprite there, topmost first.
std::string describe_pixel(const Evaluation& evaluation, Point pixel);

/// The places of the sprites that have every word of the query in their name, their layer or their asset's
/// file name, in any letter case. The topmost comes first.
std::vector<int> search_sprites(const Evaluation& evaluation, std::string_view query);

/// Call when art was reloaded. If some that is still shown cannot be read any more, it puts a notice into
/// `status`. It takes its own notice out once the art is back.
void notice_lost_art(const Evaluation& evaluation, std::string& status);

}  // namespace hitlens::app
