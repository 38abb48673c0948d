// The fuzz targets for engines' own files and levels, which are read from disk, with the images beside them.
#pragma once

#include <string>

namespace hitlens::app {

/// Gives false when `target` is not one of these.
bool fuzz_engine_file(const std::string& target, const std::string& bytes);

}  // namespace hitlens::app
