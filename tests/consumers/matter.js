// Loads exported shapes into Matter.js, and prints what its bodies hold.
const { Bodies, Vertices } = require("matter-js");

const pieces = [];
for (const body of Object.values(require(process.argv[2]))) {
  for (const fixture of body.fixtures ?? []) {
    if (fixture.circle) {
      const circle = Bodies.circle(fixture.circle.x, fixture.circle.y, fixture.circle.radius);
      pieces.push([[circle.position.x, circle.position.y, circle.circleRadius]]);
    }
    for (const points of fixture.vertices ?? []) {
      if (!Vertices.isConvex(points)) throw new Error("a piece is not convex");
      const centre = Vertices.centre(points);
      pieces.push(Bodies.fromVertices(centre.x, centre.y, [points], {}, false, false, 0).vertices.map((v) => [v.x, v.y]));
    }
  }
}
console.log(JSON.stringify(pieces));
