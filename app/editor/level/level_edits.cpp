// Changing what a level shows, and what is solid in it.
#include "art/art_layers.hpp"
#include "editor/level/level_commands.hpp"

namespace hitlens::app {

void change_level(Editor& editor, SpriteId id, const char* label,
                  const std::function<void(Appearance&)>& change) {
  Appearance changed = editor.session.sprite(id).appearance;
  change(changed);
  editor.session.assets().shown_by(changed);
  editor.jobs.edit_when_ready([&session = editor.session, id, label, change] {
    if (!session.evaluation().has(id)) return;
    change(session.document.edit_sprite(id).appearance);
    session.commit(label);
  });
}

void show_level_layer(Editor& editor, std::size_t layer, bool shown) {
  const Body& body = editor.level().value().body;
  std::vector<ArtLayer> layers = body.raster->source.level_file->layers;
  if (layer >= layers.size()) return;
  layers[layer].shown = shown;
  change_level(editor, body.id, shown ? "Show Layer" : "Hide Layer",
               [choice = choice_that_shows(layers)](Appearance& level) { level.asset.layers = choice; });
}

void set_layer_solidity(Editor& editor, std::size_t layer, const LayerSolidity& solidity) {
  const AuditedLevel& audited = editor.level().value();
  if (!audited.body.raster->solids || layer >= audited.level->layers.size()) return;
  std::vector<LayerSolidity> layers = audited.body.raster->solids->layers;
  layers[layer] = solidity;
  const std::vector<std::string> list = solid_list(*audited.level, layers);
  if (list.empty()) {
    editor.prompts.status = "Something must be solid; choose another layer first";
    return;
  }
  change_level(editor, audited.body.id, "Choose What Is Solid",
               [list](Appearance& level) { level.solid = list; });
}

}  // namespace hitlens::app
