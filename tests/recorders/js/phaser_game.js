// A Phaser game that plays itself and presses F9. The download, and what Phaser drew, then replace the page.
/* global hitlens */
const faulty = location.search.includes("faulty");

function paint(scene, key, width, height, rects) {
  const texture = scene.textures.createCanvas(key, width, height);
  for (const rect of rects) texture.context.fillRect(...rect);
  return texture.refresh();
}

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
  scene.add.image(300, 0, "atlas", "turned");
}

function create() {
  paint(this, "block", 8, 8, [[0, 0, 8, 8]]);
  pose(this);
  const block = (x, y) => this.physics.add.image(x, y, "block");
  const [wide, narrow] = [block(50, 300), block(50, 400)];
  if (faulty) wide.body.setSize(8, 20);
  if (faulty) narrow.body.setSize(8, 2);
  this.physics.add.overlap(block(0, 312).setVelocityX(100), wide);
  this.physics.add.overlap(block(0, 406).setVelocityX(100), narrow);
  const bullets = this.physics.add.group();
  bullets.create(0, 500, "block").setVelocityX(faulty ? 2040 : 130);
  this.physics.add.overlap(bullets, block(50, 500), (a, b) => (bullets.contains(a) ? a : b).destroy());
  const floor = this.physics.add.staticImage(50, 620, "block");
  this.physics.add.collider(block(50, 600).setGravityY(300), floor);
  this.matter.add.image(50, 720, "block", undefined, { isStatic: true });
  const ball = this.matter.add.image(50, 700, "block");
  if (faulty) ball.setRectangle(30, 8).setPosition(66, 700);
  if (location.search.includes("unusual")) addUnusual(this, block);
  if (location.search.includes("first-step")) {
    const shots = this.physics.add.group();
    this.physics.add.overlap(shots, block(30, 800));
    let frames = 0;
    // Input comes at the same point of a frame: before the physics' step.
    this.events.on("preupdate", () => ++frames === 9 && shots.create(0, 800, "block").setVelocityX(3600));
  }
}

// Tests that the recorder cannot judge, and some that are none of its business.
function addUnusual(scene, block) {
  scene.add.image(400, 0, "foreign").setAlpha(0); // Drawing it would taint the game's canvas too.
  const zone = () => scene.physics.add.existing(scene.add.zone(50, 900, 20, 20));
  scene.physics.add.overlap(block(50, 900), zone());
  scene.physics.add.overlap(block(50, 900), zone().setData("hitlens_ignore", true));
  scene.physics.add.overlap(block(50, 950), block(54, 950).setCrop(0, 0, 4, 4));
  const map = scene.make.tilemap({ data: [[0]], tileWidth: 8, tileHeight: 8 });
  const tiles = map.createLayer(0, map.addTilesetImage("block"), 46, 1010).setCollision(0);
  scene.physics.add.collider(block(50, 1000).setGravityY(300), tiles);
  scene.matter.add.rectangle(50, 1120, 40, 8, { isStatic: true });
  scene.matter.add.image(50, 1110, "block");
  scene.matter.world.setBounds(0, 0, 200, 1300);
  scene.matter.add.image(150, 1290, "block");
}

function finish(game) {
  const { data } = game.context.getImageData(0, 0, 160, 160);
  const drawn = Array.from({ length: 160 * 160 }, (_, i) => (data[4 * i + 3] > 127 ? "#" : ".")).join("");
  const show = (text) => (document.body.textContent = `RESULT ${drawn}${btoa(text)} END`);
  if (!location.search.includes("hitlens")) show("");
  HTMLAnchorElement.prototype.click = async function () {
    show(await (await fetch(this.href)).text());
  };
  dispatchEvent(new KeyboardEvent("keydown", { key: "F9" }));
  hitlens.save();
}

addEventListener("load", () => {
  const game = new Phaser.Game({
    type: Phaser.CANVAS,
    width: 160,
    height: 160,
    transparent: true,
    antialias: false,
    banner: false,
    audio: { noAudio: true },
    fps: { forceSetTimeOut: true },
    plugins: { scene: [{ key: "hitlens", plugin: hitlens.PhaserPlugin, mapping: "hitlens" }] },
    scene: {
      physics: { arcade: {}, matter: {} },
      create() {
        // In a page that is a file, another file taints a canvas.
        this.textures.addImage("foreign", document.images[0]);
        create.call(this);
        setTimeout(() => {
          game.loop.stop();
          for (let frame = 0; frame < 50; frame++) game.step(frame * 16.67, 16.67);
          finish(game);
        });
      },
    },
  });
});
