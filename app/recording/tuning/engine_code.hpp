// How each engine is given a shape.
#pragma once

#include "recording/tuning/play.hpp"

namespace hitlens::app {

struct EngineCode {
  const char* name;     ///< As a header's `engine`.
  const char* comment;  ///< What starts one.
  const char* where;
  /// From a pose's frame pixels to the units in which the engine takes a shape.
  ShapeTransform (*to_engine)(const Pose& pose);
  /// Whole lines, for shapes in those units. Nothing when the engine has no such shape.
  std::optional<std::string> (*code)(const Shapes& shapes);
  const char* shared_code = "";
  bool turns_shapes = true;  ///< Whether its shapes can turn with the art.
};

/// Plain numbers for an engine that is not known.
const EngineCode& engine_code_for(const std::string& engine);
/// For shapes that the engine does not have.
std::string plain_numbers(const Shapes& shapes);

}  // namespace hitlens::app
