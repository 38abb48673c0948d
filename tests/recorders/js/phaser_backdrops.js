// A Phaser game of things that are only drawn, for phaser_page.js. It loads art/rock.png, which is 8 px wide.
/* global has, paint, play */

function addWorld(scene) {
  paint(scene, "bricks", 16, 8, [[0, 0, 16, 8, "#446"], [0, 0, 9, 3, "#88a"]]);
  const sky = scene.add.tileSprite(0, 0, 160, 20, "bricks").setOrigin(0).setScrollFactor(0);
  const belt = scene.add.tileSprite(50, 44, 38, 12, "bricks").setTileScale(2);
  scene.events.on("update", () => ((sky.tilePositionX += 3), (belt.tilePositionX = 5)));
  scene.physics.add.existing(scene.add.tileSprite(110, 44, 30, 12, "bricks").setTilePosition(3, 2), true);

  scene.add.image(40, 64, "rock").setDepth(1).setTint(0x40ff80);
  const rising = scene.add.image(44, 66, "bricks");
  scene.time.delayedCall(200, () => rising.setDepth(2).setAlpha(0.5));
  scene.add.image(70, 64, "bricks").setCrop(2, 1, 9, 5);
  scene.add.container(90, 64, [scene.add.image(0, 0, "rock").setScrollFactor(0.5)]).setAlpha(0.5);
  scene.add.layer([scene.add.image(120, 64, "rock")]).setVisible(false);

  const bar = scene.add.rectangle(30, 80, 2, 6, 0xff4040, 0.5).setOrigin(0);
  scene.events.on("update", () => bar.width < 40 && bar.setSize(bar.width + 2, 6));
  scene.add.rectangle(100, 84, 20, 10, 0x4040ff).setStrokeStyle(2, 0xffffff);
  const pen = scene.add.graphics({ x: 30, y: 100 });
  scene.time.delayedCall(300, () => pen.clear().fillStyle(0x40c0c0).fillRect(-5, -4, 30, 8).fillRect(30, 0, 4, 4));
  const style = { backgroundColor: "#a00", color: "#a00", fixedWidth: 20, fixedHeight: 10 };
  const text = scene.add.text(80, 96, "one", style);
  scene.time.delayedCall(300, () => text.setBackgroundColor("#0a0").setColor("#0a0"));
  const font = { image: "bricks", width: 8, height: 8, chars: "AB", charsPerRow: 2 };
  scene.cache.bitmapFont.add("font", Phaser.GameObjects.RetroFont.Parse(scene, font));
  scene.add.bitmapText(30, 114, "font", "BAAB");
  scene.add.particles(90, 120, "rock", { speed: 0, lifespan: 9000, emitting: false }).explode(1);
  // The canvas renderer has no nine slice, and that of Phaser 4 scrolls a blitter twice.
  scene.add.blitter(110, 114, "rock").setVisible(has("webgl")).create(4, 2);
  scene.add.nineslice(60, 140, "bricks", undefined, 28, 12, 2, 2, 2, 2).setVisible(has("webgl"));
}

play(
  (scene) => {
    addWorld(scene);
    const camera = scene.cameras.main;
    if (has("zoom")) camera.setZoom(2).setBackgroundColor("#503020").fadeOut(4000, 0, 0, 200);
    // The camera moves only as the frame is drawn.
    const target = { x: 0, y: 90 };
    camera.startFollow(target);
    scene.events.on("update", () => (target.x = target.x === 100 ? 96 : 100));
    scene.scene.add("score", { create() { this.add.image(140, 20, "rock").setScale(2); } }, true);
  },
  (scene) => scene.load.setPath("art").image("rock", "rock.png?version=2"),
);
