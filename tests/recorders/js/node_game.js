// A game with its own tests. It runs in a folder with block.png, 8 px wide. The argument chooses how it plays.
const hitlens = require("../../../recorders/js/hitlens_recorder.js");

const mode = process.argv[2];
const faulty = mode === "faulty";
const ticks = { endless: Infinity, long: 3000 }[mode] ?? 30;
// Each mover passes a block at x = 50 in a lane of its own. `reach` is what the game takes for the blocks' size.
const lanes = [
  { speed: 3, aside: 12, reach: faulty ? 14 : 8 },
  { speed: 3, aside: 6, reach: faulty ? 4 : 8 },
  { speed: faulty ? 34 : 4, aside: 0, reach: 8 },
];

hitlens.start();
hitlens.art("block", "block.png");
for (let tick = 0; tick < ticks; tick++) {
  for (const [i, { speed, aside, reach }] of lanes.entries()) {
    const [block, mover, x] = [2 * i + 1, 2 * i + 2, (tick % 30) * speed];
    hitlens.sprite(block, "block", 50, 100 * i, tick === 1 ? { name: 'a "b"\n' } : {});
    hitlens.sprite(mover, "block", x, 100 * i + aside);
    if (Math.abs(x - 50) < reach && aside < reach) hitlens.hit(block, mover);
    else if (tick % 30) hitlens.miss(block, mover);
  }
  if (mode === "careless") {
    hitlens.sprite(9, "block", NaN, 0);
    hitlens.sprite("ship", "none");
    hitlens.hit(null, 77);
    hitlens.art("none");
    hitlens.camera();
  }
  hitlens.tick();
}
if (mode === "last") {
  hitlens.hit(1, 2, "the end");
  hitlens.note("x");
}
if (mode === "runs") {
  hitlens.note("first");
  for (const [note, path] of Object.entries({ replaced: "own.jsonl", own: "own.jsonl", second: "" })) {
    hitlens.start({ path });
    hitlens.note(note);
  }
}
hitlens.stop();
console.log("game over");
