// A Phaser game of sprites and bodies, for phaser_page.js.
/* global has, paint, play */
const faulty = has("faulty");

// Shapes like an L in the camera's view, which touch nothing.
function pose(scene) {
  const atlas = paint(scene, "atlas", 40, 20, [[0, 0, 4, 12], [0, 8, 8, 4], [20, 0, 12, 4], [20, 0, 4, 8]]);
  const frames = ["trimmed", "pivoted", "turned"].map((name) => atlas.add(name, 0, name === "turned" ? 20 : 0, 0, 8, 12));
  for (const frame of frames) frame.setTrim(16, 20, 2, 5, 8, 12);
  Object.assign(frames[1], { customPivot: true, pivotX: 0.25, pivotY: 0.5 });
  frames[2].rotated = true;
  scene.add.image(40, 40, "atlas", "trimmed").setOrigin(0.25, 0.75).setFlipX(true).setScale(2, 3).setAngle(90);
  scene.add.image(100, 40, "atlas", "pivoted").setFlip(true, true).setScale(-2, 2);
  const held = scene.add.image(10, 5, "atlas", "trimmed").setFlipY(true);
  scene.add.container(60, 110, [held]).setScale(3).setAngle(-30);
  scene.matter.add.image(140, 120, "atlas", "trimmed", { isStatic: true }).setScale(2).setAngle(180);
  scene.add.image(300, 0, "atlas", "turned");
}

function create(scene) {
  paint(scene, "block", 8, 8, [[0, 0, 8, 8]]);
  pose(scene);
  const block = (x, y) => scene.physics.add.image(x, y, "block");
  const [wide, narrow] = [block(50, 300), block(50, 400)];
  if (faulty) wide.body.setSize(8, 20);
  if (faulty) narrow.body.setSize(8, 2);
  scene.physics.add.overlap(block(0, 312).setVelocityX(100), wide);
  scene.physics.add.overlap(block(0, 406).setVelocityX(100), narrow);
  const bullets = scene.physics.add.group();
  bullets.create(0, 500, "block").setVelocityX(faulty ? 2040 : 130);
  scene.physics.add.overlap(bullets, block(50, 500), (a, b) => (bullets.contains(a) ? a : b).destroy());
  const floor = scene.physics.add.staticImage(50, 620, "block");
  scene.physics.add.collider(block(50, 600).setGravityY(300), floor);
  scene.matter.add.image(50, 720, "block", undefined, { isStatic: true });
  const ball = scene.matter.add.image(50, 700, "block");
  if (faulty) ball.setRectangle(30, 8).setPosition(66, 700);
  if (has("unusual")) addUnusual(scene, block);
  if (has("bare")) addBareBodies(scene, block);
  if (has("first-step")) {
    const shots = scene.physics.add.group();
    scene.physics.add.overlap(shots, block(30, 800));
    let frames = 0;
    // Input comes at the same point of a frame: before the physics' step.
    scene.events.on("preupdate", () => ++frames === 9 && shots.create(0, 800, "block").setVelocityX(3600));
  }
}

// Colliders with no picture. The first of each engine is tested against a body that is larger than its art, if faulty.
function addBareBodies(scene, block) {
  const zone = (x, y) => scene.physics.add.existing(scene.add.zone(x, y, 20, 20));
  const visitor = faulty ? block(70, 900).setBodySize(24, 8) : block(62, 900);
  scene.physics.add.overlap(visitor, zone(50, 900).setName("door"));
  scene.physics.add.collider(block(50, 930).setGravityY(300), scene.physics.add.staticBody(40, 950, 20, 4));
  scene.physics.add.overlap(block(50, 1000), scene.physics.add.existing(scene.add.rectangle(50, 1000, 20, 20)));
  scene.physics.add.overlap(block(50, 1050), scene.physics.add.sprite(50, 1050));
  scene.hitlens.hit(block(50, 1080), scene.add.zone(50, 1080, 4, 4), "own test");
  scene.matter.add.rectangle(50, 1120, 40, 8, { isStatic: true, label: "ledge", angle: 0.1 });
  scene.matter.add.image(50, 1100, "block").setRectangle(8, faulty ? 20 : 8);
}

// Tests that the recorder cannot judge, and some that are none of its business.
function addUnusual(scene, block) {
  // In a page that is a file, another file taints a canvas. Drawing it would taint the game's too.
  scene.textures.addImage("foreign", document.images[0]);
  scene.physics.add.image(400, 0, "foreign").setAlpha(0);
  const ignored = scene.physics.add.existing(scene.add.zone(50, 900, 20, 20)).setData("hitlens_ignore", true);
  scene.physics.add.overlap(block(50, 900), ignored);
  scene.physics.add.overlap(block(50, 950), block(54, 950).setCrop(0, 0, 4, 4).setFlipX(true));
  scene.hitlens.hit(block(50, 1000), scene.add.graphics(), "own test");
  scene.matter.world.setBounds(0, 0, 200, 1300);
  scene.matter.add.image(150, 1290, "block");
}

play(create);
