// Plays a Phaser game for 50 frames and presses F9. What it drew, counted and saved then replaces the page.
/* global hitlens */

/** Whether the page's address has that word. */
const has = (word) => new URLSearchParams(location.search).has(word);

/** Makes a texture of rectangles, each with an optional colour after its x, y, width and height. */
function paint(scene, key, width, height, rects) {
  const texture = scene.textures.createCanvas(key, width, height);
  for (const [x, y, w, h, color = "#e0a040"] of rects) {
    texture.context.fillStyle = color;
    texture.context.fillRect(x, y, w, h);
  }
  return texture.refresh();
}

function finish(game) {
  const screen = game.canvas.toDataURL().split(",")[1];
  const contacts = game.registry.get("contacts") ?? 0;
  const show = (text) => (document.body.textContent = `RESULT ${screen} ${contacts} ${btoa(text)} END`);
  if (!has("hitlens")) show("");
  HTMLAnchorElement.prototype.click = async function () {
    show(await (await fetch(this.href)).text());
  };
  dispatchEvent(new KeyboardEvent("keydown", { key: "F9" }));
}

/** `create` and `preload` get the scene. */
function play(create, preload) {
  addEventListener("load", () => {
    const game = new Phaser.Game({
      type: has("webgl") ? Phaser.WEBGL : Phaser.CANVAS,
      width: 160,
      height: 160,
      backgroundColor: "#203050",
      antialias: false,
      banner: false,
      audio: { noAudio: true },
      fps: { forceSetTimeOut: true },
      plugins: { scene: [{ key: "hitlens", plugin: hitlens.PhaserPlugin, mapping: "hitlens" }] },
      scene: {
        physics: { arcade: {}, matter: {} },
        preload() {
          preload?.(this);
        },
        create() {
          create(this);
          setTimeout(() => {
            game.loop.stop();
            for (let frame = 0; frame < 50; frame++) game.step(frame * 16.67, 16.67);
            finish(game);
          });
        },
      },
    });
  });
}

Object.assign(globalThis, { has, paint, play });
