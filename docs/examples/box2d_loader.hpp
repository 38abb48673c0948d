// Adds one frame of `hitlens shapes --to box2d` to a body. For Box2D 2.4 and nlohmann/json.
#pragma once

#include <box2d/box2d.h>

#include <vector>

template <class Json>
void add_fixtures(b2Body& body, const Json& frame, float density = 1) {
  const auto vec = [](const Json& point) {
    return b2Vec2(point[0].template get<float>(), point[1].template get<float>());
  };
  for (const Json& polygon : frame["polygons"]) {
    std::vector<b2Vec2> points;
    for (const Json& point : polygon) points.push_back(vec(point));
    b2PolygonShape shape;
    shape.Set(points.data(), static_cast<int32>(points.size()));
    body.CreateFixture(&shape, density);
  }
  for (const Json& circle : frame["circles"]) {
    b2CircleShape shape;
    shape.m_p = vec(circle["center"]);
    shape.m_radius = circle["radius"].template get<float>();
    body.CreateFixture(&shape, density);
  }
}
