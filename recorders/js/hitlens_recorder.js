// Records a JavaScript game for hitlens, in a page or in Node.js. docs/recorders.md shows how to use it.
// It does nothing unless HITLENS_RECORD names a file, the page's address has ?hitlens, or start() is given a path.
(function () {
  "use strict";

  /** @typedef {{id: number, [key: string]: any}} Sprite A sprite's keys, as the recording has them. */
  /** @typedef {number | Sprite} Side An id, or an id with the keys as they were when the game tested. */
  /** @typedef {{a: Side, b: Side, by: string}} Claim */
  /** @typedef {Map<number, Record<string, string>>} Sprites Each key as JSON, which is a copy and compares fast. */
  /** @typedef {{write: (text: string) => void, close: () => void}} Sink */

  const inNode = typeof process === "object" && Boolean(process.versions?.node);
  const pageLimit = 256 * 2 ** 20;

  /** @param {Sink} sink @param {string} file */
  const newRun = (sink, file) => ({
    sink,
    file,
    tick: 0,
    camera: "",
    /** @type {Map<string, string>} From the game's name for art to the name in the file. */ art: new Map(),
    /** @type {Map<string, string>} From an art line's keys to the name in the file. */ pictures: new Map(),
    /** @type {Sprites} */ written: new Map(),
    given: newTick(),
  });
  const newTick = () => ({
    /** @type {Sprites} */ sprites: new Map(),
    /** @type {Claim[]} */ hits: [],
    /** @type {Claim[]} */ misses: [],
    /** @type {string[]} */ notes: [],
    camera: "",
  });
  /** @typedef {ReturnType<typeof newRun>} Run */
  /** @type {Run | undefined} */
  let run;
  let lastFile = "";
  /** Whether a run without a path of its own is added to earlier ones. */
  let hasEarlierRuns = false;

  const said = new Set();
  /** @param {string} text */
  function sayOnce(text) {
    if (said.size < 20 && !said.has(text)) console.warn(`hitlens: ${text}`);
    if (said.size < 20) said.add(text);
  }

  /** Does the job only while recording, and keeps its errors from the game.
   * @template T @param {(run: Run) => T} job @returns {T | undefined} */
  function safely(job) {
    try {
      return run && job(run);
    } catch (error) {
      sayOnce(`something was left out of the recording: ${error}`);
    }
  }

  /** Asks in a way that bundlers do not follow. @param {string} name @returns {any} */
  const builtin = (name) => process.getBuiltinModule?.(name) ?? process.mainModule?.require(name);

  /** @param {string} file @param {boolean} append @returns {Sink} */
  function fileSink(file, append) {
    const fs = builtin("fs");
    const handle = fs.openSync(file, append ? "a" : "w");
    return { write: (text) => fs.writeFileSync(handle, text), close: () => fs.closeSync(handle) };
  }

  /** @type {BlobPart[]} */
  let kept = [];
  let keptSize = 0;
  /** @param {boolean} append @returns {Sink} */
  function pageSink(append) {
    if (!append) [kept, keptSize] = [[], 0];
    globalThis.addEventListener("keydown", saveOnF9);
    console.info("hitlens: recording. Press F9 to save.");
    return {
      write(text) {
        if ((keptSize += text.length) > pageLimit) throw new Error("a page keeps at most 256 MiB; F9 saves them");
        // A Blob lies outside the game's heap, where the garbage collector need not visit it.
        if (kept.push(text) > 600) kept = [new Blob(kept)];
      },
      close() {},
    };
  }

  /** @param {KeyboardEvent} event */
  function saveOnF9(event) {
    if (event.key === "F9" && !event.repeat) save();
  }

  /** Downloads what a page has recorded so far. Recording goes on. */
  function save() {
    if (!kept.length) return;
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob(kept));
    link.download = lastFile;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  }

  /** @param {Run} run @param {string} line */
  function write(run, line) {
    try {
      run.sink.write(`${line}\n`);
    } catch (error) {
      console.warn(`hitlens: recording to ${run.file} has stopped: ${error}`);
      close();
    }
  }

  /** Starts a run if recording is switched on, and tells whether it is.
   * @param {{path?: string, [key: string]: any}} [options] A file to replace, and keys of the header. */
  function start(options) {
    stop();
    try {
      const { path, ...header } = options ?? {};
      const asked = new URLSearchParams(globalThis.location?.search).has("hitlens") ? "recording.jsonl" : "";
      const file = path || (inNode ? process.env.HITLENS_RECORD : asked);
      if (!file) return false;
      const line = json({ format: "hitlens-recording", version: 1, ...header });
      const append = !path && hasEarlierRuns;
      run = newRun(inNode ? fileSink(file, append) : pageSink(append), file);
      lastFile = file;
      hasEarlierRuns = !path || (inNode && hasEarlierRuns); // A page holds only one recording.
      write(run, line);
    } catch (error) {
      console.warn(`hitlens: cannot record: ${error}`);
    }
    return Boolean(run);
  }

  function close() {
    safely((run) => run.sink.close());
    run = undefined;
  }

  /** Writes the last tick if it has a claim or a note, and ends the run. */
  function stop() {
    if (run && (run.given.hits.length || run.given.misses.length || run.given.notes.length)) tick();
    close();
  }

  /** Numbers keep four decimals, so that noise in the last digits is no change. @param {any} value @returns {string} */
  function json(value) {
    /** @param {string} _ @param {any} part */
    const tidy = (_, part) => {
      if (typeof part !== "number" || Number.isInteger(part)) return part;
      if (!Number.isFinite(part)) throw new Error(`a number is ${part}`);
      return Math.round(part * 1e4) / 1e4;
    };
    return typeof value === "object" ? JSON.stringify(value, tidy) : JSON.stringify(tidy("", value));
  }

  /** @param {number} width @param {number} height @param {(pen: CanvasRenderingContext2D) => void} draw */
  function painted(width, height, draw) {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    if (!canvas.width || !canvas.height) throw new Error("a picture is empty, or not loaded yet");
    draw(/** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true })));
    return canvas;
  }

  /** Names a picture. Call it again when the picture changes.
   * @param {string} name
   * @param {string | HTMLImageElement | HTMLCanvasElement | ImageBitmap} picture A path, or a loaded picture.
   * @param {Record<string, any>} [keys] Such as `grid`. */
  function art(name, picture, keys) {
    safely((run) => {
      let source;
      if (typeof picture === "string") source = { asset: inNode ? builtin("path").resolve(picture) : picture };
      else {
        const { width, height } = picture;
        const copy = painted(width, height, (pen) => pen.drawImage(picture, 0, 0, width, height));
        source = { png: copy.toDataURL().split(",")[1] };
      }
      const content = json({ ...source, ...keys });
      if (!run.pictures.has(content)) {
        // Earlier ticks keep their picture, so a new one under an old name gets a name of its own.
        const unique = run.art.has(name) ? `${name}~${run.pictures.size}` : String(name);
        run.pictures.set(content, unique);
        write(run, `{"art":${json(unique)},${content.slice(1)}`);
      }
      run.art.set(name, /** @type {string} */ (run.pictures.get(content)));
    });
  }

  /** @param {Run} run @param {Sprite} sprite */
  function encoded(run, { id, ...keys }) {
    if (!Number.isSafeInteger(id)) throw new Error("a sprite's id must be a whole number");
    if ("art" in keys) {
      if (!run.art.has(keys.art)) throw new Error(`there is no art "${keys.art}"`);
      keys.art = run.art.get(keys.art);
    }
    /** @type {Record<string, string>} */
    const texts = {};
    for (const key in keys) if (keys[key] !== undefined && keys[key] !== null) texts[key] = json(keys[key]);
    return texts;
  }

  /** Gives a sprite for this tick. One that is not given is gone.
   * @param {number} id @param {string} art @param {number} x @param {number} y
   * @param {Record<string, any>} [keys] Such as `layer`, `rotation` and `shapes`. */
  function sprite(id, art, x, y, keys) {
    safely((run) => run.given.sprites.set(id, encoded(run, { ...keys, id, art, x: +x, y: +y })));
  }

  /** The file and line of whoever called this function's caller. */
  function callersPlace() {
    const frames = String(new Error().stack).match(/[^/\\(\s@]+:\d+(?=:\d+\)?$)/gm);
    return frames?.[2]?.replace(/\?.*:/, ":") ?? "";
  }

  /** @param {"hits" | "misses"} list @param {Side} a @param {Side} b @param {string} by */
  function claim(list, a, b, by) {
    const copy = (/** @type {Side} */ side) => (typeof side === "object" ? { ...side } : side);
    safely((run) => run.given[list].push({ a: copy(a), b: copy(b), by: String(by) }));
  }
  /** The game says that two sprites collide. @param {Side} a @param {Side} b @param {string} [by] The test's name. */
  function hit(a, b, by) {
    if (run) claim("hits", a, b, by ?? callersPlace());
  }
  /** The game says that they do not. @param {Side} a @param {Side} b @param {string} [by] */
  function miss(a, b, by) {
    if (run) claim("misses", a, b, by ?? callersPlace());
  }

  /** @param {number} x @param {number} y @param {number} width @param {number} height */
  function camera(x, y, width, height) {
    safely((run) => (run.given.camera = json([+x, +y, +width, +height].map(Math.round))));
  }

  /** @param {string} text */
  function note(text) {
    safely((run) => run.given.notes.push(String(text)));
  }

  /** @param {Record<string, string>} keys @param {Record<string, string>} before */
  const changed = (keys, before) => Object.keys(keys).filter((key) => keys[key] !== before[key]);
  /** @param {number} id @param {Record<string, string>} keys @param {string[]} names */
  const spriteText = (id, keys, names) => `{"id":${id}${names.map((key) => `,${json(key)}:${keys[key]}`).join("")}}`;

  /** @param {Run} run @param {Claim[]} claims @param {Set<number>} named Gets the ids that the claims name. */
  function claimTexts(run, claims, named) {
    /** @param {Side} side */
    function sideText(side) {
      const tested = typeof side === "object" ? side : { id: side };
      const known = run.given.sprites.get(tested.id) ?? run.written.get(tested.id);
      if (!known) throw new Error("a hit or a miss names a sprite that was not given");
      named.add(tested.id);
      const keys = encoded(run, tested);
      const names = changed(keys, known);
      return names.length ? spriteText(tested.id, keys, names) : tested.id;
    }
    return claims.flatMap(
      ({ a, b, by }) => safely(() => `{"a":${sideText(a)},"b":${sideText(b)},"by":${json(by)}}`) ?? [],
    );
  }

  /** @param {Sprites} before @param {Sprites} now @param {Set<number>} named @returns {Record<string, any[]>} */
  function spriteChanges(before, now, named) {
    const gone = [...before.keys()].filter((id) => !now.has(id));
    const move = [];
    // `gone` acts after the tick is judged, so what has left already must not collide in it.
    const set = gone.filter((id) => !named.has(id)).map((id) => `{"id":${id},"hidden":true}`);
    for (const [id, keys] of now) {
      const old = before.get(id) ?? {};
      for (const key in old) keys[key] ??= "null"; // That puts a key back to its default.
      const names = changed(keys, old);
      if (names.some((key) => key !== "x" && key !== "y")) set.push(spriteText(id, keys, names));
      else if (names.length) move.push(id, keys.x, keys.y);
    }
    return { set, move, gone };
  }

  /** Ends the tick, and writes what has changed. */
  function tick() {
    safely((run) => {
      const { sprites, hits, misses, notes, camera } = run.given;
      const named = new Set();
      const claims = { hits: claimTexts(run, hits, named), misses: claimTexts(run, misses, named) };
      let line = `{"tick":${run.tick++}`;
      for (const [key, list] of Object.entries({ ...spriteChanges(run.written, sprites, named), ...claims })) {
        if (list.length) line += `,"${key}":[${list.join(",")}]`;
      }
      if (camera && camera !== run.camera) line += `,"camera":${(run.camera = camera)}`;
      if (notes.length) line += `,"note":${json(notes.join("; "))}`;
      [run.written, run.given] = [sprites, newTick()];
      write(run, `${line}}`);
    });
  }

  // The rest is the plug-in for Phaser 3. Phaser's objects are `any`, since this file must not need Phaser.

  /** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
  /** @typedef {{keys: Sprite, box: Box, toFrame: (x: number, y: number) => number[]}} Pose */

  /** @type {WeakMap<object, {id: number, box?: Box}>} Each game object's id, and its bounds in the last tick. */
  const tracks = new WeakMap();
  let nextId = 1;
  /** @type {WeakMap<object, {run: Run, names: Map<object, string>}>} The frames of a texture source that were read. */
  const readFrames = new WeakMap();

  /** Puts `around` in the place of a method of one object.
   * @param {any} object @param {string} name @param {(call: () => any, ...args: any[]) => any} around */
  function wrap(object, name, around) {
    const method = object[name];
    object[name] = (/** @type {any[]} */ ...args) => around(() => method.apply(object, args), ...args);
  }

  /** The name of a frame's art, which is the frame upright and untrimmed. @param {Run} run @param {any} frame */
  function frameArt(run, frame) {
    const { source, cutX, cutY, cutWidth, cutHeight } = frame;
    // A canvas texture's refresh() calls update().
    if (!readFrames.has(source)) wrap(source, "update", (call) => (readFrames.get(source)?.names.clear(), call()));
    let read = readFrames.get(source);
    if (read?.run !== run) readFrames.set(source, (read = { run, names: new Map() }));
    if (!read.names.has(frame)) {
      const name = frame.name === "__BASE" ? frame.texture.key : `${frame.texture.key}/${frame.name}`;
      read.names.set(frame, name);
      const picture = painted(frame.realWidth, frame.realHeight, (pen) => {
        const [width, height] = frame.rotated ? [cutHeight, cutWidth] : [cutWidth, cutHeight];
        pen.translate(frame.x, frame.y);
        if (frame.rotated) pen.transform(0, -1, 1, 0, 0, cutHeight); // Packers turn a frame clockwise.
        pen.drawImage(source.image, cutX, cutY, width, height, 0, 0, width, height);
      });
      art(name, picture);
    }
    return /** @type {string} */ (read.names.get(frame));
  }

  /** The images and sprites that a game object is or holds. @param {any} object @returns {any[]} */
  function picturesOf(object) {
    if (Array.isArray(object?.list)) return object.list.flatMap(picturesOf);
    const source = object?.setCrop && !object.style && !object.displayFrame && object.frame?.source;
    return source && !source.isRenderTexture && !source.isGLTexture && !source.isVideo ? [object] : [];
  }

  /** @param {any} object @returns {boolean} */
  const isShown = (object) =>
    !object || (object.visible !== false && isShown(object.parentContainer ?? object.displayList));

  /** Where Phaser draws a picture, moved by dx and dy. Nothing if the picture cannot be read or has no size.
   * @param {Run} run @param {any} object @returns {Pose | undefined} */
  function poseOf(run, object, dx = 0, dy = 0) {
    const { frame, flipX, flipY } = object;
    const art = safely(() => frameArt(run, frame));
    const [width, height] = [frame.realWidth, frame.realHeight];
    const matrix = object.getWorldTransformMatrix().scale(flipX ? -1 : 1, flipY ? -1 : 1);
    const { a, b, c, d, e, f } = matrix;
    const area = a * d - b * c;
    if (!art || !run.art.has(art) || !area || !Number.isFinite(area + e + f)) return undefined;
    // Phaser flips a frame in its place, or about its pivot if the atlas gave it one.
    const originX = flipX && !frame.customPivot ? width - object.displayOriginX : object.displayOriginX;
    const originY = flipY && !frame.customPivot ? height - object.displayOriginY : object.displayOriginY;
    matrix.translate(-originX, -originY);
    matrix.e += dx;
    matrix.f += dy;
    // With a whole pivot, rounding the position puts the picture's pixels on the world's.
    const pivot = [Math.floor(originX), Math.floor(originY)];
    const [x, y] = [matrix.getX(pivot[0], pivot[1]), matrix.getY(pivot[0], pivot[1])];
    const scaleX = Math.hypot(a, b) * (area < 0 && a < 0 ? -1 : 1);
    const rotation = (Math.atan2(b / scaleX, a / scaleX) * 180) / Math.PI;
    if (!tracks.has(object)) tracks.set(object, { id: nextId++ });
    const id = Number(tracks.get(object)?.id);
    const names = { layer: frame.texture.key, name: object.name || undefined };
    const [left, top] = [
      matrix.e + Math.min(0, a * width) + Math.min(0, c * height),
      matrix.f + Math.min(0, b * width) + Math.min(0, d * height),
    ];
    return {
      keys: { id, art, x, y, pivot, rotation, scale: [scaleX, area / scaleX], hidden: !isShown(object), ...names },
      box: {
        left,
        top,
        right: left + Math.abs(a * width) + Math.abs(c * height),
        bottom: top + Math.abs(b * width) + Math.abs(d * height),
      },
      toFrame: (toX, toY) => [
        pivot[0] + (d * (toX - x) - c * (toY - y)) / area,
        pivot[1] + (a * (toY - y) - b * (toX - x)) / area,
      ],
    };
  }

  /** How far an Arcade body is from its game object, which Phaser brings along only at the end of the frame.
   * A static body has no lead: if it was left behind, that is the game's fault. @param {any} body */
  function leadOf(body) {
    if (!body.transform) return [0, 0];
    const { e, f } = body.gameObject.getWorldTransformMatrix();
    const { scaleX, scaleY, displayOriginX, displayOriginY } = body.transform;
    return [
      body.x - e - scaleX * (body.offset.x - displayOriginX),
      body.y - f - scaleY * (body.offset.y - displayOriginY),
    ];
  }

  /** An Arcade or Matter body in the pixels of a frame. @param {any} body @param {Pose} pose */
  function shapesOf(body, { keys, toFrame }) {
    /** @type {(x: number, y: number, radius: number) => object} */
    const circle = (x, y, radius) => ({
      type: "circle",
      center: toFrame(x, y),
      radius: radius / Math.abs(keys.scale[0]),
    });
    if (body?.parts) {
      return body.parts.slice(body.parts.length > 1 ? 1 : 0).map((/** @type {any} */ part) => {
        if (part.circleRadius) return circle(part.position.x, part.position.y, part.circleRadius);
        return { type: "polygon", outer: part.vertices.map((/** @type {any} */ at) => toFrame(at.x, at.y)) };
      });
    }
    if (!body?.enable || !body.width || !body.height) return [];
    const [dx, dy] = leadOf(body);
    if (body.isCircle) return [circle(body.center.x - dx, body.center.y - dy, body.halfWidth)];
    const { left, top, right, bottom } = body;
    const outer = [
      [left, top],
      [right, top],
      [right, bottom],
      [left, bottom],
    ].map(([x, y]) => toFrame(x - dx, y - dy));
    return [{ type: "polygon", outer }];
  }

  /** @param {any} object @param {Pose} pose */
  function givePose(object, pose) {
    const { id, art, x, y } = pose.keys;
    const holder = object.parentContainer;
    const body = object.body ?? (holder?.body && picturesOf(holder)[0] === object ? holder.body : undefined);
    sprite(id, art, x, y, { ...pose.keys, shapes: shapesOf(body, pose) });
  }

  /** How deep two boxes overlap, across and down. @param {Box} a @param {Box} b */
  const depths = (a, b) => [Math.min(a.right - b.left, b.right - a.left), Math.min(a.bottom - b.top, b.bottom - a.top)];

  /** A game object's pictures as they stand now, moved by `lead`. @param {Run} run @param {any} holder @param {number[]} lead */
  const testedPictures = (run, holder, lead) =>
    picturesOf(holder).flatMap((object) => {
      const pose = poseOf(run, object, lead[0], lead[1]);
      return pose ? [{ object, ...pose }] : [];
    });
  /** @typedef {ReturnType<typeof testedPictures>[0]} Tested */

  /** Claims about the two nearest pictures of two game objects.
   * @param {Run} run @param {"hits" | "misses"} list @param {Tested[]} these @param {Tested[]} those @param {string} by */
  function claimNearest(run, list, these, those, by) {
    const depth = (/** @type {Tested[]} */ [a, b]) => Math.min(...depths(a.box, b.box));
    const [pair] = these.flatMap((a) => those.map((b) => [a, b])).sort((p, q) => depth(q) - depth(p));
    if (!pair) return;
    // The game may destroy them before the tick ends.
    for (const { object } of pair) givePose(object, /** @type {Pose} */ (poseOf(run, object)));
    claim(list, pair[0].keys, pair[1].keys, by);
  }

  /** Bodies that overlap by a hair, as one at rest on another does, would be apart once their positions are rounded.
   * This gives the move of `a` that makes it one pixel. @param {Box} a @param {Box} b */
  function wholePixel(a, b) {
    const [across, down] = depths(a, b).map((depth) => Math.max(0, 1 - depth));
    return [
      across * Math.sign(b.left + b.right - a.left - a.right),
      down * Math.sign(b.top + b.bottom - a.top - a.bottom),
    ];
  }

  /** @param {any} side What Arcade tests: a game object, a body, a group, or an array. @returns {any[]} */
  function bodiesOf(side) {
    if (Array.isArray(side) || side?.isParent) return (side.isParent ? side.getChildren() : side).flatMap(bodiesOf);
    const body = side?.isBody ? side : side?.body;
    return body?.enable && body.gameObject && !body.checkCollision.none ? [body] : [];
  }

  /** Arcade passes over bodies that are apart in silence. These are misses if their art came near since the last tick.
   * @param {Run} run @param {any} world @param {any} first @param {any} second @param {string} by */
  function claimMisses(run, world, first, second, by) {
    /** @param {any} body */
    const swept = (body) =>
      testedPictures(run, body.gameObject, leadOf(body))
        .filter(({ keys }) => !keys.hidden)
        .map((tested) => {
          const [now, last] = [tested.box, tracks.get(tested.object)?.box ?? tested.box];
          const [left, top] = [Math.min(now.left, last.left), Math.min(now.top, last.top)];
          return {
            body,
            tested,
            left,
            top,
            right: Math.max(now.right, last.right),
            bottom: Math.max(now.bottom, last.bottom),
          };
        });
    const these = bodiesOf(first).flatMap(swept);
    const those = second && second !== first ? bodiesOf(second).flatMap(swept) : these;
    for (const [i, a] of these.entries()) {
      for (const b of those === these ? those.slice(i + 1) : those) {
        if (a.right < b.left || b.right < a.left || a.bottom < b.top || b.bottom < a.top) continue;
        if (a.body === b.body || world.canCollide?.(a.body, b.body) === false || world.intersects(a.body, b.body))
          continue;
        claimNearest(run, "misses", [a.tested], [b.tested], by);
      }
    }
  }

  /** @param {any} physics */
  function watchArcade(physics) {
    const { world, add } = physics;
    let place = "";
    /** @param {string} where @param {() => any} call */
    function at(where, call) {
      const outer = place;
      place = where;
      try {
        return call();
      } finally {
        place = outer;
      }
    }
    for (const [object, name] of [
      [physics, "overlap"],
      [physics, "collide"],
      [world, "overlap"],
      [world, "collide"],
    ]) {
      const method = object[name].bind(object);
      object[name] = (/** @type {any[]} */ ...args) => at(run ? callersPlace() : "", () => method(...args));
    }
    for (const [object, name] of [
      [add, "overlap"],
      [add, "collider"],
      [world, "addOverlap"],
      [world, "addCollider"],
    ]) {
      const method = object[name].bind(object);
      object[name] = (/** @type {any[]} */ ...args) => {
        const [where, collider] = [callersPlace(), method(...args)];
        // The factory calls the world, so it comes last here, with the game's line.
        collider.update = () => at(where, () => Object.getPrototypeOf(collider).update.call(collider));
        return collider;
      };
    }
    wrap(world, "collideObjects", (call, first, second) => {
      safely((run) => claimMisses(run, world, first, second, place));
      return call();
    });
    wrap(world, "separate", (call, a, b) => {
      // Separating moves the bodies, so they are noted first.
      const sides = safely((run) => {
        if (!a.gameObject || !b.gameObject || !world.intersects(a, b)) return undefined;
        const [lead, deeper] = [leadOf(a), wholePixel(a, b)];
        return [
          testedPictures(run, a.gameObject, [lead[0] + deeper[0], lead[1] + deeper[1]]),
          testedPictures(run, b.gameObject, leadOf(b)),
        ];
      });
      const collided = call();
      if (collided && sides) safely((run) => claimNearest(run, "hits", sides[0], sides[1], place));
      return collided;
    });
  }

  /** @param {any} world */
  function watchMatter(world) {
    // Matter's own event comes before Phaser's, in which the game may destroy the objects.
    (world.engine.events.collisionStart ??= []).unshift((/** @type {any} */ event) => {
      for (const { collision } of event.pairs) {
        safely((run) => {
          const { parentA, parentB, normal, depth } = collision;
          const deeper = Math.max(0, 1 - depth); // As in wholePixel(). The normal points from B to A.
          const these = testedPictures(run, parentA.gameObject, [-normal.x * deeper, -normal.y * deeper]);
          claimNearest(run, "hits", these, testedPictures(run, parentB.gameObject, [0, 0]), "Matter");
        });
      }
    });
  }

  /** @param {Run} run @param {any} game */
  function recordFrame(run, game) {
    const scenes = game.scene.scenes.filter((/** @type {any} */ { sys }) => sys.isActive() || sys.isPaused());
    for (const object of scenes.flatMap((/** @type {any} */ scene) => picturesOf(scene.sys.displayList))) {
      // What does not scroll with the world, as a score or a far sky, has no place in it.
      const inWorld = object.body || (object.scrollFactorX === 1 && object.scrollFactorY === 1);
      const pose = inWorld && (isShown(object) || object.body?.enable) ? poseOf(run, object) : undefined;
      if (pose) givePose(object, pose);
      Object.assign(tracks.get(object) ?? {}, { box: pose?.box });
    }
    const view = (scenes.find((/** @type {any} */ scene) => scene.physics?.world?.bodies.size) ?? scenes[0])?.sys
      .cameras.main;
    if (view) {
      const [width, height] = [view.displayWidth, view.displayHeight];
      camera(view.scrollX + (view.width - width) / 2, view.scrollY + (view.height - height) / 2, width, height);
    }
    // Phaser may step several times in a frame. What hit in one step did not pass through in the next.
    const pairOf = (/** @type {any} */ { a, b }) => String([a.id ?? a, b.id ?? b].sort());
    const hits = new Set(run.given.hits.filter(({ by }) => !ownTests.has(by)).map(pairOf));
    run.given.misses = run.given.misses.filter((claim) => ownTests.has(claim.by) || !hits.has(pairOf(claim)));
  }

  /** @type {Set<string>} The `by` of claims that the game made itself, which are written as they are. */
  const ownTests = new Set();
  const watched = new WeakSet();
  /** @param {object | undefined} object */
  const firstSight = (object) => object && !watched.has(object) && watched.add(object);

  /** @param {"hits" | "misses"} list @param {any} a @param {any} b @param {string} by */
  function claimObjects(list, a, b, by) {
    ownTests.add(by);
    safely((run) => claimNearest(run, list, testedPictures(run, a, [0, 0]), testedPictures(run, b, [0, 0]), by));
  }

  /** A scene plug-in, which gives the art, the sprites, the camera, the physics' verdicts and the ticks. */
  class PhaserPlugin {
    /** @param {any} scene */
    constructor(scene) {
      const { game, events } = scene.sys;
      if (firstSight(game)) {
        if (!run) start({ hz: game.loop.targetFps, rounding: "nearest" });
        if (run) game.events.on("poststep", () => (safely((run) => recordFrame(run, game)), tick()));
      }
      const watch = () => {
        if (firstSight(scene.physics?.world)) watchArcade(scene.physics);
        if (firstSight(scene.matter?.world)) watchMatter(scene.matter.world);
      };
      // Each start of the scene makes new worlds. A listener that is added at boot comes after that.
      events.once("boot", () => events.on("start", () => safely(watch)));
    }

    /** For the game's own tests of two game objects. @param {any} a @param {any} b @param {string} [by] */
    hit(a, b, by) {
      if (run) claimObjects("hits", a, b, by ?? callersPlace());
    }

    /** @param {any} a @param {any} b @param {string} [by] */
    miss(a, b, by) {
      if (run) claimObjects("misses", a, b, by ?? callersPlace());
    }

    boot() {}
    destroy() {}
  }

  const hitlens = { start, art, sprite, hit, miss, camera, note, tick, stop, save, PhaserPlugin };
  Object.assign(globalThis, { hitlens });
  if (typeof module === "object") module.exports = hitlens;
})();
