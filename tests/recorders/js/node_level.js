// A game with a backdrop, a level and a zone. It runs in a folder with sheet.png: two solid tiles of 2 px, with
// a margin and a spacing of 1.
const hitlens = require("../../../recorders/js/hitlens_recorder.js");

const turned = 2 + 0xa0000000; // With Tiled's bits for a quarter turn.
const grid = [[0, -1, 1, 1], [2, turned]];
const sheet = { art: "sheet", sheet_columns: 2, margin: 1, spacing: 1 };
const level = { grid, cell: [2, 2], ...sheet, solid: [2], one_way: (n) => n === 1 };
const box = { shapes: [{ type: "rect", from: [0, 0], to: [2, 2] }] };

hitlens.start();
hitlens.art("sheet", "sheet.png");
for (let tick = 0; tick < 3; tick++) {
  if (tick === 2) grid[0][2] = 0;
  hitlens.level("cave", level);
  hitlens.backdrop(1, null, 0, 0, { scale: [8, 4], tint: "#ffffff80" });
  if (tick < 2) hitlens.sprite(2, "sheet", 100, 100);
  hitlens.sprite(3, "cave", 0, 0);
  hitlens.sprite(4, null, 105, 100, box);
  if (tick === 2) hitlens.sprite(2, "sheet", 100, 100);
  hitlens.sprite(5, "sheet", 0, 20);
  hitlens.sprite(6, "sheet", 120, 100);
  hitlens.hit({ id: 2, x: -6, y: 3 }, 3, "wall");
  hitlens.hit(2, 4, "zone");
  hitlens.hit(5, 3, "wall");
  hitlens.hit(6, 4, "zone");
  hitlens.camera(0, 0, 8, 4);
  if (process.argv[2] === "careless") {
    const grids = [{ grid: [], columns: 1 }, { grid: [1, 2, 3], columns: 2 }, { grid: [["a"]] }];
    for (const fault of [...grids, { cell: 2 }, { sheet_columns: 0 }]) hitlens.level("bad", { ...level, ...fault });
    hitlens.sprite(7, null, 0, 0);
    hitlens.hit(1, 2);
  }
  hitlens.tick();
}
