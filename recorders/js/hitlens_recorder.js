// Records a JavaScript game for hitlens, in a page or in Node.js. docs/recorders.md shows how to use it.
// It does nothing unless HITLENS_RECORD names a file, the page's address has ?hitlens, or start() is given a path.
(function () {
  "use strict";

  /** @typedef {{id: number, [key: string]: any}} Sprite A sprite's keys, as the recording has them. */
  /** @typedef {number | Sprite} Side An id, or an id with the keys as they were when the game tested. */
  /** @typedef {"box" | "shape" | "pixels"} Kind What the game tested. */
  /** @typedef {{a: Side, b: Side, by: string, kind?: Kind}} Claim */
  /** @typedef {{by: string, hits: number, misses: number, why: string}} Unjudged */
  /** @typedef {Map<number, Record<string, string>>} Sprites Each key as JSON, which is a copy and compares fast. */
  /** @typedef {object} Sink Where the runs go. It replaces an older recording only with the first write.
   * @property {(text: string) => void} write Throws if it fails.
   * @property {(tick: number) => void} fail Says in the recording, if it can, that it was cut short.
   * @property {() => void} close
   * @property {(path: string) => Record<string, string>} source An art line's `asset` or `png` for a path.
   * @property {boolean} hasTick
   * @property {boolean} failed */

  const inNode = typeof process === "object" && Boolean(process.versions?.node);
  const pageLimit = 256 * 2 ** 20;
  const mostProcesses = 10000; // Under one `hitlens record`.
  const mostMessages = 20; // On the console, and in one tick.

  /** @param {Sink} sink @param {string} file */
  const newRun = (sink, file) => ({
    sink,
    file,
    tick: 0,
    camera: "",
    unwritten: "", // The header and the art wait here for the next tick.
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
    /** @type {Map<string, Unjudged>} */ unjudged: new Map(),
    /** @type {Set<string>} */ lost: new Set(),
    camera: "",
  });
  /** @typedef {ReturnType<typeof newRun>} Run */
  /** @type {Run | undefined} */
  let run;
  let lastFile = "";
  /** @type {Sink | undefined} It stays open for later runs, since by then its name may be another process's. */
  let sinkWithoutPath;

  const said = new Set();
  /** @param {string} text */
  function sayOnce(text) {
    if (said.size < mostMessages && !said.has(text)) console.warn(`hitlens: ${text}`);
    if (said.size < mostMessages) said.add(text);
  }

  /** What is wrong with a call. Unlike other errors, its text holds no path, and may go into the recording. */
  class Fault extends Error {}

  /** Does the job only while recording. An error is kept from the game, and noted in the tick.
   * @template T @param {(run: Run) => T} job @returns {T | undefined} */
  function safely(job) {
    try {
      return run && job(run);
    } catch (error) {
      sayOnce(`something was left out of the recording: ${error}`);
      const cause = error instanceof Fault ? error.message : `a ${error instanceof Error ? error.name : "failure"}`;
      if (run && run.given.lost.size < mostMessages) run.given.lost.add(`a call is left out: ${cause}`);
    }
  }

  /** An absolute path or address keeps only its last part, since recordings are shared. @param {any} text */
  const withoutFolders = (text) => String(text).replace(/^(\/|\\\\|[a-z]:[/\\]|[a-z][\w+.-]*:\/\/)(.*[/\\])?/i, "");

  /** @param {number} tick */
  const cutShortLine = (tick) => `\n{"tick":${tick},"lost":["the recorder could not go on"]}\n`;

  /** Asks in a way that bundlers do not follow. @param {string} name @returns {any} */
  const builtin = (name) => process.getBuiltinModule?.(name) ?? process.mainModule?.require(name);

  /** Whether a step that may well fail has worked. @param {() => any} step */
  function succeeds(step) {
    try {
      step();
      return true;
    } catch {
      return false;
    }
  }

  /** The folder of the `hitlens record` that looks after this file, if any. @param {string} file */
  function partsFolder(file) {
    const { HITLENS_PARTS, HITLENS_PARTS_OF } = process.env;
    return HITLENS_PARTS_OF && builtin("path").relative(HITLENS_PARTS_OF, file) === "" ? HITLENS_PARTS : undefined;
  }

  /** Tells `hitlens record` that the recording is not whole. @param {string} file */
  function reportFailure(file) {
    succeeds(() => partsFolder(file) && builtin("fs").unlinkSync(`${partsFolder(file)}/whole`));
  }

  /** A file in Node.js. docs/recorders.md describes its steps under "Sharing the file". @implements {Sink} */
  class FileSink {
    /** Throws if the file cannot be written, and leaves what it holds alone. @param {string} file */
    constructor(file) {
      this.fs = builtin("fs");
      this.hasTick = this.failed = false;
      this.handle = -1;
      this.path = this.target = builtin("path").resolve(file);
      if (!partsFolder(this.target)) this.open(this.target);
      this.isStream = this.fs.statSync(this.target, { throwIfNoEntry: false })?.isFile() === false;
      if (this.isStream) return; // A pipe's reader would take a close for the end.
      if (this.handle >= 0) this.target = this.fs.realpathSync(this.target);
      this.close();
    }

    /** @param {string} path */
    open(path) {
      this.close();
      this.handle = this.fs.openSync(path, "a");
      this.path = path;
    }

    close() {
      if (this.handle >= 0) succeeds(() => this.fs.closeSync(this.handle));
      this.handle = -1;
    }

    size() {
      return this.fs.fstatSync(this.handle).size;
    }

    /** @param {string} text */
    write(text) {
      if (this.hasTick) this.fs.writeFileSync(this.handle, text);
      else this.writeFirst(text);
      this.hasTick = true;
    }

    /** Of the processes that rename the marker at once, only one succeeds. @param {string | undefined} folder */
    takeNumber(folder) {
      for (let n = 1; folder && n <= mostProcesses; n++) {
        if (succeeds(() => this.fs.renameSync(`${folder}/next-${n}`, `${folder}/next-${n + 1}`))) return n;
      }
      return 0;
    }

    /** @param {string} text */
    writeFirst(text) {
      const folder = partsFolder(this.target);
      const number = this.takeNumber(folder);
      if (number > 1 || this.handle < 0) this.open(number > 1 ? `${folder}/${number}.jsonl` : this.target);
      if (this.isStream || this.size() === 0) {
        this.fs.writeFileSync(this.handle, text);
        // If it is longer, another process began at the same moment.
        if (this.isStream || this.size() <= Buffer.byteLength(text)) return;
      }
      // A game that outlives its `hitlens record` gets no number, and the file then holds that record's runs.
      const mayReplace = folder ? number > 0 : this.holdsARecording();
      this.replace(text, number === 1 ? `${folder}/0.jsonl` : "", mayReplace);
    }

    /** By its name, or else by its header. */
    holdsARecording() {
      if (/\.jsonl$/i.test(this.target)) return true;
      const head = Buffer.alloc(256); // A recording names its format within these bytes.
      const handle = this.fs.openSync(this.target, "r");
      this.fs.readSync(handle, head, 0, head.length, 0);
      this.fs.closeSync(handle);
      return head.includes("hitlens-recording");
    }

    /** Writes a new file beside the target, and only then gives it the target's name.
     * @param {string} text @param {string} oldName Where the file that is replaced goes, if anywhere.
     * @param {boolean} mayReplace Without it, the new file keeps its own name. */
    replace(text, oldName, mayReplace) {
      const { mode } = this.fs.fstatSync(this.handle);
      this.open(`${this.target}.${builtin("crypto").randomUUID()}.jsonl`);
      try {
        this.fs.writeFileSync(this.handle, text);
      } catch (error) {
        this.close();
        this.fs.unlinkSync(this.path);
        throw error;
      }
      succeeds(() => this.fs.fchmodSync(this.handle, mode));
      if (oldName) succeeds(() => this.fs.renameSync(this.target, oldName));
      if (mayReplace && succeeds(() => this.fs.renameSync(this.path, this.target))) this.path = this.target;
      else sayOnce(`${this.target} is not replaced, so this run goes to ${this.path}`);
    }

    /** The disk may be full, so the line takes the place of the file's last bytes if it must. @param {number} tick */
    fail(tick) {
      reportFailure(this.target);
      const line = cutShortLine(tick);
      if (this.hasTick && !succeeds(() => this.fs.writeFileSync(this.handle, line))) {
        succeeds(() => this.overwriteEnd(line));
      }
      this.close();
    }

    /** @param {string} line */
    overwriteEnd(line) {
      const own = this.fs.fstatSync(this.handle);
      if (own.size <= line.length || this.fs.statSync(this.path).ino !== own.ino) return;
      this.close();
      this.handle = this.fs.openSync(this.path, "r+");
      this.fs.writeSync(this.handle, line, own.size - line.length);
    }

    /** Names art from the recording's folder. For a pipe, the working folder stands in for that.
     * @param {string} file @returns {Record<string, string>} */
    source(file) {
      const { basename, dirname, isAbsolute, join, relative, resolve, sep } = builtin("path");
      // Only the folder's links are followed, since the files that go with the art are found by its name.
      let folder = dirname(resolve(file));
      succeeds(() => (folder = this.fs.realpathSync(folder)));
      const asset = relative(this.isStream ? "." : dirname(this.target), join(folder, basename(file)));
      if (!isAbsolute(asset)) return { asset: asset.replaceAll(sep, "/") };
      if (!/\.png$/i.test(file)) throw new Fault("art on another drive than the recording must be a PNG file");
      return { png: this.fs.readFileSync(file, "base64") };
    }
  }

  /** @type {BlobPart[]} */
  let kept = [];
  let keptSize = 0;

  /** The one recording that a page holds in memory. @implements {Sink} */
  class PageSink {
    /** @param {string} file */
    constructor(file) {
      this.file = file;
      this.hasTick = this.failed = false;
      globalThis.addEventListener("keydown", saveOnF9);
      console.info("hitlens: recording. Press F9 to save.");
    }

    /** @param {string} text */
    write(text) {
      if (!this.hasTick) {
        [kept, keptSize, lastFile] = [[], 0, this.file];
        if (sinkWithoutPath !== this) sinkWithoutPath = undefined; // Its runs have just been replaced.
      }
      this.hasTick = true;
      if ((keptSize += text.length) > pageLimit) throw new Error("a page keeps at most 256 MiB; F9 saves them");
      // A Blob lies outside the game's heap, where the garbage collector need not visit it.
      if (kept.push(text) > 600) kept = [new Blob(kept)];
    }

    /** @param {number} tick */
    fail(tick) {
      if (this.hasTick) kept.push(cutShortLine(tick));
    }

    close() {}

    /** Names art from the page's folder, where the download then belongs.
     * @param {string} file @returns {Record<string, string>} */
    source(file) {
      if (file.startsWith("data:")) return { png: file };
      const [art, page] = [new URL(file, location.href), new URL(".", location.href)];
      if (art.origin !== page.origin) throw new Fault("art from another site must be given as a picture");
      const [to, from] = [art.pathname.split("/"), page.pathname.split("/").slice(0, -1)];
      while (from.length && from[0] === to[0]) [from, to].forEach((names) => names.shift());
      return { asset: "../".repeat(from.length) + decodeURIComponent(to.join("/")) };
    }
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

  /** Ends the run before its time. @param {Run} run @param {any} cause */
  function fail(run, cause) {
    console.warn(`hitlens: recording to ${run.file} has stopped: ${cause}`);
    run.sink.failed = true;
    run.sink.fail(run.tick);
    endRun();
  }

  /** A game that gives up before its first tick must not replace an older recording. */
  function stopAtExit() {
    if (run?.sink.hasTick) stop();
    else if (run?.given.hits.length || run?.given.misses.length) fail(run, "the game never ended a tick");
  }

  /** Starts a run if recording is switched on, and tells whether it is.
   * @param {{path?: string, [key: string]: any}} [options] A file to replace, and keys of the header. */
  function start(options) {
    stop();
    let file;
    try {
      const { path, ...header } = options ?? {};
      const asked = new URLSearchParams(globalThis.location?.search).has("hitlens") ? "recording.jsonl" : "";
      file = path || (inNode ? process.env.HITLENS_RECORD : asked);
      if (!file) return false;
      const line = json({ format: "hitlens-recording", version: 1, ...header });
      const sink = (!path && sinkWithoutPath) || (inNode ? new FileSink(file) : new PageSink(file));
      if (sink.failed) return false;
      if (!path) sinkWithoutPath = sink;
      run = { ...newRun(sink, file), unwritten: `${line}\n` };
      if (inNode) process.off("exit", stopAtExit).on("exit", stopAtExit);
    } catch (error) {
      console.warn(`hitlens: cannot record: ${error}`);
      if (inNode && file) reportFailure(file);
    }
    return Boolean(run);
  }

  function endRun() {
    if (run && run.sink !== sinkWithoutPath) run.sink.close();
    run = undefined;
  }

  /** Writes the last tick if it has a claim or a note, and ends the run. Node.js's exit does the same, once a tick
   * has ended. */
  function stop() {
    const { hits, misses, notes, unjudged, lost } = run?.given ?? newTick();
    if (hits.length + misses.length + notes.length + unjudged.size + lost.size > 0) tick();
    endRun();
  }

  /** Numbers keep four decimals, so that noise in the last digits is no change. @param {any} value @returns {string} */
  function json(value) {
    /** @param {string} _ @param {any} part */
    const tidy = (_, part) => {
      if (typeof part !== "number" || Number.isInteger(part)) return part;
      if (!Number.isFinite(part)) throw new Fault(`a number is ${part}`);
      return Math.round(part * 1e4) / 1e4;
    };
    return typeof value === "object" ? JSON.stringify(value, tidy) : JSON.stringify(tidy("", value));
  }

  /** @param {number} width @param {number} height @param {(pen: CanvasRenderingContext2D) => void} draw */
  function painted(width, height, draw) {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    if (!canvas.width || !canvas.height) throw new Fault("a picture is empty, or not loaded yet");
    draw(/** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true })));
    return canvas;
  }

  /** @param {Run} run @param {Record<string, any>} keys */
  function withRelativeMask(run, keys) {
    const mask = keys.mask_asset;
    if (typeof mask !== "string" || withoutFolders(mask) === mask) return keys;
    const { asset } = run.sink.source(mask);
    if (!asset) throw new Fault("a mask_asset must be on the recording's drive");
    return { ...keys, mask_asset: asset };
  }

  /** Names a picture. Call it again when the picture changes.
   * @param {string} name
   * @param {string | HTMLImageElement | HTMLCanvasElement | ImageBitmap} picture A path, or a loaded picture.
   * @param {Record<string, any>} [keys] Such as `grid`. */
  function art(name, picture, keys) {
    safely((run) => {
      let source;
      if (typeof picture === "string") source = run.sink.source(picture);
      else {
        const { width, height } = picture;
        const copy = painted(width, height, (pen) => pen.drawImage(picture, 0, 0, width, height));
        source = { png: copy.toDataURL().split(",")[1] };
      }
      const content = json({ ...source, ...withRelativeMask(run, keys ?? {}) });
      if (!run.pictures.has(content)) {
        // Earlier ticks keep their picture, so a new one under an old name gets a name of its own.
        const plain = withoutFolders(name);
        const unique = run.art.has(name) || plain !== String(name) ? `${plain}~${run.pictures.size}` : plain;
        run.pictures.set(content, unique);
        run.unwritten += `{"art":${json(unique)},${content.slice(1)}\n`;
      }
      run.art.set(name, /** @type {string} */ (run.pictures.get(content)));
    });
  }

  /** @param {Run} run @param {Sprite} sprite */
  function encoded(run, { id, ...keys }) {
    if (!Number.isSafeInteger(id)) throw new Fault("a sprite's id must be a whole number");
    if ("art" in keys) {
      if (!run.art.has(keys.art)) throw new Fault(`there is no art "${withoutFolders(keys.art)}"`);
      keys.art = run.art.get(keys.art);
    }
    keys = withRelativeMask(run, keys);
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

  /** @param {"hits" | "misses"} list @param {Side} a @param {Side} b @param {string} by @param {Kind} [kind] */
  function claim(list, a, b, by, kind) {
    const copy = (/** @type {Side} */ side) => (typeof side === "object" ? { ...side } : side);
    safely((run) => {
      if (kind && !["box", "shape", "pixels"].includes(kind)) throw new Fault("a kind must be box, shape or pixels");
      run.given[list].push({ a: copy(a), b: copy(b), by: String(by), kind });
    });
  }
  /** The game says that two sprites collide.
   * @param {Side} a @param {Side} b @param {string} [by] The test's name. @param {Kind} [kind] */
  function hit(a, b, by, kind) {
    if (run) claim("hits", a, b, by ?? callersPlace(), kind);
  }
  /** The game says that they do not. @param {Side} a @param {Side} b @param {string} [by] @param {Kind} [kind] */
  function miss(a, b, by, kind) {
    if (run) claim("misses", a, b, by ?? callersPlace(), kind);
  }

  /** Counts a test that ran, and that cannot be written as a claim.
   * @param {Run} run @param {"hits" | "misses"} list @param {string} by @param {string} why */
  function countUnjudged(run, list, by, why) {
    const entry = run.given.unjudged.get(by + why) ?? { by: withoutFolders(by), hits: 0, misses: 0, why };
    entry[list]++;
    run.given.unjudged.set(by + why, entry);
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
      if (!known) throw new Fault("a hit or a miss names a sprite that was not given");
      named.add(tested.id);
      const keys = encoded(run, tested);
      const names = changed(keys, known);
      return names.length ? spriteText(tested.id, keys, names) : tested.id;
    }
    return claims.flatMap(({ a, b, by, kind }) => {
      const test = `"by":${json(withoutFolders(by))}${kind ? `,"kind":"${kind}"` : ""}`;
      return safely(() => `{"a":${sideText(a)},"b":${sideText(b)},${test}}`) ?? [];
    });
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

  /** @param {Run} run */
  function writeTick(run) {
    const { sprites, hits, misses, notes, camera, unjudged, lost } = run.given;
    const named = new Set();
    const claims = { hits: claimTexts(run, hits, named), misses: claimTexts(run, misses, named) };
    const leftOut = { unjudged: [...unjudged.values()].map(json), lost: [...lost].map(json) };
    let line = `{"tick":${run.tick++}`;
    const lists = { ...spriteChanges(run.written, sprites, named), ...claims, ...leftOut };
    for (const [key, list] of Object.entries(lists)) {
      if (list.length) line += `,"${key}":[${list.join(",")}]`;
    }
    if (camera && camera !== run.camera) line += `,"camera":${(run.camera = camera)}`;
    if (notes.length) line += `,"note":${json(notes.join("; "))}`;
    run.sink.write(`${run.unwritten}${line}}\n`);
    [run.written, run.given, run.unwritten] = [sprites, newTick(), ""];
  }

  /** Ends the tick, and writes what has changed. */
  function tick() {
    try {
      if (run) writeTick(run);
    } catch (error) {
      if (run) fail(run, error);
    }
  }

  // The rest is the plug-in for Phaser 3. Phaser's objects are `any`, since this file must not need Phaser.

  /** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
  /** @typedef {{keys: Sprite, box: Box, toFrame: (x: number, y: number) => number[], isExact: boolean}} Pose */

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

  /** @param {any} object @returns {boolean} */
  const isIgnored = (object) =>
    Boolean(object && (object.data?.values?.hitlens_ignore || isIgnored(object.parentContainer)));

  /** The images and sprites that a game object is or holds. @param {any} object @returns {any[]} */
  function picturesOf(object) {
    if (isIgnored(object)) return [];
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
    if (!Number.isFinite(area + e + f)) run.given.lost.add("a sprite is left out, because its place is NaN");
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
    const names = { layer: withoutFolders(frame.texture.key), name: object.name || undefined };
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
      // The format has no crop and no skew. A skew of a thousandth is rounding, and moves no pixel.
      isExact: !object.isCropped && Math.abs(a * c + b * d) < 1e-3 * Math.abs(area),
      toFrame: (toX, toY) => [
        pivot[0] + (d * (toX - x) - c * (toY - y)) / area,
        pivot[1] + (a * (toY - y) - b * (toX - x)) / area,
      ],
    };
  }

  /** How far an Arcade body is from its game object, which Phaser brings along only at the end of the frame.
   * A static body has no lead: if it was left behind, that is the game's fault. @param {any} body */
  function leadOf(body) {
    if (!body.transform || !body.gameObject?.getWorldTransformMatrix) return [0, 0];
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
   * @param {Run} run @param {"hits" | "misses"} list @param {Tested[]} these @param {Tested[]} those
   * @param {string} by @param {Kind} [kind] */
  function claimNearest(run, list, these, those, by, kind) {
    const depth = (/** @type {Tested[]} */ [a, b]) => Math.min(...depths(a.box, b.box));
    const [pair] = these.flatMap((a) => those.map((b) => [a, b])).sort((p, q) => depth(q) - depth(p));
    if (!pair) return countUnjudged(run, list, by, "one of the two has no image or sprite, as with a zone or a shape");
    if (!pair[0].isExact || !pair[1].isExact) return countUnjudged(run, list, by, "a sprite is cropped or skewed");
    // The game may destroy them before the tick ends.
    for (const { object } of pair) givePose(object, /** @type {Pose} */ (poseOf(run, object)));
    claim(list, pair[0].keys, pair[1].keys, by, kind);
  }

  /** @param {any} a An Arcade body. @param {any} b @returns {Kind} */
  const arcadeKind = (a, b) => (a.isCircle || b.isCircle ? "shape" : "box");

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
    /** A body that was made or woken just before the step has moved before any tick showed it.
     * @param {any} body @param {Tested} tested @returns {Tested} */
    function beforeFirstStep(body, tested) {
      if (!body.prev || body.prev.equals(body.position) || tracks.get(tested.object)?.box) return tested;
      const [dx, dy] = leadOf(body);
      return { ...tested, ...poseOf(run, tested.object, dx + body.prev.x - body.x, dy + body.prev.y - body.y) };
    }
    /** @param {any} body */
    const swept = (body) =>
      testedPictures(run, body.gameObject, leadOf(body))
        .filter(({ keys }) => !keys.hidden)
        .map((tested) => {
          const start = beforeFirstStep(body, tested);
          const [now, last] = [tested.box, tracks.get(tested.object)?.box ?? start.box];
          const [left, top] = [Math.min(now.left, last.left), Math.min(now.top, last.top)];
          return {
            body,
            tested,
            start,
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
        const kind = arcadeKind(a.body, b.body);
        // The audit sweeps from one miss of a tick to the next, so this gives a first step its start.
        if ((a.start !== a.tested || b.start !== b.tested) && Math.min(...depths(a.start.box, b.start.box)) <= 0) {
          claimNearest(run, "misses", [a.start], [b.start], by, kind);
        }
        claimNearest(run, "misses", [a.tested], [b.tested], by, kind);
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
    wrap(world, "collideSpriteVsTilesHandler", (call, object, tiles) => {
      const isCounted = !isIgnored(object) && !isIgnored(tiles[0]?.tilemapLayer);
      const collided = call();
      const why = "tile maps are not recorded";
      if (isCounted) safely((run) => countUnjudged(run, collided ? "hits" : "misses", place, why));
      return collided;
    });
    wrap(world, "separate", (call, a, b, process) => {
      // Separating moves the bodies, so they are noted first.
      const sides = safely((run) => {
        if (!world.intersects(a, b) || isIgnored(a.gameObject) || isIgnored(b.gameObject)) return undefined;
        const [lead, deeper] = [leadOf(a), wholePixel(a, b)];
        return [
          testedPictures(run, a.gameObject, [lead[0] + deeper[0], lead[1] + deeper[1]]),
          testedPictures(run, b.gameObject, leadOf(b)),
        ];
      });
      const collided = call();
      if (collided && sides) safely((run) => claimNearest(run, "hits", sides[0], sides[1], place, arcadeKind(a, b)));
      else if (sides && process) safely((run) => countUnjudged(run, "misses", place, "its process callback refused"));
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
          // The world's bounds are no sprite, and are not meant to be.
          const walls = Object.values(world.walls);
          if ([parentA, parentB].some((body) => isIgnored(body.gameObject) || walls.includes(body))) return;
          const deeper = Math.max(0, 1 - depth); // As in wholePixel(). The normal points from B to A.
          const these = testedPictures(run, parentA.gameObject, [-normal.x * deeper, -normal.y * deeper]);
          claimNearest(run, "hits", these, testedPictures(run, parentB.gameObject, [0, 0]), "Matter", "shape");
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

  /** @param {"hits" | "misses"} list @param {any} a @param {any} b @param {string} by @param {Kind} [kind] */
  function claimObjects(list, a, b, by, kind) {
    ownTests.add(by);
    safely((run) => {
      if (!a?.type || !b?.type) throw new Fault("a hit or a miss needs two game objects");
      if (isIgnored(a) || isIgnored(b)) return;
      claimNearest(run, list, testedPictures(run, a, [0, 0]), testedPictures(run, b, [0, 0]), by, kind);
    });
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

    /** For the game's own tests of two game objects.
     * @param {any} a @param {any} b @param {string} [by] @param {Kind} [kind] */
    hit(a, b, by, kind) {
      if (run) claimObjects("hits", a, b, by ?? callersPlace(), kind);
    }

    /** @param {any} a @param {any} b @param {string} [by] @param {Kind} [kind] */
    miss(a, b, by, kind) {
      if (run) claimObjects("misses", a, b, by ?? callersPlace(), kind);
    }

    boot() {}
    destroy() {}
  }

  const hitlens = { start, art, sprite, hit, miss, camera, note, tick, stop, save, PhaserPlugin };
  Object.assign(globalThis, { hitlens });
  if (typeof module === "object") module.exports = hitlens;
})();
