// What `audit` and `shapes` do when they are given a level.
#pragma once

#include "art/hitboxes/export/export.hpp"
#include "cli/command.hpp"
#include "level/rules/level_audit.hpp"

namespace hitlens::app {

/// The flags of `audit` that are only for levels.
struct LevelAuditFlags {
  LevelOptions level;
  LayerChoice layers;
  std::string actor;
  std::string start;
  std::vector<std::string> closed;
  std::vector<std::string> enabled;

  void add_options(CLI::App& parser);
};

/// Each gives the exit status.
int run_level_audit(const std::string& file, const LevelAuditFlags& flags,
                    const std::vector<std::string>& disabled, const Output& output, const Console& console);
int run_level_shapes(const std::string& file, const ArtOptions& art, Output output, const ShapeExport& job,
                     double tolerance, const Console& console);

}  // namespace hitlens::app
