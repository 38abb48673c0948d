// A game that does what its environment says; see ../sharing_test.cpp.
const fs = require("fs");
const hitlens = require("../../../recorders/js/hitlens_recorder.js");

const { GAME_PATH, GAME_ART, GAME_TICKS, GAME_NOTE, GAME_WAITS, GAME_LAST_NOTE } = process.env;
hitlens.start({ path: GAME_PATH });
hitlens.art(GAME_ART, GAME_ART);
if (GAME_TICKS === "0") throw new Error("a crash");
for (let tick = 0; tick < Number(GAME_TICKS); tick++) {
  hitlens.sprite(1, GAME_ART, 0, 0);
  hitlens.sprite(2, GAME_ART, 2, 0);
  hitlens.hit(1, 2, `${__filename}:12`, "box");
  hitlens.note(GAME_NOTE);
  hitlens.tick();
  while (GAME_WAITS && !fs.existsSync("go")) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
}
if (GAME_LAST_NOTE) hitlens.note(GAME_LAST_NOTE);
