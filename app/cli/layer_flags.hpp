// --show-layers and --hide-layers.
#pragma once

#include <CLI/CLI.hpp>
#include <string>
#include <vector>

#include "art/asset.hpp"

namespace hitlens::app {

/// Adds a flag that takes names of layers, with commas between them.
void add_layer_list(CLI::App& parser, const char* flag, std::vector<std::string>& names, const char* help);
void add_layer_flags(CLI::App& parser, LayerChoice& choice);

/// Holds the names that a parsed command was given against the art that it is about to read, so that a wrong
/// name is one Error before anything is written. Not all the art of a folder has the same layers, so a name
/// is wrong only if no file has it. Gives a warning for the files that have none of the layers to show.
std::vector<Diagnostic> check_layer_flags(const CLI::App& parser);

}  // namespace hitlens::app
