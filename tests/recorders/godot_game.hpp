// Small Godot games with the recorder's add-on, for both Godot 3 and Godot 4.
#pragma once

#include <string>
#include <vector>

#include "common/godot.hpp"
#include "recorders/scripted_game.hpp"
#include "recording/reading.hpp"

namespace hitlens::app {

/// Makes a project in `scratch` with the add-on's files and godot/kit.gd, whose one node has that script. Its
/// window has 160 x 120 pixels, and draws textures unfiltered.
void write_godot_project(Scratch& scratch, int version, const std::string& script);
/// The same with the add-on switched on.
void write_godot_game(Scratch& scratch, int version, const std::string& script);

/// The parameter is Godot's version.
class GodotGame : public ScriptedGame, public testing::WithParamInterface<int> {
 protected:
  void SetUp() override { SKIP_WITHOUT_GODOT(GetParam()); }

  /// `script` goes on from `extends "res://kit.gd"`.
  Command game(const std::string& script, GodotView display = GodotView::headless);
  /// Records that game. The test fails if a script has an error.
  CliResult play(const std::string& script, GodotView display = GodotView::headless);

  /// The audit's findings as "rule layer layer", sorted.
  std::vector<std::string> findings();
  /// Each different claim as "hit by TEST: layer, layer" or "miss by...", sorted. The layers are sorted too.
  std::vector<std::string> claims();
};

/// For what only Godot 4 has.
class Godot4Game : public GodotGame {};

}  // namespace hitlens::app
