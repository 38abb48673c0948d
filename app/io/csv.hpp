// What the CSV writers share.
#pragma once

#include <string>

namespace hitlens::app {

/// A user's text as one cell. A leading apostrophe keeps a spreadsheet from running it as a formula.
std::string text_cell(std::string text);

}  // namespace hitlens::app
