// Choosing among the layers that art is drawn in, whatever its format.
//
// A name in a LayerChoice is a layer's, a group's, or a path such as "body/arm", in any letter case. It means
// every layer or group whose path ends that way; after a leading "/", the one whose whole path it is.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "art/asset.hpp"

namespace hitlens::app {

/// A layer or a group as a file lists it. Each group comes just before its members.
struct LayerNode {
  std::string name;
  int level = 0;  ///< How many groups it is inside.
  bool is_group = false;
  bool visible = true;  ///< Its own switch, even inside a hidden group.
};

/// One entry for each node that is not a group, in their order. Members of one group that share a name are
/// numbered, as "arm #1" and "arm #2", and "arm" means both.
/// A name that fits nothing is passed over, and so is a `show` in which none fits. Where that is a mistake,
/// check_layer_choice() says so.
std::vector<ArtLayer> choose_layers(const std::vector<LayerNode>& nodes, const LayerChoice& choice,
                                    const fs::path& file);

/// Whether the name means one of the layers, or a group that holds one.
bool names_a_layer(const std::string& name, const std::vector<ArtLayer>& layers);
/// `; did you mean "x"?`, among the layers, their groups and their paths.
std::string suggest_layer(const std::string& name, const std::vector<ArtLayer>& layers);
/// Throws an Error for the first name that fits nothing.
void check_layer_choice(const LayerChoice& choice, const std::vector<ArtLayer>& layers, const fs::path& file);

/// A choice that gives exactly the layers that are marked `shown`. It only hides where that is enough, so
/// that a layer which the artist adds later is seen.
LayerChoice choice_that_shows(const std::vector<ArtLayer>& layers);

/// To follow the file's name where one file may be listed twice: " (only hit)", " (without glow)", or "".
std::string layer_choice_note(const LayerChoice& choice);

/// A file's layers, without the work of drawing its frames. None for a format that has none. Throws Error.
std::vector<ArtLayer> read_art_layers(const fs::path& file);

}  // namespace hitlens::app
