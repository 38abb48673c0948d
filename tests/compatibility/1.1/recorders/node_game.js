// Every call and option of the JavaScript recorder that release 1.1 documents for Node.js.
// It runs in a folder with the recorder, rock.png and sheet.png.
/* global hitlens */
require(`${process.cwd()}/hitlens_recorder.js`);

const header = { hz: 30, alpha_threshold: 10, rounding: "truncate", max_step: 64, complete: [["player", "rocks"]] };
if (!hitlens.start(header)) process.exit(3);
hitlens.art("ship", "sheet.png", { grid: { w: 4, h: 2 } });
hitlens.art("rock", "rock.png");
const ship = { layer: "player", name: "hero", frame: 1, rotation: 90, scale: [2, 3], pivot: "center" };
ship.shapes = [{ type: "circle", center: [2, 1], radius: 1 }];

hitlens.sprite(1, "ship", 20, 30, ship);
hitlens.sprite(2, "rock", 50, 30, { layer: "rocks" });
hitlens.miss(1, 2);
hitlens.camera(1, 2, 320, 200);
hitlens.note("begun");
hitlens.tick();

hitlens.art("rock", "sheet.png");
hitlens.sprite(1, "ship", 20, 30, ship);
hitlens.sprite(2, "rock", 40, 30, { layer: "rocks" });
hitlens.hit(1, { id: 2, x: 21, y: 30 }, "my test");
hitlens.tick();

hitlens.sprite(1, "ship", 20, 30, ship);
hitlens.note("unfinished");
hitlens.start({ path: "own.jsonl" });
hitlens.note("replaced");
hitlens.start({ path: "own.jsonl" });
hitlens.note("own");
hitlens.start();
hitlens.note("second run");
hitlens.stop();
