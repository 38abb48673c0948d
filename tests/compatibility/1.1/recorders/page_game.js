// What release 1.1 documents for a page: pictures as art, runs in a row, the Phaser plug-in, and save().
// The download then replaces the page.
/* global hitlens, Phaser, HTMLAnchorElement, document, addEventListener */
function create() {
  const texture = this.textures.createCanvas("block", 8, 8);
  texture.context.fillRect(0, 0, 8, 8);
  texture.refresh();
  const block = (x, y) => this.physics.add.image(x, y, "block");
  this.physics.add.overlap(block(10, 10), block(14, 10));
  this.physics.add.collider(block(10, 40), block(14, 40));
  const [a, b, c, d] = [block(10, 70), block(14, 70), block(10, 100), block(14, 100)];
  this.matter.add.image(10, 130, "block", undefined, { isStatic: true });
  this.matter.add.image(14, 130, "block", undefined, { isSensor: true });
  const [near, far] = [this.add.image(100, 10, "block"), this.add.sprite(10, 0, "block")];
  this.add.container(120, 10, [far]);
  this.events.once("update", () => {
    this.physics.overlap(a, b);
    this.physics.collide(c, d);
    this.hitlens.hit(near, far);
    this.hitlens.miss(near, a);
  });
  setTimeout(() => finish(this.game, texture.canvas));
}

function finish(game, canvas) {
  game.loop.stop();
  for (let frame = 0; frame < 3; frame++) game.step(frame * 17, 17);
  hitlens.start();
  hitlens.art("canvas", canvas);
  hitlens.sprite(1, "canvas", 5, 6);
  hitlens.note("second run");
  hitlens.stop();
  HTMLAnchorElement.prototype.click = async function () {
    document.body.textContent = `RESULT ${btoa(await (await fetch(this.href)).text())} END`;
  };
  hitlens.save();
}

addEventListener("load", () => {
  new Phaser.Game({
    type: Phaser.CANVAS,
    width: 160,
    height: 160,
    banner: false,
    audio: { noAudio: true },
    fps: { forceSetTimeOut: true },
    plugins: { scene: [{ key: "hitlens", plugin: hitlens.PhaserPlugin, mapping: "hitlens" }] },
    scene: { physics: { arcade: {}, matter: { gravity: { y: 0 } } }, create },
  });
});
