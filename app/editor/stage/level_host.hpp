// A level on the stage, and its audit as the window keeps it up to date.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "editor/workspace.hpp"
#include "level/rules/level_audit.hpp"

namespace hitlens::app {

/// What the user chose about the audit of a level. A level's own tab moves the size and the sides into the
/// project file.
struct LevelChoices {
  std::optional<SpriteId> level;  ///< Of several; else the first.
  /// The actor is a box, else this sprite, else the project's, else the first sprite, else the start's box.
  std::optional<Point> actor_size;
  std::optional<SpriteId> actor;
  /// The start is where the actor's sprite stands, else this, else a guess. With no guess, it is the sprite.
  bool starts_at_sprite = false;
  std::string start;
  std::optional<std::set<Side>> closed;  ///< The project's when absent.
  friend bool operator==(const LevelChoices&, const LevelChoices&) = default;
};

/// A body that stands in for the actor, so that it can be dragged through the level.
struct LevelProbe {
  SpriteId id{};
  bool is_art = false;     ///< Then it is the actor. Otherwise it only has the actor's shape.
  bool was_moved = false;  ///< Until then its place is no start.
};

/// An audit, with the places that the pane lists and the canvas marks.
struct ListedAudit {
  LevelAudit audit;
  FoldedPtr folded;
  std::uint64_t key = 0;
};

/// The level that a workspace's panes are about.
struct AuditedLevel {
  Body body;  ///< It may have an error, such as a solid layer that is gone.
  std::shared_ptr<const Level> level;
  std::optional<SpriteId> actor;  ///< The sprite whose pixels are the actor, if one is.
  std::optional<SpriteId> mover;  ///< The sprite whose place can be the start.
  bool starts_at_sprite = false;
  std::set<Side> closed;
  std::string start;      ///< As LevelAuditOptions::start.
  AnalysisStatus status;  ///< Of the newest audit.
  /// The last that was finished, so that the list stays while a change is being worked out. May be null.
  std::shared_ptr<const ListedAudit> listed;

  /// The one that the roles give, or null.
  [[nodiscard]] const LevelSpot* own_start() const {
    return body.raster->roles ? body.raster->roles->first_start() : nullptr;
  }
};

/// The part of a workspace that audits the level on its stage. The level workspace has it, and so has a
/// scene, since a sprite may be a level.
class LevelHost {
 public:
  /// `layers_pane` comes to the front for a level in which nothing is solid.
  LevelHost(Workspace& workspace, Pane layers_pane) : host(workspace), layers_pane_(layers_pane) {}
  virtual ~LevelHost() = default;

  Workspace& host;
  LevelChoices choices;

  /// As of the last refresh. Nothing when no level is on the stage, or while it loads.
  [[nodiscard]] const std::optional<AuditedLevel>& level() const { return level_; }

  // These need level().

  /// Changes how the level is read, as one undo step, once the art for that is loaded.
  void change_level(const char* label, const std::function<void(Appearance&)>& change);
  void show_level_layer(std::size_t layer, bool shown);
  /// The other layers stay as they are, also when they were guessed.
  void set_layer_solidity(std::size_t layer, const LayerSolidity& solidity);
  /// Zooms to one spot of a finding, and points it out.
  void show_spot(const Finding& finding, std::size_t spot);
  [[nodiscard]] bool is_shown_spot(const Finding& finding, std::size_t spot) const {
    return finding.evidence == shown_evidence_ && spot == shown_spot_;
  }
  /// Leaves the actor to the project, or else to the start's box.
  virtual void forget_actor();
  /// Whether a box and the closed sides go into the project file.
  [[nodiscard]] virtual bool saves_to_project() const { return false; }
  void ask_to_export_outlines();
  /// The choices as the command's flags would give them, so without what the project says.
  [[nodiscard]] LevelAuditOptions level_flags() const;

 protected:
  /// Call after each refresh. During a drag no new audit is started.
  void audit_shown_level(const std::optional<LevelProbe>& probe);
  /// The switches for the level's overlays, in the View menu.
  void add_level_view_actions(Actions& all);
  void add_outlines_action(Actions& all);
  virtual void apply_to_level(SpriteId level, const char* label,
                              const std::function<void(Appearance&)>& change) = 0;

 private:
  [[nodiscard]] Answer<ListedAudit> ask_for_audit(AuditedLevel& now) const;

  [[nodiscard]] std::optional<Mask> flag_actor(const AuditedLevel& audited) const;

  Pane layers_pane_;
  std::optional<AuditedLevel> level_;
  std::shared_ptr<const Evidence> shown_evidence_;  ///< Copies of a finding share it.
  std::size_t shown_spot_ = 0;
};

}  // namespace hitlens::app
