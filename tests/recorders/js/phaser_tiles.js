// A Phaser game of tile maps, for phaser_page.js.
/* global has, paint, play */

/** Two tiles of 8 px with a margin of 1 and a spacing of 2, and one tall tile. No flip looks like another. */
function paintSheets(scene) {
  const tile = (x, color) => [[x, 1, 8, 8, color], [x, 1, 5, 2, "#fff"], [x, 3, 2, 1, "#f00"]];
  paint(scene, "sheet", 20, 10, [[0, 0, 20, 10, "#f0f"], ...tile(1, "#080"), ...tile(11, "#00c")]);
  paint(scene, "tall", 8, 16, [[0, 0, 8, 16, "#840"], [0, 0, 3, 5, "#ff0"]]);
  paint(scene, "block", 8, 8, [[0, 0, 8, 8]]);
}

/** Tiles 0 and 1 are the sheet's, and 2 is the tall one. */
function addLayer(scene, name, x, y, data) {
  const map = scene.make.tilemap({ data, tileWidth: 8, tileHeight: 8 });
  const sheet = map.addTilesetImage("sheet", "sheet", 8, 8, 1, 2);
  const tall = map.addTilesetImage("tall", "tall", 8, 16, 0, 0, 2);
  map.layer.name = name;
  return map.createLayer(0, [sheet, tall], x, y);
}

function afterFrames(scene, count, act) {
  scene.events.on("update", () => --count === 0 && act());
}

function addLooks(scene) {
  scene.cameras.main.setScroll(-10, -6);
  const turned = addLayer(scene, "turned", 0, 0, [Array(16).fill(0)]);
  turned.forEachTile((tile, i) => (tile.setFlip(i % 2 > 0, i % 4 > 1).rotation = ((i >> 2) * Math.PI) / 2));
  const tall = addLayer(scene, "tall", 0, 12, [[2, -1, 2, -1, 1, 1, 1]]);
  tall.getTileAt(2, 0).rotation = Math.PI / 2;
  tall.getTileAt(4, 0).setAlpha(0.5);
  tall.getTileAt(5, 0).setVisible(false);
  tall.getTileAt(6, 0).tint = 0x80ff40;
  addLayer(scene, "scaled", 0, 32, [[0, 1], [1, 0]]).setScale(3, 2);
  addLayer(scene, "far", 60, 32, [[0, 1]]).setScrollFactor(0.5).setAlpha(0.5);
  addLayer(scene, "unseen", 90, 32, [[0, 1]]).setCollision(0).setVisible(false);
  const changed = addLayer(scene, "changed", 0, 70, [[0, 0, 0, -1]]);
  afterFrames(scene, 10, () => changed.removeTileAt(0, 0));
  afterFrames(scene, 20, () => (changed.getTileAt(1, 0).index = 1));
  afterFrames(scene, 30, () => (changed.getTileAt(3, 0, true).index = 0));
  // It is compared whole only in every second tick, so only the comparison of the view finds both its states.
  const huge = addLayer(scene, "huge", 100, 70, Array.from({ length: 130 }, () => Array(130).fill(-1)));
  const blinking = Object.assign(huge.getTileAt(1, 1, true), { index: 0 });
  scene.events.on("update", () => (blinking.index = 1 - blinking.index));
  // In Phaser 4's WebGL, this is a layer for the GPU.
  const plain = scene.make.tilemap({ data: [[1, 0]], tileWidth: 8, tileHeight: 8 });
  plain.createLayer(0, plain.addTilesetImage("sheet", "sheet", 8, 8, 1, 2), 0, 0, has("webgl")).setScrollFactor(0);
  const slanted = new Phaser.Tilemaps.MapData({ width: 2, height: 2, tileWidth: 8, tileHeight: 4, orientation: 1 });
  const map = new Phaser.Tilemaps.Tilemap(scene, slanted);
  const layer = map.createBlankLayer("isometric", map.addTilesetImage("sheet", "sheet", 8, 8, 1, 2), 30, 100);
  layer.forEachTile((tile, i) => (tile.index = i % 2));
}

function addArcade(scene) {
  const count = () => scene.registry.inc("contacts");
  const block = (x, y) => scene.physics.add.image(x, y, "block");
  const ground = addLayer(scene, "ground", 0, 16, [[-1, -1, -1, 1], [0, 0, 0, 0]]).setCollision([0, 1]);
  const walker = block(6, 10).setGravityY(400).setVelocityX(40);
  if (has("faulty")) walker.setBodySize(8, 16);
  scene.physics.add.collider(walker, ground, count);

  const scaled = addLayer(scene, "scaled", 50, 16, [[0, 1]]).setScale(2.5);
  scaled.forEachTile((tile) => (tile.properties.wall = tile.index === 0));
  scaled.setCollisionByProperty({ wall: true }).setVisible(false);
  scene.physics.add.collider(scaled, scene.physics.add.group([block(60, 0)]).setVelocityY(60), count);

  const ledge = addLayer(scene, "ledge", 0, 60, [[0]]);
  ledge.getTileAt(0, 0).setCollision(false, false, true, false);
  scene.physics.add.collider(block(4, 76).setVelocityY(-240).setGravityY(900), ledge, count);

  const brittle = addLayer(scene, "brittle", 50, 60, [[0]]).setCollision(0);
  scene.physics.add.collider(block(54, 50).setVelocityY(60), brittle, () => (count(), brittle.removeTileAt(0, 0)));

  const coins = addLayer(scene, "coins", 0, 100, [[-1, -1, 1, 0]]);
  coins.setTileIndexCallback(1, (_, tile) => void (count(), coins.removeTileAt(tile.x, tile.y)));
  scene.physics.add.overlap(block(0, 104).setVelocityX(60), coins);

  const thin = addLayer(scene, "thin", 100, 140, [[0]]).setCollision(0);
  scene.physics.add.collider(block(104, has("faulty") ? 0 : 120).setVelocityY(has("faulty") ? 2400 : 60), thin, count);
}

function addMatter(scene) {
  const ground = addLayer(scene, "ground", 0, 40, [[0, 1, 1]]).setScale(2).setCollision([0, 1]);
  const slope = [{ x: 0, y: 8 }, { x: 8, y: 0 }, { x: 8, y: 8 }];
  ground.tileset[0].tileData[0] = { objectgroup: { objects: [{ x: 0, y: 0, polygon: slope }] } };
  scene.matter.world.convertTilemapLayer(ground);
  scene.matter.add.image(6, 30, "block");
  // Its sensor reaches the ground well before its art does.
  const { Body, Bodies } = Phaser.Physics.Matter.Matter;
  const parts = [Bodies.rectangle(0, 0, 8, has("faulty") ? 16 : 8), Bodies.rectangle(0, 10, 4, 6, { isSensor: true })];
  const body = Body.create({ parts });
  Body.setCentre(body, { x: 0, y: 0 });
  scene.matter.add.image(0, 0, "block").setExistingBody(body).setOrigin(0.5).setFixedRotation().setPosition(40, 10);
  scene.matter.world.on("collisionstart", ({ pairs }) => scene.registry.inc("contacts", pairs.length));
}

play((scene) => {
  paintSheets(scene);
  (has("looks") ? addLooks : has("matter") ? addMatter : addArcade)(scene);
});
