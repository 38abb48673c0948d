// What must hold for every fitted polygon, checked without the code that made it.
#pragma once

#include <geos_c.h>

#include "art/hitboxes/polygons.hpp"
#include "common/fixtures.hpp"

namespace hitlens::app {

inline std::vector<Ring> all_rings(const Shapes& polygons) {
  std::vector<Ring> rings;
  for (const Shape& polygon : polygons) {
    rings.push_back(polygon.points);
    rings.insert(rings.end(), polygon.holes.begin(), polygon.holes.end());
  }
  return rings;
}

inline bool is_valid_geometry(const Shapes& polygons) {
  Json coordinates = Json::array();
  for (const Shape& polygon : polygons) {
    Json& rings = coordinates.emplace_back(Json::array());
    for (Ring ring : all_rings({polygon})) {
      ring.push_back(ring[0]);
      Json& points = rings.emplace_back(Json::array());
      for (const Vec2 p : ring) points.push_back({p.x, p.y});
    }
  }
  initGEOS(nullptr, nullptr);
  GEOSGeoJSONReader* reader = GEOSGeoJSONReader_create();
  GEOSGeometry* geometry = GEOSGeoJSONReader_readGeometry(
      reader, Json{{"type", "MultiPolygon"}, {"coordinates", coordinates}}.dump().c_str());
  const bool valid = geometry != nullptr && GEOSisValid(geometry) == 1;
  GEOSGeom_destroy(geometry);
  GEOSGeoJSONReader_destroy(reader);
  finishGEOS();
  return valid;
}

inline void expect_guarantees(const Mask& mask, double tolerance) {
  const Shapes exact = trace(mask);
  const Shapes fitted = simplified(exact, tolerance);
  const std::vector<Ring> exact_rings = all_rings(exact);
  const std::vector<Ring> rings = all_rings(fitted);
  ASSERT_EQ(rings.size(), exact_rings.size());
  ASSERT_TRUE(fitted.empty() || is_valid_geometry(fitted));
  double area = 0;
  for (std::size_t r = 0; r < rings.size(); ++r) {
    area += signed_area(rings[r]);
    for (const Vec2 corner : tolerance > 0 ? exact_rings[r] : Ring{}) {
      double nearest = 1e9;
      for (std::size_t i = 0; i < rings[r].size(); ++i)
        nearest =
            std::min(nearest, distance_to_segment(corner, rings[r][i], rings[r][(i + 1) % rings[r].size()]));
      ASSERT_LE(nearest, tolerance + 1e-9);
    }
  }
  if (tolerance == 0) {
    const Misfit misfit = misfit_of(fitted, mask);
    ASSERT_EQ(misfit.missed.mask.count() + misfit.added.mask.count(), 0);
    ASSERT_EQ(area, static_cast<double>(mask.count()));
  }
  Shapes pieces;
  for (const Shape& polygon : fitted) {
    for (const Ring& piece : convex_pieces(polygon)) {
      ASSERT_LE(piece.size(), 8U);
      for (std::size_t i = 0; i < piece.size(); ++i)
        ASSERT_GT(cross(piece[(i + 1) % piece.size()] - piece[i], piece[(i + 2) % piece.size()] - piece[i]),
                  0);
      area -= signed_area(piece);
      pieces.push_back({.points = piece});
    }
  }
  ASSERT_NEAR(area, 0, 1e-5);
  const Placement off_the_grid(mask.width(), mask.height(),
                               {.pivot{0.013717, 0.129133}});  // No sample lies on an edge.
  ASSERT_EQ(rasterize(pieces, off_the_grid).mask, rasterize(fitted, off_the_grid).mask);
}

}  // namespace hitlens::app
