// The polygon work that GEOS does. Its answers are checked, because version 3.11 can move a hole out of its
// polygon when simplifying, and can fail to triangulate rings that touch.
#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#include <memory>
#include <mutex>
#include <span>
#include <string>

#include "art/hitboxes/polygons.hpp"

namespace hitlens::app {
namespace {

/// A context may be used by one thread at a time, so each thread has its own.
GEOSContextHandle_t geos() {
  thread_local GEOSContextHandle_t own = nullptr;
  if (own == nullptr) {
    own = GEOS_init_r();
    // The list owns them, because MinGW frees a thread's variables before it runs their destructors. It is
    // made after the first context, so that it is destroyed before GEOS's own statics.
    static std::vector<std::unique_ptr<GEOSContextHandle_HS, decltype(&GEOS_finish_r)>> all;
    static std::mutex adding;
    const std::scoped_lock lock(adding);
    all.emplace_back(own, GEOS_finish_r);
  }
  return own;
}

struct DestroyGeometry {
  void operator()(GEOSGeometry* geometry) const { GEOSGeom_destroy_r(geos(), geometry); }
};
using Geometry = std::unique_ptr<GEOSGeometry, DestroyGeometry>;

/// GEOS repeats the first point at the end. The polygon that is made from the ring will own it.
GEOSGeometry* to_geos(const Ring& ring) {
  GEOSCoordSequence* points = GEOSCoordSeq_create_r(geos(), static_cast<unsigned>(ring.size() + 1), 2);
  for (unsigned i = 0; i <= ring.size(); ++i)
    GEOSCoordSeq_setXY_r(geos(), points, i, ring[i % ring.size()].x, ring[i % ring.size()].y);
  return GEOSGeom_createLinearRing_r(geos(), points);
}

Geometry to_geos(const Shapes& polygons) {
  std::vector<GEOSGeometry*> parts;
  for (const Shape& polygon : polygons) {
    std::vector<GEOSGeometry*> holes(polygon.holes.size());
    std::ranges::transform(polygon.holes, holes.begin(), [](const Ring& hole) { return to_geos(hole); });
    parts.push_back(GEOSGeom_createPolygon_r(geos(), to_geos(polygon.outline()), holes.data(),
                                             static_cast<unsigned>(holes.size())));
  }
  return Geometry(GEOSGeom_createCollection_r(geos(), GEOS_MULTIPOLYGON, parts.data(),
                                              static_cast<unsigned>(parts.size())));
}

Ring ring_from(const GEOSGeometry* geometry, bool clockwise) {
  const GEOSCoordSequence* points = GEOSGeom_getCoordSeq_r(geos(), geometry);
  unsigned size = 0;
  GEOSCoordSeq_getSize_r(geos(), points, &size);
  Ring ring(size > 0 ? size - 1 : 0);
  for (unsigned i = 0; i < ring.size(); ++i) GEOSCoordSeq_getXY_r(geos(), points, i, &ring[i].x, &ring[i].y);
  if ((signed_area(ring) > 0) != clockwise) std::ranges::reverse(ring);
  return ring;
}

Shapes polygons_from(const Geometry& geometry) {
  Shapes polygons;
  for (int i = 0; geometry && i < GEOSGetNumGeometries_r(geos(), geometry.get()); ++i) {
    const GEOSGeometry* part = GEOSGetGeometryN_r(geos(), geometry.get(), i);
    if (GEOSGeomTypeId_r(geos(), part) == GEOS_MULTIPOLYGON)
      std::ranges::move(polygons_from(Geometry(GEOSGeom_clone_r(geos(), part))),
                        std::back_inserter(polygons));
    if (GEOSGeomTypeId_r(geos(), part) != GEOS_POLYGON || GEOSisEmpty_r(geos(), part) != 0) continue;
    Shape& polygon =
        polygons.emplace_back(Shape{.points = ring_from(GEOSGetExteriorRing_r(geos(), part), true)});
    for (int k = 0; k < GEOSGetNumInteriorRings_r(geos(), part); ++k)
      polygon.holes.push_back(ring_from(GEOSGetInteriorRingN_r(geos(), part, k), false));
  }
  return polygons;
}

bool is_valid(const Geometry& geometry) { return geometry && GEOSisValid_r(geos(), geometry.get()) == 1; }

/// Takes over the result of an operation, which is null when GEOS gave up.
Shapes result_polygons(GEOSGeometry* result) {
  if (result == nullptr) throw Error("the shapes are too tangled to be merged");
  return polygons_from(Geometry(result));
}

/// Simplifies with the same parts and holes in the same order, so that each ring can be paired with its
/// original. GEOS keeps edges from crossing, but may move an edge right over a small ring.
Shapes douglas_peucker(const Shapes& polygons, double tolerance) {
  const Geometry exact = to_geos(polygons);
  while (tolerance > 0.2) {  // When a result is invalid, it tries a smaller tolerance, whose result is still
                             // within the one asked for.
    const Geometry simple(GEOSTopologyPreserveSimplify_r(geos(), exact.get(), tolerance));
    Shapes result = polygons_from(simple);
    const auto same_holes = [](const Shape& a, const Shape& b) { return a.holes.size() == b.holes.size(); };
    if (std::ranges::equal(result, polygons, same_holes) && is_valid(simple)) return result;
    // Small steps give up little of the tolerance. At 0.2 px hardly a corner of a pixel outline could go.
    tolerance *= 0.8;
  }
  return polygons;
}

/// One of the polygons' rings, and a ring with fewer corners that could take its place.
using Swap = std::pair<Ring*, Ring>;

/// Makes the swaps that leave the polygons valid, halving the list in at most `tries` checks to find them.
void swap_where_valid(const Shapes& polygons, std::span<Swap> swaps, int tries) {
  if (swaps.empty() || tries == 0) return;
  // The swaps point into `polygons`. Swapping a second time undoes them.
  for (auto& [ring, other] : swaps) ring->swap(other);
  if (is_valid(to_geos(polygons))) return;
  for (auto& [ring, other] : swaps) ring->swap(other);
  if (swaps.size() == 1) return;
  swap_where_valid(polygons, swaps.first(swaps.size() / 2), tries / 2);
  swap_where_valid(polygons, swaps.subspan(swaps.size() / 2), tries / 2);
}

}  // namespace

Shapes simplified(const Shapes& polygons, double tolerance) {
  if (polygons.empty() || tolerance <= 0) return polygons;
  Shapes result = douglas_peucker(polygons, tolerance);
  std::vector<Swap> swaps;
  const auto shorten = [&](const Ring& exact, Ring& kept) {
    if (Ring fewer = reduced_ring(exact, kept, tolerance); fewer.size() < kept.size())
      swaps.emplace_back(&kept, std::move(fewer));
  };
  for (std::size_t i = 0; i < result.size(); ++i) {
    shorten(polygons[i].points, result[i].points);
    for (std::size_t k = 0; k < result[i].holes.size(); ++k)
      shorten(polygons[i].holes[k], result[i].holes[k]);
  }
  // Each check reads all the rings. 15 checks are the whole list, its halves, its quarters and its eighths.
  swap_where_valid(result, swaps, 15);
  return result;
}

Shape convex_hull(const Shapes& polygons) {
  return polygons_from(Geometry(GEOSConvexHull_r(geos(), to_geos(polygons).get()))).at(0);
}

Shapes polygon_union(const Shapes& shapes) {
  Shapes sound;
  for (const Shape& shape : shapes) {
    const Geometry one = shape.kind == Shape::Kind::rect ? nullptr : to_geos(Shapes{shape});
    if (!one || is_valid(one))
      sound.push_back(shape);
    else
      std::ranges::move(result_polygons(GEOSMakeValid_r(geos(), one.get())), std::back_inserter(sound));
  }
  return result_polygons(GEOSUnaryUnion_r(geos(), to_geos(sound).get()));
}

Shapes polygon_difference(const Shapes& polygons, const Shapes& taken) {
  return result_polygons(GEOSDifference_r(geos(), to_geos(polygons).get(), to_geos(taken).get()));
}

Shapes polygon_intersection(const Shapes& a, const Shapes& b) {
  return result_polygons(GEOSIntersection_r(geos(), to_geos(a).get(), to_geos(b).get()));
}

Shapes polygon_offset(const Shapes& polygons, double distance) {
  constexpr double mitre_limit = 20;  // Only corners under 6 degrees are cut short.
  return result_polygons(GEOSBufferWithStyle_r(geos(), to_geos(polygons).get(), distance, 1, GEOSBUF_CAP_FLAT,
                                               GEOSBUF_JOIN_MITRE, mitre_limit));
}

std::optional<RingFault> ring_fault(const Shape& polygon) {
  char* message = nullptr;
  GEOSGeometry* location = nullptr;
  if (GEOSisValidDetail_r(geos(), to_geos(Shapes{polygon}).get(), 0, &message, &location) != 0)
    return std::nullopt;
  const Geometry point(location);
  const std::string reason = message;
  GEOSFree_r(geos(), message);
  RingFault fault;
  GEOSGeomGetX_r(geos(), location, &fault.at.x);
  GEOSGeomGetY_r(geos(), location, &fault.at.y);
  // The C interface gives the kind only in words.
  if (reason == "Interior is disconnected") return std::nullopt;  // Holes that touch harm no engine.
  if (reason == "Ring Self-intersection") fault.kind = RingFault::Kind::touching;
  if (reason == "Hole lies outside shell") fault.kind = RingFault::Kind::hole_outside;
  if (reason == "Holes are nested") fault.kind = RingFault::Kind::hole_in_hole;
  return fault;
}

std::optional<std::vector<Ring>> triangulated(const Shape& polygon) {
  const Geometry whole = to_geos(Shapes{polygon});
  if (!is_valid(whole)) return std::nullopt;
  // The triangles are trusted when each lies inside the polygon, and together they have its area.
  double left = 0;
  GEOSArea_r(geos(), whole.get(), &left);
  std::vector<Ring> triangles;
  for (const Shape& triangle :
       polygons_from(Geometry(GEOSConstrainedDelaunayTriangulation_r(geos(), whole.get())))) {
    const double area = signed_area(triangle.points);
    if (area > 0 &&
        !polygon.contains((triangle.points[0] + triangle.points[1] + triangle.points[2]) * (1.0 / 3)))
      return std::nullopt;
    if (area > 0) triangles.push_back(triangle.points);
    left -= area;
  }
  return std::abs(left) < 1e-6 ? std::optional(triangles) : std::nullopt;
}

}  // namespace hitlens::app
