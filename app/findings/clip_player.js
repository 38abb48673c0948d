// Plays the clips of a page. recording/report/pair_clip.cpp writes their data.

/**
 * A picture as a sprite shows it. `box` is x, y, w and h from the pivot. A key that is absent changes nothing.
 * @typedef {{picture: number, box: number[], pivot?: number[], scale?: number[], rotation?: number,
 *            mirror_x?: number, mirror_y?: number, tint?: number[], part?: string}} Look
 */
/**
 * A draw is [look, x, y], or [start, count] for a stretch of the previous frame's draws. A mark is
 * [part, path, transform, x, y], of which the first three are places in `texts`.
 * @typedef {[tick: number, view: number[], draws: number[][], marks: number[][]]} Frame
 */
/**
 * Each picture is a list of square pieces: column, row, and the id of an image in the page.
 * @typedef {{hz: number, size: number[], zoom: number, piece: number, decisive: number, frames: Frame[],
 *            looks: Look[], pictures: [number, number, string][][], texts: string[]}} ClipData
 */

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function partOf(parent, selector, type) {
  const element = parent.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/** @param {HTMLCanvasElement} canvas */
function contextOf(canvas) {
  const context = canvas.getContext("2d", {willReadFrequently: true});
  if (!context) throw new Error("the browser gives no canvas");
  return context;
}

/** @type {Map<string, ImageData>} */
const decodedPieces = new Map();

/** @param {string} id */
function pixelsOfPiece(id) {
  let pixels = decodedPieces.get(id);
  if (!pixels) {
    const image = partOf(document, `#${id}`, HTMLImageElement);
    const size = {width: image.naturalWidth, height: image.naturalHeight};
    const context = contextOf(Object.assign(document.createElement("canvas"), size));
    context.drawImage(image, 0, 0);
    decodedPieces.set(id, pixels = context.getImageData(0, 0, size.width, size.height));
  }
  return pixels;
}

/**
 * The cosine and the sine. A right angle must not move a pixel's centre off an edge.
 * @param {number} degrees
 */
function turnOf(degrees) {
  const turn = [Math.cos(degrees * Math.PI / 180), Math.sin(degrees * Math.PI / 180)];
  return degrees % 90 === 0 ? turn.map(Math.round) : turn;
}

/**
 * One number for a piece's place. A picture is under 2^22 pieces wide.
 * @param {number} column
 * @param {number} row
 */
const pieceKey = (column, row) => row * 2 ** 23 + column;

/**
 * Takes the picture's pixel under the centre of each of the screen's, as the audit does. A canvas's own
 * scaling picks other pixels where a centre falls on an edge.
 * @param {ImageData} screen It is opaque.
 * @param {Look} look
 * @param {number[]} at The pivot on the screen.
 * @param {Map<number, ImageData>} pieces
 * @param {number} side Of a piece.
 */
function drawLook(screen, look, [atX, atY], pieces, side) {
  const {box: [left, top, width, height], pivot = [0, 0], scale = [1, 1], tint = [255, 255, 255, 255]} = look;
  const [cos, sin] = turnOf(look.rotation ?? 0);
  const endX = Math.min(screen.width, atX + left + width);
  const endY = Math.min(screen.height, atY + top + height);
  let lastKey = NaN;
  let piece;
  for (let y = Math.max(0, atY + top); y < endY; ++y) {
    for (let x = Math.max(0, atX + left); x < endX; ++x) {
      const dx = x - atX + 0.5;
      const dy = y - atY + 0.5;
      let u = Math.floor((dx * cos + dy * sin) / scale[0] + pivot[0]);
      let v = Math.floor((dy * cos - dx * sin) / scale[1] + pivot[1]);
      if (look.mirror_x) u = look.mirror_x - 1 - u;
      if (look.mirror_y) v = look.mirror_y - 1 - v;
      const column = Math.floor(u / side);
      const row = Math.floor(v / side);
      if (pieceKey(column, row) !== lastKey) piece = pieces.get(lastKey = pieceKey(column, row));
      u -= column * side;
      v -= row * side;
      if (!piece || u >= piece.width || v >= piece.height) continue;
      const from = 4 * (v * piece.width + u);
      const to = 4 * (y * screen.width + x);
      const alpha = piece.data[from + 3] * tint[3] / (255 * 255);
      for (let c = 0; c < 3 && alpha > 0; ++c)
        screen.data[to + c] += (piece.data[from + c] * tint[c] / 255 - screen.data[to + c]) * alpha;
    }
  }
}

/**
 * A chequer of two greys that stays with the world, so that a moving view is seen to move.
 * @param {ImageData} screen
 * @param {number[]} view
 */
function drawChequer(screen, [viewX, viewY]) {
  const greys = new Uint32Array(Uint8Array.of(0x23, 0x26, 0x2D, 255, 0x2A, 0x2E, 0x36, 255).buffer);
  const pixels = new Uint32Array(screen.data.buffer);
  for (let y = 0; y < screen.height; ++y) {
    for (let x = 0; x < screen.width; ++x) pixels[y * screen.width + x] = greys[((x + viewX) ^ (y + viewY)) >> 3 & 1];
  }
}

class ClipPlayer {
  /** @param {HTMLElement} root */
  constructor(root) {
    /** @type {ClipData} */
    const clip = JSON.parse(root.dataset.clip ?? "");
    /** @type {number[][]} */
    let previous = [];
    this.frames = clip.frames.map(([tick, view, packed, marks]) => {
      previous = packed.flatMap(draw => draw.length > 2 ? [draw] : previous.slice(draw[0], draw[0] + draw[1]));
      return {tick, view, draws: previous, marks};
    });
    this.clip = clip;
    this.root = root;
    this.pictures = clip.pictures.map(
      pieces => new Map(pieces.map(([column, row, id]) => [pieceKey(column, row), pixelsOfPiece(id)])));
    root.prepend(partOf(document, "#clip-player", HTMLTemplateElement).content.cloneNode(true));
    this.canvas = Object.assign(partOf(root, "canvas", HTMLCanvasElement), {width: clip.size[0], height: clip.size[1]});
    this.canvas.style.width = `${clip.size[0] * clip.zoom}px`;
    if (clip.zoom < 1) this.canvas.style.imageRendering = "auto";  // Or a thin bullet may not be seen.
    this.slider = Object.assign(partOf(root, "[type=range]", HTMLInputElement), {max: clip.frames.length - 1});
    this.button = partOf(root, "button", HTMLButtonElement);
    /** The pending animation frame, or 0 while it is paused. */
    this.request = 0;
    this.listen();
    this.show(clip.decisive);
  }

  listen() {
    this.button.onclick = () => this.toggle();
    this.canvas.onclick = () => this.toggle();
    this.slider.oninput = () => this.stopAt(this.slider.valueAsNumber);
    this.root.onchange = () => this.show(this.slider.valueAsNumber);
    this.root.onkeydown = event => {
      // The button, the switches and the list have their own use for these keys.
      if (event.target !== this.root && event.target !== this.slider) return;
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      const now = this.slider.valueAsNumber;
      const frame = {ArrowLeft: now - 1, ArrowRight: now + 1, Home: 0, End: Infinity, Enter: this.clip.decisive}[event.key];
      if (frame !== undefined) this.stopAt(frame);
      else if (event.key === " ") this.toggle();
      else return;
      event.preventDefault();
    };
  }

  /** @param {number} index */
  stopAt(index) {
    cancelAnimationFrame(this.request);
    this.request = 0;
    this.button.textContent = "Play";
    this.show(Math.max(0, Math.min(index, this.clip.frames.length - 1)));
  }

  /** Playing ends on the decisive tick, and from there it starts at the beginning. */
  toggle() {
    const {frames, clip: {decisive, hz}} = this;
    const shown = this.slider.valueAsNumber;
    if (this.request) return this.stopAt(shown);
    let tick = frames[shown === decisive || shown === frames.length - 1 ? 0 : shown].tick;
    /** @type {number | undefined} */
    let before;
    const advance = (/** @type {number} */ now) => {
      tick += (now - (before ?? now)) / 1000 * hz * Number(partOf(this.root, "select", HTMLSelectElement).value);
      before = now;
      const next = frames.findIndex(frame => frame.tick + 1 > tick);
      if (next < 0) return this.stopAt(decisive);
      if (next !== this.slider.valueAsNumber) this.show(frames[next].tick > tick ? next - 1 : next);
      this.request = requestAnimationFrame(advance);
    };
    this.button.textContent = "Pause";
    this.request = requestAnimationFrame(advance);
  }

  /** @param {number} index */
  show(index) {
    const {frames, clip: {decisive, looks, texts, size, piece}} = this;
    const {tick, view, draws, marks} = frames[index];
    const off = [...this.root.querySelectorAll("[type=checkbox]:not(:checked)")].map(box => box.getAttribute("value"));
    const screen = new ImageData(size[0], size[1]);
    drawChequer(screen, view);
    for (const [place, x, y] of draws) {
      const look = looks[place];
      if (!off.includes(look.part ?? ""))
        drawLook(screen, look, [x - view[0], y - view[1]], this.pictures[look.picture], piece);
    }
    contextOf(this.canvas).putImageData(screen, 0, 0);

    const overlay = partOf(this.root, "svg", SVGSVGElement);
    overlay.setAttribute("viewBox", [...view, ...size].join(" "));
    overlay.replaceChildren(...marks.filter(([part]) => !off.includes(texts[part])).map(([part, path, transform, x, y]) => {
      const element = document.createElementNS(overlay.namespaceURI, "path");
      element.setAttribute("class", texts[part]);
      element.setAttribute("d", texts[path]);
      element.setAttribute("transform", `translate(${x} ${y}) ${texts[transform]}`);
      return element;
    }));

    this.slider.valueAsNumber = index;
    const away = tick - frames[decisive].tick;
    const when = away === 0 ? "as tested" : `${Math.abs(away)} ${away < 0 ? "before" : "after"}`;
    partOf(this.root, "output", HTMLOutputElement).value = `tick ${tick}, ${when}`;
    this.root.classList.toggle("decisive", away === 0);
  }
}

// By then the pictures can be read. A clip in a folded cause waits until that is opened.
addEventListener("load", () => {
  for (const root of document.querySelectorAll(".clip")) {
    const fold = root.closest("details");
    const start = () => {
      if (!(root instanceof HTMLElement) || !root.hidden || fold?.open === false) return;
      new ClipPlayer(root);
      root.hidden = false;
      root.previousElementSibling?.setAttribute("hidden", "");
    };
    fold?.addEventListener("toggle", start);
    start();
  }
});
