// Records a JavaScript game for hitlens, in a page or in Node.js. docs/record-by-calls.md and docs/record-phaser.md
// show how to use it.
// It does nothing unless HITLENS_RECORD names a file, the page's address has ?hitlens, or start() is given a path.
(function () {
  "use strict";

  /** @typedef {{id: number, [key: string]: any}} Sprite A sprite's keys, as the recording has them. */
  /** @typedef {number | Sprite} Side An id, or an id with the keys as they were when the game tested. */
  /** @typedef {"box" | "shape" | "pixels"} Kind What the game tested. */
  /** @typedef {{a: Side, b: Side, by: string, kind?: Kind}} Claim */
  /** @typedef {{by: string, hits: number, misses: number, why: string}} Unjudged */
  /** @typedef {Map<number, Record<string, string>>} Sprites Each key as JSON, which is a copy and compares fast. */
  /** @typedef {{written: string}} Art An art line, by its name in the file. */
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
  const mostCells = 2 ** 22; // In one level.
  const whitePixel = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAAC0lEQVR42mP4DwQACfsD/Wj6HMwAAAAASUVORK5CYII=";

  /** @param {Sink} sink @param {string} file */
  const newRun = (sink, file) => ({
    sink,
    file,
    tick: 0,
    camera: "",
    unwritten: "", // The header and the art wait here for the next tick.
    /** @type {string[]} The layers that the header calls complete. */ complete: [],
    /** @type {Map<string, Art>} By the game's name for it. */ art: new Map(),
    /** @type {Map<string, Art>} By the line's keys. */ pictures: new Map(),
    /** @type {Set<string>} Those of the art lines. */ names: new Set(),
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
      const asset = fromPage(file);
      if (!asset) throw new Fault("art from another site must be given as a picture");
      return { asset };
    }
  }

  /** The path from the page's folder to an address, if that is a file of the same site. @param {string} address */
  function fromPage(address) {
    if (!address || !globalThis.location?.pathname.startsWith("/")) return undefined;
    const [file, page] = [new URL(address, location.href), new URL(".", location.href)];
    if (file.protocol !== page.protocol || file.host !== page.host) return undefined;
    const [to, from] = [file.pathname.split("/"), page.pathname.split("/").slice(0, -1)];
    while (from.length && from[0] === to[0]) [from, to].forEach((names) => names.shift());
    return "../".repeat(from.length) + decodeURIComponent(to.join("/"));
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
      const line = json({ format: "hitlens-recording", version: 1, engine: "js", ...header });
      const sink = (!path && sinkWithoutPath) || (inNode ? new FileSink(file) : new PageSink(file));
      if (sink.failed) return false;
      if (!path) sinkWithoutPath = sink;
      run = { ...newRun(sink, file), unwritten: `${line}\n`, complete: [header.complete ?? []].flat(2) };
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

  /** Writes an art line, unless the run has one with the same keys.
   * @param {Run} run @param {string} name @param {string} keys A JSON object. @returns {Art} */
  function writeArt(run, name, keys) {
    let art = run.pictures.get(keys);
    if (art) return art;
    // Earlier ticks keep their picture, so a new one under an old name gets a name of its own.
    let written = withoutFolders(name);
    while (run.names.has(written)) written += `~${run.pictures.size}`;
    run.names.add(written);
    run.pictures.set(keys, (art = { written }));
    run.unwritten += `{"art":${json(written)},${keys.slice(1)}\n`;
    return art;
  }

  /** An art line's keys for a canvas. @param {HTMLCanvasElement} canvas @param {string} [address] Of its file. */
  const embedded = (canvas, address = "") => ({ png: canvas.toDataURL().split(",")[1], source: fromPage(address) });

  /** Scaled and tinted, this is any plain rectangle. @param {Run} run */
  const whiteArt = (run) => writeArt(run, "white", `{"png":"${whitePixel}"}`);

  /** @param {Run} run @param {string | Art} name @returns {Art} */
  function artNamed(run, name) {
    const art = typeof name === "object" ? name : run.art.get(name);
    if (!art?.written) throw new Fault(`there is no art "${withoutFolders(name)}"`);
    return art;
  }

  /** Names a picture, or the file of a level. Call it again when the picture changes.
   * @param {string} name
   * @param {string | HTMLImageElement | HTMLCanvasElement | ImageBitmap} picture A path, or a loaded picture.
   * @param {Record<string, any>} [keys] Such as `grid`. */
  function art(name, picture, keys) {
    safely((run) => {
      let content;
      if (typeof picture === "string") content = run.sink.source(picture);
      else {
        const { width, height } = picture;
        const copy = painted(width, height, (pen) => pen.drawImage(picture, 0, 0, width, height));
        content = embedded(copy, "src" in picture ? picture.src : "");
      }
      const source = keys?.source ? { source: withoutFolders(keys.source) } : {};
      run.art.set(name, writeArt(run, name, json({ ...content, ...withRelativeMask(run, keys ?? {}), ...source })));
    });
  }

  /** Writes a tile map's art line.
   * @param {Run} run @param {string} name @param {number[]} cell @param {number} columns @param {number} rows
   * @param {(index: number) => any} kindAt The same value for cells that are alike, and undefined for an empty one.
   * @param {(index: number) => Record<string, any>} tileAt A tile's keys. It is asked once for each kind. */
  function writeTileMap(run, name, cell, columns, rows, kindAt, tileAt) {
    if (!(columns >= 1 && rows >= 1 && columns * rows <= mostCells)) {
      throw new Fault(`a level must have from 1 to ${mostCells} cells`);
    }
    const numbers = new Map([[undefined, 0]]);
    const tiles = new Map();
    const cells = Array.from({ length: columns * rows }, (_, index) => {
      const kind = kindAt(index);
      if (!numbers.has(kind)) {
        const tile = json(tileAt(index));
        if (tile !== "{}" && !tiles.has(tile)) tiles.set(tile, tiles.size + 1);
        numbers.set(kind, tiles.get(tile) ?? 0);
      }
      return numbers.get(kind);
    });
    const keys = `"cell":${json(cell)},"columns":${columns},"tiles":[${[...tiles.keys()]}],"cells":[${cells}]`;
    return writeArt(run, name, `{"tile_map":{${keys}}}`);
  }

  /** @typedef {number[] | ((tile: number) => boolean)} TileChoice Some tile numbers, or a test of one. */
  /** @typedef {object} Level
   * @property {ArrayLike<number> | ArrayLike<number>[]} grid Rows of tile numbers, or one list with `columns`.
   * @property {number} [columns]
   * @property {number[]} cell The width and height of a cell, and of a tile in the sheet.
   * @property {string} [art] The sheet's name. Without it nothing is drawn.
   * @property {number} [sheet_columns] How many tiles the sheet has in a row.
   * @property {number} [first] The number of the sheet's first tile; 1. Lower ones are not drawn.
   * @property {number} [margin] Pixels around the sheet's tiles.
   * @property {number} [spacing] Pixels between them.
   * @property {TileChoice} [solid]
   * @property {TileChoice} [one_way] Tiles that only stop a fall. */

  /** @param {Run} run @param {Level} level @param {number} value A tile number, with Tiled's flips in its top bits. */
  function tileOfSheet(run, { art, cell, sheet_columns = 0, first = 1, margin = 0, spacing = 0, ...level }, value) {
    if (!Number.isInteger(value)) throw new Fault("a level's grid must hold whole numbers");
    // With its three flips, a tile's number in an Int32Array is negative, but far below the -1 of an empty cell.
    const bits = value < 0 && value > -(2 ** 16) ? 0 : value >>> 29;
    const number = bits ? value & (2 ** 29 - 1) : value;
    const isIn = (/** @type {TileChoice} */ choice = []) =>
      (typeof choice === "function" ? choice(number) : choice.includes(number)) ? true : undefined;
    const collision = { solid: isIn(level.solid) ?? isIn(level.one_way), one_way: isIn(level.one_way) };
    if (art === undefined || number < first) return collision;
    if (!(sheet_columns >= 1)) throw new Fault("a level with art needs sheet_columns");
    const place = [(number - first) % sheet_columns, Math.floor((number - first) / sheet_columns)];
    const region = [...place.map((at, axis) => margin + at * (cell[axis] + spacing)), ...cell];
    const [flip_x, flip_y, transpose] = [4, 2, 1].map((bit) => (bits & bit ? true : undefined));
    return { art: artNamed(run, art).written, region, transpose, flip_x, flip_y, ...collision };
  }

  /** Names a grid of tiles as art, which `sprite` then places. Call it again when a tile changes.
   * @param {string} name @param {Level} level */
  function level(name, level) {
    safely((run) => {
      const { grid, cell } = /** @type {{grid: any, cell: number[]}} */ (level);
      if (cell?.length !== 2 || !cell.every((side) => side > 0)) throw new Fault("a level's cell must be [w, h]");
      const hasRows = typeof grid[0] === "object";
      const columns = hasRows ? [...grid].reduce((most, row) => Math.max(most, row.length), 0) : (level.columns ?? 0);
      if (!hasRows && grid.length % columns !== 0) throw new Fault("a level's grid must be whole rows of `columns`");
      /** @param {number} index */
      const valueAt = (index) =>
        (hasRows ? grid[Math.floor(index / columns)][index % columns] : grid[index]) ?? undefined;
      const tileAt = (/** @type {number} */ index) => tileOfSheet(run, level, valueAt(index));
      const rows = hasRows ? grid.length : grid.length / columns;
      run.art.set(name, writeTileMap(run, name, cell, columns, rows, valueAt, tileAt));
    });
  }

  /** @param {Run} run @param {Sprite} sprite */
  function encoded(run, { id, ...keys }) {
    if (!Number.isSafeInteger(id)) throw new Fault("a sprite's id must be a whole number");
    if (keys.art !== undefined && keys.art !== null) keys.art = artNamed(run, keys.art).written;
    keys = withRelativeMask(run, keys);
    /** @type {Record<string, string>} */
    const texts = {};
    for (const key in keys) if (keys[key] !== undefined && keys[key] !== null) texts[key] = json(keys[key]);
    return texts;
  }

  /** Gives a sprite for this tick, above those given before it. One that is not given is gone.
   * @param {number} id @param {string | Art | null} art Null for a collider that has only `shapes`.
   * @param {number} x @param {number} y
   * @param {Record<string, any>} [keys] Such as `layer`, `rotation` and `shapes`. */
  function sprite(id, art, x, y, keys) {
    safely((run) => {
      if ((art ?? null) === null && !keys?.shapes?.length) throw new Fault("a sprite needs art or shapes");
      run.given.sprites.set(id, encoded(run, { ...keys, id, art, x: +x, y: +y }));
    });
  }

  /** Gives a sprite that is drawn and never judged.
   * @param {number} id @param {string | null} art Null for one white pixel, to `scale` and `tint`.
   * @param {number} x @param {number} y @param {Record<string, any>} [keys] */
  function backdrop(id, art, x, y, keys) {
    if (run) sprite(id, art === null ? whiteArt(run) : art, x, y, { layer: "backdrop", ...keys, backdrop: true });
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
    safely((run) => (run.given.camera = json([+x, +y, Math.round(width), Math.round(height)])));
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
      if (!known && !tested.art) throw new Fault("a hit or a miss names a sprite that was not given");
      if (known?.backdrop === "true") throw new Fault("a hit or a miss names a backdrop");
      named.add(tested.id);
      const keys = encoded(run, tested);
      const names = changed(keys, known ?? {});
      return names.length ? spriteText(tested.id, keys, names) : tested.id;
    }
    return claims.flatMap(({ a, b, by, kind }) => {
      const test = `"by":${json(withoutFolders(by))}${kind ? `,"kind":"${kind}"` : ""}`;
      return safely(() => `{"a":${sideText(a)},"b":${sideText(b)},${test}}`) ?? [];
    });
  }

  /** The ids from the first that the reader would have too low, since it keeps its order and puts new sprites on top.
   * @param {Sprites} before @param {Sprites} now */
  function orderChange(before, now) {
    const places = new Map([...before.keys()].map((id, place) => [id, place]));
    const ids = [...now.keys()];
    const placeOf = (/** @type {number} */ index) => places.get(ids[index]) ?? before.size + index;
    const first = ids.findIndex((_, index) => index > 0 && placeOf(index) < placeOf(index - 1));
    return first < 0 ? [] : ids.slice(first);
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
    return { set, move, order: orderChange(before, now), gone };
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

  // The rest is the plug-in for Phaser 3 and 4. Phaser's objects are `any`, since this file must not need Phaser.

  /** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
  /** @typedef {object} Look A picture, and how it lies in its game object's own coordinates.
   * @property {Art} art
   * @property {number[]} size In its pixels.
   * @property {number[]} origin The pixel that lies at the object's position.
   * @property {number[]} unit The size of one pixel. It is negative along a flip. */
  /** @typedef {object} Pose Something that can be a side of a claim.
   * @property {any} owner The game object, body or tile that it stands for.
   * @property {Sprite} keys
   * @property {Box} box
   * @property {boolean} isExact Whether the keys say just how it is drawn.
   * @property {(x: number, y: number) => number[]} toFrame From the world to the coordinates of its shapes. */
  /** @typedef {number[]} Shift [dx, dy] moves. [dx, dy, kx, ky] stretches from the world's origin first. */
  /** @typedef {{camera: any, x: number, y: number, width: number, height: number}} View Of a camera's world. */

  /** @type {WeakMap<object, {id: number, box?: Box, isTested?: boolean}>} `box` is its bounds in the last tick. */
  const tracks = new WeakMap();
  let nextId = 1;
  /** @param {object} owner */
  function trackOf(owner) {
    if (!tracks.has(owner)) tracks.set(owner, { id: nextId++ });
    return /** @type {NonNullable<ReturnType<typeof tracks.get>>} */ (tracks.get(owner));
  }

  const watched = new WeakSet();
  /** @param {object | undefined} object */
  const firstSight = (object) => object && !watched.has(object) && watched.add(object);

  /** Puts `around` in the place of a method of one object. Its `call` takes other arguments, or else passes them on.
   * @param {any} object @param {string} name @param {(call: (...args: any[]) => any, ...args: any[]) => any} around */
  function wrap(object, name, around) {
    const method = object[name];
    object[name] = (/** @type {any[]} */ ...args) =>
      around((...others) => method.apply(object, others.length ? others : args), ...args);
  }

  /** @type {WeakMap<object, {run: Run, values: Map<string, any>}>} */
  const memories = new WeakMap();
  /** Makes a value once for each owner and key in a run. A failure counts as undefined.
   * @template T @param {Run} run @param {object} owner @param {string} key @param {() => T} make
   * @returns {T | undefined} */
  function remembered(run, owner, key, make) {
    let memory = memories.get(owner);
    if (memory?.run !== run) memories.set(owner, (memory = { run, values: new Map() }));
    if (!memory.values.has(key)) memory.values.set(key, safely(make));
    return memory.values.get(key);
  }

  // Pictures

  /** @type {WeakMap<object, string>} Where the loader found each image, whose own address is that of a Blob. */
  const addresses = new WeakMap();

  /** @param {any} loader */
  function watchLoader(loader) {
    loader?.on("load", (/** @type {any} */ file) =>
      wrap(file, "onProcessComplete", (call) => {
        if (file.data instanceof Image) addresses.set(file.data, file.src);
        return call();
      }),
    );
  }

  /** Has what was read from a texture's source forgotten whenever a method runs.
   * @param {any} object @param {string} method @param {object} source */
  function forgetAfter(object, method, source) {
    if (firstSight(object)) wrap(object, method, (call) => (memories.delete(source), call()));
  }

  /** Art that is painted from a frame's image, once for each key until that image changes.
   * @param {Run} run @param {any} frame @param {string} key @param {() => HTMLCanvasElement} paint */
  function artFromFrame(run, frame, key, paint, name = frame.texture.key) {
    const { source } = frame;
    forgetAfter(source, "update", source); // A canvas texture's refresh() calls it.
    return remembered(run, source, `${frame.name} ${key}`, () => {
      const keys = embedded(paint(), addresses.get(source.image) ?? source.image.src);
      return writeArt(run, frame.name === "__BASE" ? name : `${name}/${frame.name}`, json(keys));
    });
  }

  /** A frame upright and untrimmed. @param {any} frame @param {number[]} [crop] The rectangle that is kept. */
  function paintedFrame(frame, crop) {
    const { source, cutX, cutY, cutWidth, cutHeight } = frame;
    return painted(frame.realWidth, frame.realHeight, (pen) => {
      const [width, height] = frame.rotated ? [cutHeight, cutWidth] : [cutWidth, cutHeight];
      if (crop) pen.rect(crop[0], crop[1], crop[2], crop[3]);
      if (crop) pen.clip();
      pen.translate(frame.x, frame.y);
      if (frame.rotated) pen.transform(0, -1, 1, 0, 0, cutHeight); // Packers turn a frame clockwise.
      pen.drawImage(source.image, cutX, cutY, width, height, 0, 0, width, height);
    });
  }

  /** @param {Run} run @param {any} frame @param {number[]} [crop] @param {string} [name] */
  const frameArt = (run, frame, crop, name) =>
    artFromFrame(run, frame, String(crop), () => paintedFrame(frame, crop), name);

  /** Whether a frame has pixels that a canvas can copy. @param {any} frame */
  const isReadable = (frame) =>
    frame?.source?.image && !frame.source.isRenderTexture && !frame.source.isGLTexture && !frame.source.isVideo;

  /** Phaser flips a picture in its place, or about its pivot if the atlas gave it one.
   * @param {any} object @param {Look | undefined} look @returns {Look | undefined} */
  function flipped(object, look) {
    if (!look || !(object.flipX || object.flipY)) return look;
    const flips = [object.flipX, object.flipY];
    const inPlace = !object.frame?.customPivot;
    const origin = look.origin.map((at, axis) => (flips[axis] && inPlace ? look.size[axis] - at : at));
    return { ...look, origin, unit: look.unit.map((unit, axis) => (flips[axis] ? -unit : unit)) };
  }

  /** That of an image, a sprite or a text. @param {Run} run @param {any} object @returns {Look | undefined} */
  function frameLook(run, object) {
    const { frame, _crop: crop } = object;
    // Phaser gives these two textures to a sprite that was given none.
    if (frame.texture.key === "__DEFAULT" || (frame.texture.key === "__MISSING" && !isShown(object))) return undefined;
    if (!isReadable(frame) || !frame.realWidth || !frame.realHeight) return undefined;
    if (object.updateText) forgetAfter(object, "updateText", frame.source);
    const kept = object.isCropped ? [crop.x, crop.y, crop.width, crop.height] : undefined;
    const art = frameArt(run, frame, kept, layerOf(object));
    const density = frame.source.resolution || 1;
    const origin = [object.displayOriginX * density, object.displayOriginY * density];
    const size = [frame.realWidth, frame.realHeight];
    return flipped(object, art && { art, size, origin, unit: [1 / density, 1 / density] });
  }

  /** Paints a part of an object's own coordinates. Nothing if that leaves no pixel.
   * @param {Run} run @param {any} object @param {Box} box @param {(pen: CanvasRenderingContext2D) => void} draw
   * @returns {Look | undefined} */
  function paintedLook(run, object, box, draw) {
    const corner = [Math.floor(box.left), Math.floor(box.top)];
    const extent = [Math.ceil(box.right) - corner[0], Math.ceil(box.bottom) - corner[1]];
    if (!(extent[0] > 0 && extent[1] > 0)) return undefined;
    // Browsers limit a canvas's sides, and encoding more than 4 million pixels would stall the game.
    const density = Math.min(1, Math.sqrt(2 ** 22 / (extent[0] * extent[1])));
    const size = extent.map((side) => Math.min(2 ** 14, Math.ceil(side * density)));
    const unit = extent.map((side, axis) => side / size[axis]);
    let isBlank = true;
    const canvas = painted(size[0], size[1], (pen) => {
      pen.imageSmoothingEnabled = false;
      pen.scale(1 / unit[0], 1 / unit[1]);
      pen.translate(-corner[0], -corner[1]);
      draw(pen);
      isBlank = new Uint32Array(pen.getImageData(0, 0, size[0], size[1]).data.buffer).every((pixel) => !pixel);
    });
    if (isBlank) return undefined;
    const art = writeArt(run, layerOf(object), json(embedded(canvas)));
    return { art, size, origin: corner.map((at, axis) => -at / unit[axis]), unit };
  }

  /** @param {any} object */
  const isTileSprite = (object) => "tilePositionX" in object;
  /** The frame that a tile sprite repeats. Phaser 4, which can turn it, has swapped the two. @param {any} object */
  const repeatedFrame = (object) => ("tileRotation" in object ? object.frame : object.displayFrame);
  /** @param {number} value @param {number} period */
  const modulo = (value, period) => ((value % period) + period) % period;

  /** @param {Run} run @param {any} object @returns {Look | undefined} */
  function tileSpriteLook(run, object) {
    const frame = repeatedFrame(object);
    const { width, height, tileScaleX, tileScaleY, tileRotation = 0, displayOriginX: x, displayOriginY: y } = object;
    if (!isReadable(frame)) return undefined;
    const across = modulo(Math.round(object.tilePositionX), frame.realWidth);
    const down = modulo(Math.round(object.tilePositionY), frame.realHeight);
    const key = String([frame.name, width, height, tileScaleX, tileScaleY, tileRotation, across, down]);
    forgetAfter(frame.source, "update", frame.source);
    const look = remembered(run, frame.source, key, () =>
      paintedLook(run, object, { left: 0, top: 0, right: width, bottom: height }, (pen) => {
        const pattern = /** @type {CanvasPattern} */ (pen.createPattern(paintedFrame(frame), "repeat"));
        const turned = new DOMMatrix().rotate((tileRotation * 180) / Math.PI);
        pattern.setTransform(turned.scale(tileScaleX, tileScaleY).translate(-across, -down));
        pen.fillStyle = pattern;
        pen.fillRect(0, 0, width, height);
      }),
    );
    return flipped(object, look && { ...look, origin: [x / look.unit[0], y / look.unit[1]] });
  }

  /** @typedef {[name: string, ...args: any[]]} PenCall A call of a canvas's context, or a property that is set. */

  /** What Phaser's canvas renderer would do for an object that is not moved, turned or faded. @param {any} object */
  function penCallsOf(object) {
    /** @type {PenCall[]} */
    const calls = [];
    /** @param {string} name @param {any[]} args */
    function add(name, ...args) {
      const matrix = name === "setTransform" && args.length === 1 && args[0];
      return calls.push(matrix ? [name, ...[..."abcdef"].map((part) => matrix[part])] : [name, ...args]);
    }
    const currentContext = new Proxy(
      {},
      { get: (_, name) => add.bind(null, String(name)), set: (_, name, value) => add(String(name), value) > 0 },
    );
    const identity = () => object.getLocalTransformMatrix().loadIdentity();
    const matrices = { matrix: identity(), matrixCombined: identity(), matrixExternal: identity() };
    const camera = { ...matrices, alpha: 1, scrollX: 0, scrollY: 0, addToRenderList() {} };
    const plain = Object.create(object);
    for (const [key, value] of Object.entries({ x: 0, y: 0, rotation: 0, scaleX: 1, scaleY: 1, alpha: 1 })) {
      Object.defineProperty(plain, key, { value });
    }
    const { game, cameras } = object.scene.sys;
    const renderer = { currentContext, blendModes: [], antialias: game.config.antialias };
    if ("zoomX" in cameras.main) object.renderCanvas(renderer, plain, camera);
    else {
      // Before 3.50, which brought zoomX, the renderer lends its matrices, and there is one more argument.
      const lent = { _tempMatrix1: identity(), _tempMatrix2: identity(), _tempMatrix3: identity() };
      object.renderCanvas({ ...renderer, ...lent, config: game.config }, plain, 0, camera);
    }
    return calls;
  }

  /** The canvas renderer cannot draw a nine slice. @param {any} object @returns {PenCall[]} */
  function nineSliceCalls({ frame, width, height, leftWidth, rightWidth, topHeight, bottomHeight, ...object }) {
    /** @type {(start: number, size: number, first: number, last: number) => number[][]} */
    const thirds = (start, size, first, last) => [
      [start, first],
      [start + first, size - first - last],
      [start + size - last, last],
    ];
    const [top, bottom] = object.is3Slice ? [0, 0] : [topHeight, bottomHeight];
    const columns = thirds(-object._originX * width, width, leftWidth, rightWidth);
    const rows = thirds(-object._originY * height, height, top, bottom);
    return thirds(frame.cutY, frame.cutHeight, top, bottom).flatMap(([y, h], row) =>
      thirds(frame.cutX, frame.cutWidth, leftWidth, rightWidth).map(([x, w], column) => {
        const to = [columns[column][0], rows[row][0], columns[column][1], rows[row][1]];
        return /** @type {PenCall} */ (["drawImage", frame.source.image, x, y, w, h, ...to]);
      }),
    );
  }

  /** Makes the calls within the pen's present transform.
   * @param {any} pen @param {PenCall[]} calls @param {(call: PenCall) => void} [after] */
  function replay(pen, calls, after) {
    const base = pen.getTransform();
    for (const call of calls) {
      const [name, ...args] = call;
      if (name === "setTransform") pen.setTransform(base.multiply(new DOMMatrix(args)));
      else if (typeof pen[name] === "function") pen[name](...args);
      else pen[name] = args[0];
      after?.(call);
    }
  }

  /** The x, y, width and height that a call reaches, for those that Phaser draws with. @param {PenCall} call */
  function reachOf([name, ...args]) {
    if (/rect$|^drawImage$/i.test(name)) return args.slice(-4);
    if (name === "arc") return [args[0] - args[2], args[1] - args[2], 2 * args[2], 2 * args[2]];
    return /To$/.test(name) ? [args[0], args[1], 0, 0] : undefined;
  }

  /** @param {PenCall[]} calls */
  function boundsOfCalls(calls) {
    const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
    const lineWidth = calls.reduce((most, [name, value]) => (name === "lineWidth" ? Math.max(most, value) : most), 0);
    painted(1, 1, (pen) =>
      replay(pen, calls, (call) => {
        const reach = reachOf(call);
        if (!reach?.every(Number.isFinite)) return;
        const matrix = pen.getTransform();
        for (const corner of [0, 1, 2, 3]) {
          const at = { x: reach[0] + (corner & 1) * reach[2], y: reach[1] + (corner >> 1) * reach[3] };
          const { x, y } = matrix.transformPoint(at);
          [box.left, box.right] = [Math.min(box.left, x - lineWidth), Math.max(box.right, x + lineWidth)];
          [box.top, box.bottom] = [Math.min(box.top, y - lineWidth), Math.max(box.bottom, y + lineWidth)];
        }
      }),
    );
    return box;
  }

  /** That of a Graphics, a shape, a bitmap text, a blitter or a nine slice.
   * @param {Run} run @param {any} object @returns {Look | undefined} */
  function drawnLook(run, object) {
    /** @type {{key?: string, look?: Look, nextTick: number}} */
    const last = remembered(run, object, "drawn", () => ({ nextTick: 0 })) ?? { nextTick: 0 };
    if (run.tick < last.nextTick && !isTested(run, object)) return last.look;
    const calls = "is3Slice" in object ? nineSliceCalls(object) : penCallsOf(object);
    const key = `${object.texture?.key} ${calls}`;
    if (key === last.key) return last.look;
    const look = safely(() => paintedLook(run, object, boundsOfCalls(calls), (pen) => replay(pen, calls)));
    // A backdrop that changes all the time is painted less often the larger it is: 65,536 pixels a tick.
    const wait = look ? (look.size[0] * look.size[1]) >> 16 : 0;
    Object.assign(last, { key, look, nextTick: run.tick + wait });
    return look;
  }

  /** @param {Run} run @param {any} object @returns {Look | undefined} */
  function lookOf(run, object) {
    if (isTileSprite(object)) return tileSpriteLook(run, object);
    if (object.setCrop) return frameLook(run, object);
    // Drawing a bitmap text with a callback would run the game's code once more.
    const isText = object.fontData && !object.displayCallback;
    const isDrawn = isText || object.commandBuffer || "isStroked" in object || "is3Slice" in object;
    return isDrawn || object.getRenderList ? drawnLook(run, object) : undefined;
  }

  // Game objects

  /** A game object, and the containers and layers that it is in. @param {any} object @returns {any[]} */
  const withParents = (object) =>
    object ? [object, ...withParents(object.parentContainer ?? object.displayList)] : [];
  /** @param {any} object */
  const isIgnored = (object) => withParents(object).some((each) => each.data?.values?.hitlens_ignore);
  /** @param {any} object */
  const isShown = (object) => withParents(object).every((each) => each.visible !== false);

  /** Phaser's own getWorldTransformMatrix misses the turn of a Matter body. @param {any} object @returns {any} */
  function worldMatrix(object) {
    const { parentContainer: parent, x, y, rotation, scaleX, scaleY } = object;
    const outer = parent ? worldMatrix(parent) : object.getLocalTransformMatrix().loadIdentity();
    return outer.translate(x, y).rotate(rotation).scale(scaleX, scaleY);
  }

  /** The game objects that one is or holds, from the bottom up. @param {any} object @returns {any[]} */
  function leavesOf(object) {
    if (!object || isIgnored(object)) return [];
    if (Array.isArray(object.list)) return object.list.flatMap(leavesOf);
    return object.scene && object.getWorldTransformMatrix ? [object] : [];
  }

  /** Its texture's key, or else its type, since the texture of a text has a random key. @param {any} object */
  function layerOf(object) {
    const frame = isTileSprite(object) ? repeatedFrame(object) : !object.style && object.frame;
    return withoutFolders(object.isTilemap ? object.layer.name : (frame?.texture?.key ?? object.type));
  }

  /** What is not tested is a backdrop. @param {Run} run @param {any} object */
  const isTested = (run, object) =>
    tracks.get(object)?.isTested ||
    withParents(object).some((each) => each.body) ||
    run.complete.some((layer) => layer === "*" || layer === layerOf(object));

  /** @param {number} color @param {number} alpha From 0 to 1. */
  function tintText(color, alpha) {
    const value = (color & 0xffffff) * 256 + Math.round(255 * Math.min(1, Math.max(0, alpha)));
    return value === 0xffffffff ? undefined : `#${value.toString(16).padStart(8, "0")}`;
  }

  /** The colour that a picture is multiplied by. Only WebGL tints, and the format has no tint that fills.
   * @param {any} scene @param {any} tinted */
  const colorOf = (scene, tinted) =>
    scene.sys.game.renderer?.gl && !tinted.tintFill && !tinted.tintMode
      ? (tinted.tintTopLeft ?? tinted.tint ?? 0xffffff)
      : 0xffffff;
  /** @param {any} object */
  const alphaOf = (object) => withParents(object).reduce((alpha, each) => alpha * (each.alpha ?? 1), 1);
  /** @param {any} object */
  const tintOf = (object) => tintText(colorOf(object.scene, object), alphaOf(object));

  /** Where a picture lands. Nothing if it has no size there.
   * @param {Run} run @param {any} owner @param {Look} look
   * @param {any} matrix From the owner's coordinates. It is changed.
   * @param {Shift} shift @returns {Pose | undefined} */
  function placed(run, owner, { art, size, origin, unit }, matrix, [dx, dy, kx = 1, ky = 1]) {
    matrix.scale(unit[0], unit[1]).translate(-origin[0], -origin[1]);
    const [a, c, e] = [kx * matrix.a, kx * matrix.c, kx * matrix.e + dx];
    const [b, d, f] = [ky * matrix.b, ky * matrix.d, ky * matrix.f + dy];
    const area = a * d - b * c;
    if (!Number.isFinite(area + e + f)) run.given.lost.add("a sprite is left out, because its place is NaN");
    if (!area || !Number.isFinite(area + e + f)) return undefined;
    // With a whole pivot, rounding the position puts the picture's pixels on the world's.
    const pivot = origin.map(Math.floor);
    const [x, y] = [a * pivot[0] + c * pivot[1] + e, b * pivot[0] + d * pivot[1] + f];
    const scaleX = Math.hypot(a, b) * (area < 0 && a < 0 ? -1 : 1);
    const scale = [scaleX, area / scaleX];
    if (scale.some((part) => Math.abs(part) < 1e-4)) return undefined; // It would be written as 0.
    const rotation = (Math.atan2(b / scaleX, a / scaleX) * 180) / Math.PI;
    const [width, height] = size;
    const left = e + Math.min(0, a * width) + Math.min(0, c * height);
    const top = f + Math.min(0, b * width) + Math.min(0, d * height);
    return {
      owner,
      keys: { id: trackOf(owner).id, art, x, y, pivot, rotation, scale },
      box: {
        left,
        top,
        right: left + Math.abs(a * width) + Math.abs(c * height),
        bottom: top + Math.abs(b * width) + Math.abs(d * height),
      },
      // The format has no skew. One of a thousandth is rounding, and moves no pixel.
      isExact: Math.abs(a * c + b * d) < 1e-3 * Math.abs(area),
      toFrame: (toX, toY) => [
        pivot[0] + (d * (toX - x) - c * (toY - y)) / area,
        pivot[1] + (a * (toY - y) - b * (toX - x)) / area,
      ],
    };
  }

  /** Where Phaser draws a game object. Nothing if it has no picture that can be read, or no size.
   * @param {Run} run @param {any} object @param {Shift} shift @returns {Pose | undefined} */
  function poseOf(run, object, shift = [0, 0]) {
    const look = safely(() => lookOf(run, object));
    const pose = look && placed(run, object, look, worldMatrix(object), shift);
    if (!pose) return undefined;
    Object.assign(pose.keys, { hidden: !isShown(object), layer: layerOf(object), name: object.name || undefined });
    // Phaser's renderers disagree on which part of a flipped picture a crop keeps.
    if (object.isCropped && (object.flipX || object.flipY || isTileSprite(object))) pose.isExact = false;
    return pose;
  }

  /** @param {Sprite} keys */
  const give = (keys) => sprite(keys.id, keys.art, keys.x, keys.y, keys);

  // Bodies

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

  /** A Matter body's own parts. One that has none stands for itself. @param {any} body @returns {any[]} */
  const partsOf = (body) => body.parts.slice(body.parts.length > 1 ? 1 : 0);
  /** A sensor on a solid body, such as one for the feet, is not meant to match the art. @param {any} part */
  const isFeeler = (part) => part.isSensor && part.parent.parts.slice(1).some((/** @type {any} */ p) => !p.isSensor);

  /** An Arcade or Matter body in other coordinates.
   * @param {any} body @param {Pose["toFrame"]} toFrame @param {number} scale The size of their unit. */
  function shapesOf(body, toFrame, scale = 1) {
    /** @type {(at: {x: number, y: number}, radius: number) => object} */
    const circle = ({ x, y }, radius) => ({ type: "circle", center: toFrame(x, y), radius: radius / Math.abs(scale) });
    if (body?.parts) {
      const parts = partsOf(body).filter((part) => part === body || !isFeeler(part));
      return parts.map((part) => {
        if (part.circleRadius) return circle(part.position, part.circleRadius);
        return { type: "polygon", outer: part.vertices.map((/** @type {any} */ at) => toFrame(at.x, at.y)) };
      });
    }
    if (!body?.enable || !body.width || !body.height) return [];
    if (body.isCircle) return [circle(body.center, body.halfWidth)];
    const { left, top, right, bottom } = body;
    const outer = [toFrame(left, top), toFrame(right, top), toFrame(right, bottom), toFrame(left, bottom)];
    return [{ type: "polygon", outer }];
  }

  /** A body as a sprite with no picture. @param {any} body @param {Shift} shift @returns {Pose | undefined} */
  function bodyPose(body, [dx, dy] = [0, 0]) {
    const { x, y } = body.position;
    const angle = body.parts ? body.parent.angle : 0;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    /** @type {Pose["toFrame"]} */
    const toFrame = (toX, toY) => [cos * (toX - x) + sin * (toY - y), cos * (toY - y) - sin * (toX - x)];
    const shapes = shapesOf(body, toFrame);
    if (!shapes.length) return undefined;
    const object = (body.parent ?? body).gameObject;
    const kind = object?.name || (object?.setCrop ? undefined : object?.type) || body.label || "Body";
    const layer = body.parts && isFeeler(body) ? "sensor" : withoutFolders(kind);
    const { min, max } = body.parts ? body.bounds : { min: body.position, max: { x: body.right, y: body.bottom } };
    return {
      owner: body,
      keys: { id: trackOf(body).id, x: x + dx, y: y + dy, rotation: (angle * 180) / Math.PI, layer, shapes },
      box: { left: min.x + dx, top: min.y + dy, right: max.x + dx, bottom: max.y + dy },
      isExact: true,
      toFrame,
    };
  }

  /** A game object's pictures as they stand now. @param {Run} run @param {any} holder @param {Shift} shift */
  const picturesOf = (run, holder, shift = [0, 0]) =>
    leavesOf(holder).flatMap((object) => poseOf(run, object, shift) ?? []);

  /** What a body is judged by: its game object's pictures, brought along to it, or else its own shapes.
   * @param {Run} run @param {any} body @param {Shift} shift @returns {Pose[]} */
  function posesOf(run, body, [dx, dy] = [0, 0]) {
    const lead = leadOf(body);
    const pictures = picturesOf(run, body.gameObject, [lead[0] + dx, lead[1] + dy]);
    return pictures.length ? pictures : [bodyPose(body, [dx, dy]) ?? []].flat();
  }

  /** Gives a tested game object with its body's shapes. A container's go to its first picture.
   * @param {Run} run @param {Pose} pose */
  function giveTested(run, { owner, keys, toFrame }) {
    const holder = owner.parentContainer;
    const isFirst = holder?.body && leavesOf(holder).find((each) => safely(() => lookOf(run, each))) === owner;
    const body = owner.body ?? (isFirst ? holder.body : undefined);
    const [dx, dy] = body ? leadOf(body) : [0, 0];
    give({ ...keys, tint: tintOf(owner), shapes: shapesOf(body, (x, y) => toFrame(x - dx, y - dy), keys.scale[0]) });
  }

  // Tile maps

  /** @param {any} layer */
  const isOrthogonal = (layer) => !layer.layer.orientation;
  /** Phaser 4's layer for the GPU has just one. @param {any} layer @param {any} tile */
  const tilesetOf = (layer, tile) => (Array.isArray(layer.tileset) ? layer.gidMap[tile.index] : layer.tileset);
  /** @param {any} tile */
  const matterBodyOf = (tile) => tile.physics?.matterBody?.body;
  /** @param {any} tile */
  const quarterTurns = (tile) => Math.round(tile.rotation / (Math.PI / 2)) & 3;
  /** @param {any} tile */
  const isSolid = (tile) => tile.index >= 0 && (tile.collides || Boolean(matterBodyOf(tile)));

  /** A number that differs between tiles that differ in anything but their colour. @param {any} tile */
  function shapeCode(tile) {
    if (!tile || tile.index < 0) return 0;
    const looks = quarterTurns(tile) | (tile.flipX << 2) | (tile.flipY << 3) | (tile.visible << 4);
    const sides = tile.collideUp | (tile.collideDown << 1) | (tile.collideLeft << 2) | (tile.collideRight << 3);
    return (matterBodyOf(tile)?.id ?? 0) * 2 ** 30 + (tile.index + 1) * 2 ** 9 + ((sides << 5) | looks);
  }
  /** It is 0 for a plain tile. @param {any} tile */
  const colorCode = (tile) =>
    tile ? (0xffffff - (tile.tint ?? 0xffffff)) * 256 + Math.round(255 - 255 * tile.alpha) : 0;

  /** A tile's picture alone, with its tint and alpha, which a tile of the format cannot have.
   * @param {Run} run @param {any} layer @param {any} tile */
  function loneTileArt(run, layer, tile) {
    const { image: texture, tileWidth: width, tileHeight: height } = tilesetOf(layer, tile);
    const { x, y } = tilesetOf(layer, tile).getTileTextureCoordinates(tile.index);
    const [frame, color] = [texture.frames.__BASE, colorOf(layer.scene, tile)];
    /** @param {CanvasRenderingContext2D} pen */
    function draw(pen) {
      pen.drawImage(frame.source.image, -x, -y);
      const pixels = pen.getImageData(0, 0, width, height);
      const factors = [color >> 16, (color >> 8) & 255, color & 255, 255 * tile.alpha];
      pixels.data.forEach((value, index) => (pixels.data[index] = (value * factors[index % 4]) / 255));
      pen.putImageData(pixels, 0, 0);
    }
    const key = String([x, y, width, height, colorCode(tile)]);
    return artFromFrame(run, frame, key, () => painted(width, height, draw), `${texture.key}/${tile.index}`);
  }

  /** Its tileset, if Phaser draws the tile. @param {any} layer @param {any} tile */
  function drawnTileset(layer, tile) {
    const tileset = tilesetOf(layer, tile);
    const hasPicture = tileset?.getTileTextureCoordinates(tile.index) && isReadable(tileset.image?.frames.__BASE);
    return tile.visible && tile.alpha > 0 && hasPicture ? tileset : undefined;
  }

  /** The format's keys for how a tile is drawn.
   * @param {Run} run @param {any} layer @param {any} tile @param {number[]} corner Its cell's, in the layer. */
  function tilePicture(run, layer, tile, corner) {
    const tileset = drawnTileset(layer, tile);
    if (!tileset) return {};
    const { tileWidth: width, tileHeight: height, tileOffset } = tileset;
    const { x, y } = tileset.getTileTextureCoordinates(tile.index);
    const picture = colorCode(tile)
      ? { art: loneTileArt(run, layer, tile)?.written }
      : { art: frameArt(run, tileset.image.frames.__BASE)?.written, region: [x, y, width, height] };
    if (!picture.art) return {};
    // Phaser flips a tile and then turns it about its middle. A quarter turn is a transposition and then a flip.
    const turns = quarterTurns(tile);
    const [across, down] = turns % 2 ? [tile.flipY, tile.flipX] : [tile.flipX, tile.flipY];
    const overhang = turns % 2 ? (width - height) / 2 : 0;
    const offset = [
      Math.round(tile.pixelX - corner[0] - (tileOffset?.x ?? 0) / layer.scaleX + overhang),
      Math.round(tile.pixelY - corner[1] - (tileOffset?.y ?? 0) / layer.scaleY - overhang),
    ];
    return {
      ...picture,
      offset: offset.some(Boolean) ? offset : undefined,
      transpose: turns % 2 === 1 || undefined,
      flip_x: Boolean(across) !== (turns === 1 || turns === 2) || undefined,
      flip_y: Boolean(down) !== turns >= 2 || undefined,
    };
  }

  /** The format's keys for how a tile collides. @param {any} layer @param {any} tile @param {number[]} cell */
  function tileCollision(layer, tile, cell) {
    if (!isSolid(tile) || !isOrthogonal(layer)) return {};
    const body = matterBodyOf(tile);
    if (body) {
      const [left, top] = [tile.getLeft(), tile.getTop()];
      const shapes = shapesOf(body, (x, y) => [(x - left) / layer.scaleX, (y - top) / layer.scaleY], layer.scaleX);
      const whole = [0, 0, cell[0], 0, ...cell, 0, cell[1]];
      const corners = shapes.flatMap((/** @type {any} */ shape) => shape.outer ?? []).flat();
      return json(corners) === json(whole) ? { solid: true } : { shapes };
    }
    const one_way = (tile.collideUp && !tile.collideDown) || undefined;
    if (tile.width === cell[0] && tile.height === cell[1]) return { solid: true, one_way };
    return { shapes: [{ type: "rect", from: [0, 0], to: [tile.width, tile.height] }], one_way };
  }

  /** A layer's tiles on a square grid. Isometric and hexagonal ones fit on a grid of half cells. @param {any} layer */
  function gridOf(layer) {
    const { data, width, height, baseTileWidth, baseTileHeight } = layer.layer;
    if (isOrthogonal(layer)) {
      const tileAt = (/** @type {number} */ index) => data[Math.floor(index / width)]?.[index % width];
      return { cell: [baseTileWidth, baseTileHeight], corner: [0, 0], columns: width, rows: height, tileAt };
    }
    const cell = [Math.max(1, baseTileWidth >> 1), Math.max(1, baseTileHeight >> 1)];
    /** @type {any[]} */
    const tiles = data.flat().filter(Boolean);
    const corner = ["pixelX", "pixelY"].map((key) => tiles.reduce((least, tile) => Math.min(least, tile[key]), 0));
    const places = tiles.map(({ pixelX, pixelY }) => [(pixelX - corner[0]) / cell[0], (pixelY - corner[1]) / cell[1]]);
    const [columns, rows] = [0, 1].map((axis) => places.reduce((most, at) => Math.max(most, (at[axis] | 0) + 1), 1));
    const byIndex = new Map(places.map(([x, y], i) => [(y | 0) * columns + (x | 0), tiles[i]]));
    return { cell, corner, columns, rows, tileAt: (/** @type {number} */ index) => byIndex.get(index) };
  }

  /** The names of a layer's pictures, which a game may swap or repaint. @param {Run} run @param {any} layer */
  function sheetsOf(run, layer) {
    const frames = [layer.tileset].flat().map((tileset) => tileset.image?.frames.__BASE);
    return String(frames.map((frame) => isReadable(frame) && frameArt(run, frame)?.written));
  }

  /** Writes a layer as it is now, and notes its tiles' codes. @param {Run} run @param {any} layer */
  function readLayer(run, layer) {
    const { cell, corner, columns, rows, tileAt } = gridOf(layer);
    let hasSolid = false;
    /** @param {number} index */
    function kindAt(index) {
      const tile = tileAt(index);
      if (!shapeCode(tile)) return undefined;
      if (!isOrthogonal(layer)) return index; // Its offset from the cell may be its own.
      return colorCode(tile) ? `${shapeCode(tile)} ${colorCode(tile)}` : shapeCode(tile);
    }
    const art = writeTileMap(run, layerOf(layer), cell, columns, rows, kindAt, (index) => {
      const at = [corner[0] + (index % columns) * cell[0], corner[1] + Math.floor(index / columns) * cell[1]];
      const collision = tileCollision(layer, tileAt(index), cell);
      hasSolid ||= Object.keys(collision).length > 0;
      return { ...tilePicture(run, layer, tileAt(index), at), ...collision };
    });
    const { data, width, height } = layer.layer;
    const codes = new Float64Array(2 * width * height);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++)
        codes.set([shapeCode(data[y]?.[x]), colorCode(data[y]?.[x])], 2 * (y * width + x));
    }
    return { art, corner, hasSolid, codes, sheets: sheetsOf(run, layer) };
  }

  /** Games set a tile's fields directly, so only a comparison shows a change.
   * @param {any} layer @param {Float64Array} codes @param {Box} cells The part to compare, in columns and rows. */
  function hasChanged(layer, codes, { left, top, right, bottom }) {
    const { data, width, height } = layer.layer;
    for (let y = Math.max(0, Math.floor(top)); y < Math.min(height, bottom); y++) {
      for (let x = Math.max(0, Math.floor(left)); x < Math.min(width, right); x++) {
        const [tile, at] = [data[y]?.[x], 2 * (y * width + x)];
        if (codes[at] !== shapeCode(tile) || codes[at + 1] !== colorCode(tile)) return true;
      }
    }
    return false;
  }

  /** The keys of a layer's sprite. It is read again if one of some parts has changed.
   * @param {Run} run @param {any} layer @param {Box[]} parts In columns and rows. @param {Shift} [shift] As a backdrop.
   * @returns {Sprite | undefined} */
  function levelKeys(run, layer, parts, shift) {
    const read = () => remembered(run, layer, "level", () => readLayer(run, layer));
    const last = read();
    const isOld =
      last && (last.sheets !== sheetsOf(run, layer) || parts.some((part) => hasChanged(layer, last.codes, part)));
    if (isOld) memories.delete(layer);
    const level = read();
    const isDrawn = shift && isShown(layer);
    // A claim may name a layer whose last solid tile has just been removed.
    const isLevel = level?.hasSolid || trackOf(layer).isTested;
    if (!level || !layer.scaleX || !layer.scaleY || !(isLevel || isDrawn)) return undefined;
    const { scrollX, scrollY } = layer.scene.sys.cameras.main;
    const asTested = [scrollX * (1 - layer.scrollFactorX), scrollY * (1 - layer.scrollFactorY)];
    const [dx, dy, kx = 1, ky = 1] = isLevel || !shift ? asTested : shift;
    return {
      id: trackOf(layer).id,
      art: level.art,
      x: kx * (layer.x + level.corner[0] * layer.scaleX) + dx,
      y: ky * (layer.y + level.corner[1] * layer.scaleY) + dy,
      scale: [kx * layer.scaleX, ky * layer.scaleY],
      layer: layerOf(layer),
      backdrop: !isLevel || undefined,
      // An invisible layer still collides, so it must not be `hidden`.
      tint: tintText(0xffffff, isShown(layer) ? alphaOf(layer) : 0),
    };
  }

  /** A tile as a side of a claim: its level, or its own picture if it is not solid.
   * @param {Run} run @param {any} tile @returns {Pose[]} */
  function tilePoses(run, tile) {
    const layer = tile.tilemapLayer;
    if (!isOrthogonal(layer)) return [];
    const box = { left: tile.getLeft(), top: tile.getTop(), right: tile.getRight(), bottom: tile.getBottom() };
    const alone = { box, isExact: true, toFrame: (/** @type {number[]} */ ...at) => at };
    if (isSolid(tile)) {
      const keys = levelKeys(run, layer, [{ left: tile.x, top: tile.y, right: tile.x + 1, bottom: tile.y + 1 }]);
      if (keys) give(keys);
      return keys ? [{ ...alone, owner: layer, keys }] : [];
    }
    const tileset = isShown(layer) && alphaOf(layer) > 0 && drawnTileset(layer, tile);
    if (!tileset) {
      const shapes = [{ type: "rect", from: [0, 0], to: [box.right - box.left, box.bottom - box.top] }];
      const keys = { id: trackOf(tile).id, x: box.left, y: box.top, layer: layerOf(layer), shapes };
      give(keys);
      return [{ ...alone, owner: tile, keys }];
    }
    const [art, size] = [loneTileArt(run, layer, tile), [tileset.tileWidth, tileset.tileHeight]];
    const x = box.left + (size[0] / 2) * layer.scaleX - (tileset.tileOffset?.x ?? 0);
    const y = box.top + (size[1] / 2) * layer.scaleY - (tileset.tileOffset?.y ?? 0);
    const matrix = layer.getLocalTransformMatrix().applyITRS(x, y, tile.rotation, layer.scaleX, layer.scaleY);
    const look = flipped(tile, art && { art, size, origin: size.map((side) => side / 2), unit: [1, 1] });
    const pose = look && placed(run, tile, look, matrix, [0, 0]);
    return pose ? [{ ...pose, keys: { ...pose.keys, layer: layerOf(layer) } }] : [];
  }

  // Claims

  /** How deep two boxes overlap, across and down. @param {Box} a @param {Box} b */
  const depths = (a, b) => [Math.min(a.right - b.left, b.right - a.left), Math.min(a.bottom - b.top, b.bottom - a.top)];

  /** Gives a side of a claim now, since the game may destroy it before the tick ends. tilePoses() gives its own.
   * @param {Run} run @param {Pose} tested */
  function giveSide(run, { owner, keys }) {
    trackOf(owner).isTested = true;
    if (owner.isTilemap || owner.tilemapLayer) return;
    if (!keys.art) return give((owner.position && bodyPose(owner)?.keys) ?? keys);
    const pose = owner.scene && poseOf(run, owner);
    if (pose) giveTested(run, pose);
    else give(keys);
  }

  /** Claims about the two nearest poses of two sides.
   * @param {Run} run @param {"hits" | "misses"} list @param {Pose[]} these @param {Pose[]} those
   * @param {string} by @param {Kind} [kind] */
  function claimNearest(run, list, these, those, by, kind) {
    const depth = (/** @type {Pose[]} */ [a, b]) => Math.min(...depths(a.box, b.box));
    const [pair] = these.flatMap((a) => those.map((b) => [a, b])).sort((p, q) => depth(q) - depth(p));
    if (!pair)
      return countUnjudged(run, list, by, "one of the two has no picture or body, or is a tile that is not square");
    if (!pair[0].isExact || !pair[1].isExact) {
      return countUnjudged(run, list, by, "a sprite is skewed, or is cropped and also flipped or tiled");
    }
    for (const pose of pair) giveSide(run, pose);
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
    return body?.enable && !body.checkCollision.none && !isIgnored(body.gameObject) ? [body] : [];
  }

  /** Arcade passes over bodies that are apart in silence. These are misses if their art came near since the last tick.
   * @param {Run} run @param {any} world @param {any} first @param {any} second @param {string} by */
  function claimMisses(run, world, first, second, by) {
    /** A body that was made or woken just before the step has moved before any tick showed it.
     * @param {any} body @param {Pose} tested */
    function beforeFirstStep(body, tested) {
      if (!body.prev || body.prev.equals(body.position) || trackOf(tested.owner).box) return tested;
      const earlier = posesOf(run, body, [body.prev.x - body.x, body.prev.y - body.y]);
      return earlier.find(({ owner }) => owner === tested.owner) ?? tested;
    }
    /** @param {any} body */
    const swept = (body) =>
      posesOf(run, body)
        .filter(({ keys }) => !keys.hidden)
        .map((tested) => {
          const start = beforeFirstStep(body, tested);
          const [now, last] = [tested.box, trackOf(tested.owner).box ?? start.box];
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
    if (first?.isTilemap || second?.isTilemap) return;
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

  /** A tile that is solid on every side and that a body's middle has passed in its last step, if any.
   * @param {any} body @param {any} layer */
  function wallPassed(body, layer) {
    if (!body.prev || !isOrthogonal(layer)) return undefined;
    const [dx, dy] = [body.prev.x - body.x, body.prev.y - body.y];
    const cells = Math.hypot(dx / (layer.layer.tileWidth * layer.scaleX), dy / (layer.layer.tileHeight * layer.scaleY));
    const steps = Math.min(1000, Math.ceil(2 * cells)); // Half a cell each. The limit is for a speed gone wild.
    for (let step = 0; step < steps; step++) {
      const tile = layer.getTileAtWorldXY(body.center.x + (dx * step) / steps, body.center.y + (dy * step) / steps);
      if (tile?.collideUp && tile.collideDown && tile.collideLeft && tile.collideRight) return tile;
    }
    return undefined;
  }

  /** @param {any} tile */
  const hasCallback = (tile) => Boolean(tile.collisionCallback || tile.layer.callbacks[tile.index]);

  /** Arcade tells of each tile only through the game's two callbacks, so these take their place.
   * @param {any} body @param {string} by @param {Function} [onContact] @param {Function} [process] */
  function tileCallbacks(body, by, onContact, process) {
    /** @type {(() => void) | undefined} */
    let claimHit;
    /** It comes before the body is pushed out, and before the game may remove the tile.
     * @this {any} @param {any} object @param {any} tile */
    function before(object, tile) {
      const accepted = !process || process.call(this, object, tile);
      claimHit = safely((run) => {
        // An overlap calls back for empty cells too, and a game with callbacks for some tiles means only those.
        const isMeant = onContact || isSolid(tile) || hasCallback(tile) || !tile.layer.callbacks.some(Boolean);
        if (tile.index < 0 || !isMeant || !tile.tilemapLayer?.scene || isIgnored(tile.tilemapLayer)) return undefined;
        if (!accepted) return void countUnjudged(run, "misses", by, "its process callback refused");
        const those = tilePoses(run, tile);
        const these = posesOf(run, body, those[0] && wholePixel(body, those[0].box));
        // Against tiles, Arcade tests the box around a circle.
        const claimNow = () => claimNearest(run, "hits", these, those, by, "box");
        return hasCallback(tile) ? void claimNow() : claimNow;
      });
      return accepted;
    }
    /** @this {any} @param {any[]} args */
    function after(...args) {
      if (claimHit) safely(claimHit);
      return onContact?.apply(this, args);
    }
    return [after, before];
  }

  /** @param {any} world @param {() => string} placeNow */
  function watchTiles(world, placeNow) {
    wrap(world, "collideSpriteVsTilesHandler", (call, object, tiles, onContact, process, ...rest) => {
      const body = object.isBody ? object : object.body;
      if (!run || isIgnored(body.gameObject)) return call();
      return call(object, tiles, ...tileCallbacks(body, placeNow(), onContact, process), ...rest);
    });
    // Art often overhangs a wall, so only a body that goes into one or through it is a miss.
    wrap(world, "collideSpriteVsTilemapLayer", (call, object, layer, _, process) => {
      const collided = call();
      safely((run) => {
        const [body] = collided || process || isIgnored(layer) ? [] : bodiesOf(object);
        const { up, down, left, right } = body?.checkCollision ?? {};
        const tile =
          up && down && left && right && world.canCollide?.(body, layer) !== false && wallPassed(body, layer);
        if (!tile || hasCallback(tile)) return;
        claimNearest(run, "misses", posesOf(run, body), tilePoses(run, tile), placeNow(), "box");
      });
      return collided;
    });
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
      ...["overlapTiles", "collideTiles"].flatMap((name) => (physics[name] ? [[physics, name]] : [])),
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
    watchTiles(world, () => place);
    wrap(world, "separate", (call, a, b, process) => {
      // Separating moves the bodies, so they are noted first.
      const sides = safely((run) => {
        if (!world.intersects(a, b) || isIgnored(a.gameObject) || isIgnored(b.gameObject)) return undefined;
        return [posesOf(run, a, wholePixel(a, b)), posesOf(run, b)];
      });
      const collided = call();
      if (collided && sides) safely((run) => claimNearest(run, "hits", sides[0], sides[1], place, arcadeKind(a, b)));
      else if (sides && process) safely((run) => countUnjudged(run, "misses", place, "its process callback refused"));
      return collided;
    });
  }

  /** The world's bounds are no sprite, and are not meant to be. @param {any} world @param {any} body */
  const isLeftOut = (world, body) =>
    Object.values(world.walls).includes(body) || isIgnored(body.gameObject?.tile?.tilemapLayer ?? body.gameObject);

  /** @param {Run} run @param {any} part One of a Matter body. @param {Shift} shift */
  function matterPoses(run, part, shift) {
    const tile = part.parent.gameObject?.tile;
    if (tile?.tilemapLayer && isSolid(tile)) return tilePoses(run, tile);
    return isFeeler(part) ? [bodyPose(part, shift) ?? []].flat() : posesOf(run, part.parent, shift);
  }

  /** @param {any} world */
  function watchMatter(world) {
    // Matter's own event comes before Phaser's, in which the game may destroy the objects.
    (world.engine.events.collisionStart ??= []).unshift((/** @type {any} */ event) => {
      for (const { collision } of event.pairs) {
        safely((run) => {
          const { bodyA, bodyB, normal, depth } = collision;
          if (isLeftOut(world, bodyA.parent) || isLeftOut(world, bodyB.parent)) return;
          // As in wholePixel(), with a level kept in its place. The normal points from B to A.
          const [a, b, way] = bodyA.parent.gameObject?.tile ? [bodyB, bodyA, 1] : [bodyA, bodyB, -1];
          // A corner on a slope needs a second pixel before it holds a pixel's centre.
          const least = Math.abs(normal.x * normal.y) < 0.01 ? 1 : 2;
          const deeper = way * Math.max(0, least - depth);
          const these = matterPoses(run, a, [normal.x * deeper, normal.y * deeper]);
          claimNearest(run, "hits", these, matterPoses(run, b, [0, 0]), "Matter", "shape");
        });
      }
    });
  }

  // Frames

  /** @param {any} camera @returns {View} */
  function viewOf(camera) {
    const { displayWidth: width, displayHeight: height } = camera;
    const x = camera.scrollX + (camera.width - width) * camera.originX;
    return { camera, x, y: camera.scrollY + (camera.height - height) * camera.originY, width, height };
  }

  /** What brings something that a camera shows to the place in the world that the view shows at the same spot.
   * @param {View} view @param {any} camera @param {number[]} factors Its scroll factors. @returns {Shift} */
  function shiftInto(view, camera, factors) {
    const own = viewOf(camera);
    const [x, y] = /** @type {const} */ ([
      ["x", "width", camera.scrollX, factors[0]],
      ["y", "height", camera.scrollY, factors[1]],
    ]).map(([at, size, scroll, factor]) => {
      if (camera === view.camera) return [scroll * (1 - factor), 1];
      const perScreenPixel = view[size] / view.camera[size];
      const stretch = (camera[size] / own[size]) * perScreenPixel;
      const corner = view[at] + (camera[at] - view.camera[at]) * perScreenPixel;
      return [corner + (scroll * (1 - factor) - own[at]) * stretch, stretch];
    });
    return [x[0], y[0], x[1], y[1]];
  }

  /** A backdrop's shift. Nothing if no camera shows it. @param {View} view @param {any} object */
  function backdropShift(view, object) {
    const [{ sys }, parents] = [object.scene, withParents(object)];
    const sees = (/** @type {any} */ { visible, id }) => visible && !parents.some((each) => each.cameraFilter & id);
    const camera = [sys.cameras.main, ...sys.cameras.cameras].find(sees);
    if (!camera || !sys.settings.visible || !isShown(object)) return undefined;
    const factor = (/** @type {string} */ key) => parents.reduce((product, each) => product * (each[key] ?? 1), 1);
    return shiftInto(view, camera, [factor("scrollFactorX"), factor("scrollFactorY")]);
  }

  /** Fills a camera's part of the screen. @param {Run} run @param {View} view @param {object} owner
   * @param {any} camera @param {{red: number, green: number, blue: number}} color @param {number} alpha */
  function giveFill(run, view, owner, camera, { red, green, blue }, alpha) {
    if (!(alpha > 0)) return;
    const [across, down] = [view.width / view.camera.width, view.height / view.camera.height];
    const [x, y] = [view.x + (camera.x - view.camera.x) * across, view.y + (camera.y - view.camera.y) * down];
    const keys = { scale: [camera.width * across, camera.height * down], layer: "background" };
    backdrop(trackOf(owner).id, null, x, y, { ...keys, tint: tintText((red << 16) | (green << 8) | blue, alpha) });
  }

  /** One axis of a tile sprite, in pixels of its frame. Where it spans the view it is left uncut, so that it scrolls
   * by moving. @param {number[]} span Its start and length in the world. @param {number[]} view The same.
   * @param {number} unit The size of one of its pixels there. @param {number} size @param {number} position */
  function repeatedAxis([start, length], view, unit, size, position) {
    const phase = modulo(position, size);
    if (phase > 0 && start <= view[0] + 1 && start + length >= view[0] + view[1] - 1) {
      return { at: start - phase * unit, from: 0, to: (Math.ceil(length / unit / size) + 1) * size };
    }
    const from = Math.round(phase) % size;
    return { at: start - from * unit, from, to: from + Math.max(1, Math.round(length / unit)) };
  }

  /** An upright tile sprite as a tile map, which needs its picture only once however it scrolls.
   * @param {Run} run @param {View} view @param {any} object @param {Shift} shift @returns {Sprite | undefined} */
  function repeatedKeys(run, view, object, [dx, dy, kx, ky]) {
    const frame = repeatedFrame(object);
    const { a, b, c, d, e, f } = worldMatrix(object);
    const scale = [kx * a * object.tileScaleX, ky * d * object.tileScaleY];
    const isUpright = !b && !c && a > 0 && d > 0 && !object.flipX && !object.flipY && !object.tileRotation;
    const art = isUpright && scale[0] > 0 && scale[1] > 0 && isReadable(frame) && frameArt(run, frame)?.written;
    if (!art || !object.width || !object.height) return undefined;
    const cell = [frame.realWidth, frame.realHeight];
    const spanX = [kx * (e - a * object.displayOriginX) + dx, kx * a * object.width];
    const spanY = [ky * (f - d * object.displayOriginY) + dy, ky * d * object.height];
    const axes = [
      repeatedAxis(spanX, [view.x, view.width], scale[0], cell[0], object.tilePositionX),
      repeatedAxis(spanY, [view.y, view.height], scale[1], cell[1], object.tilePositionY),
    ];
    const [columns, rows] = axes.map(({ to }, axis) => Math.ceil(to / cell[axis]));
    if (columns * rows > mostCells) return undefined;
    /** @param {number} index */
    function regionAt(index) {
      const starts = [(index % columns) * cell[0], Math.floor(index / columns) * cell[1]];
      const offset = axes.map(({ from }, axis) => Math.max(0, from - starts[axis]));
      return [...offset, ...axes.map(({ to }, axis) => Math.min(cell[axis], to - starts[axis]) - offset[axis])];
    }
    const tileAt = (/** @type {number} */ i) => ({ art, region: regionAt(i), offset: regionAt(i).slice(0, 2) });
    const map = remembered(run, object, String([art, ...axes.flatMap(({ from, to }) => [from, to])]), () =>
      writeTileMap(run, `${art} repeated`, cell, columns, rows, (index) => String(regionAt(index)), tileAt),
    );
    return map && { id: trackOf(object).id, art: map, x: axes[0].at, y: axes[1].at, scale };
  }

  /** @param {Run} run @param {any} emitter @param {Shift} shift */
  function giveParticles(run, emitter, shift) {
    for (const particle of emitter.alive) {
      const { frame, x, y, rotation, scaleX, scaleY } = particle;
      const art = isReadable(frame) && frameArt(run, frame);
      const size = [frame.realWidth, frame.realHeight];
      const matrix = worldMatrix(emitter).translate(x, y).rotate(rotation);
      const look = art && { art, size, origin: size.map((side) => side / 2), unit: [scaleX, scaleY] };
      const pose = look && placed(run, particle, look, matrix, shift);
      const tint = tintText(colorOf(emitter.scene, particle), particle.alpha * alphaOf(emitter));
      if (pose) give({ ...pose.keys, layer: layerOf(emitter), tint, backdrop: true });
    }
  }

  /** @param {Run} run @param {View} view @param {any} object @param {Shift} shift */
  function giveBackdrop(run, view, object, shift) {
    if (Array.isArray(object.alive)) return giveParticles(run, object, shift);
    const keys = { layer: layerOf(object), tint: tintOf(object), backdrop: true };
    let place = isTileSprite(object) ? repeatedKeys(run, view, object, shift) : undefined;
    // Bars and curtains change their size and colour all the time, which needs no new picture.
    if (object.type === "Rectangle" && object.isFilled && !object.isStroked && !object.isRounded) {
      const look = { art: whiteArt(run), size: [1, 1], origin: [0, 0], unit: [object.width, object.height] };
      const matrix = worldMatrix(object).translate(-object.displayOriginX, -object.displayOriginY);
      place = placed(run, object, look, matrix, shift)?.keys;
      keys.tint = tintText(object.fillColor, object.fillAlpha * alphaOf(object));
    } else {
      place ??= poseOf(run, object, shift)?.keys;
    }
    if (place) give({ ...place, ...keys });
  }

  /** @param {Run} run @param {View} view @param {any} layer @param {Shift} [shift] */
  function giveLayer(run, view, layer, shift) {
    const { width, height, baseTileWidth, baseTileHeight } = layer.layer;
    // What the view shows is compared in every tick. So that a huge map stays cheap, the rest takes turns.
    const rows = Math.ceil(2 ** 14 / width);
    const top = (run.tick % Math.ceil(height / rows)) * rows;
    const parts = [{ left: 0, top, right: width, bottom: top + rows }];
    if (rows < height && shift && isOrthogonal(layer)) {
      const column = (/** @type {number} */ x) => ((x - shift[0]) / shift[2] - layer.x) / layer.scaleX / baseTileWidth;
      const row = (/** @type {number} */ y) => ((y - shift[1]) / shift[3] - layer.y) / layer.scaleY / baseTileHeight;
      const { x, y } = view;
      parts.push({ left: column(x), top: row(y), right: column(x + view.width), bottom: row(y + view.height) });
    }
    const keys = levelKeys(run, layer, parts, shift);
    if (keys) give(keys);
  }

  /** @param {Run} run @param {View} view @param {any} object */
  function giveObject(run, view, object) {
    if (object.isTilemap) return giveLayer(run, view, object, backdropShift(view, object));
    if (!isTested(run, object)) {
      const shift = alphaOf(object) > 0 && backdropShift(view, object);
      return shift ? giveBackdrop(run, view, object, shift) : undefined;
    }
    const pose = isShown(object) || (object.body && object.body.enable !== false) ? poseOf(run, object) : undefined;
    if (pose) giveTested(run, pose);
    trackOf(object).box = pose?.box;
  }

  /** A scene's Arcade and Matter bodies, without those of tiles. @param {any} scene @returns {any[]} */
  function bodiesIn({ physics, matter }) {
    // Phaser 3 has a set of its own, and Phaser 4 the standard one.
    const sets = physics?.world ? [physics.world.bodies, physics.world.staticBodies] : [];
    const arcade = sets.flatMap((set) => set.getArray?.() ?? [...set]).filter((body) => !isIgnored(body.gameObject));
    /** @type {any[]} */
    const others = matter?.world?.getAllBodies() ?? [];
    return [...arcade, ...others.filter((body) => !body.gameObject?.tile && !isLeftOut(matter.world, body))];
  }

  /** Gives the bodies that no picture stands for. @param {Run} run @param {any} scene */
  function giveBareBodies(run, scene) {
    for (const body of bodiesIn(scene)) {
      const isBare = !tracks.get(body.gameObject)?.box && !picturesOf(run, body.gameObject).length;
      for (const each of [...(isBare ? [body] : []), ...(body.parts ? partsOf(body).filter(isFeeler) : [])]) {
        const pose = bodyPose(each);
        if (pose) give(pose.keys);
        trackOf(each).box = pose?.box;
      }
    }
  }

  /** @param {Run} run @param {View} view @param {any} scene */
  function giveScene(run, view, scene) {
    const { displayList, cameras, settings } = scene.sys;
    const own = cameras.main;
    const isSeen = settings.visible && own.visible;
    if (isSeen && !own.transparent) giveFill(run, view, own, own, own.backgroundColor, own.backgroundColor.alphaGL);
    const debugGraphics = [scene.physics?.world?.debugGraphic, scene.matter?.world?.debugGraphic];
    for (const object of leavesOf(displayList)) {
      if (!debugGraphics.includes(object)) safely(() => giveObject(run, view, object));
    }
    giveBareBodies(run, scene);
    for (const effect of isSeen ? [own.flashEffect, own.fadeEffect] : []) {
      if (effect.isRunning || effect.isComplete) giveFill(run, view, effect, own, effect, effect.alpha);
    }
  }

  /** @param {Run} run @param {any} game @param {any[]} scenes */
  function giveScenes(run, game, scenes) {
    const hasWorld = (/** @type {any} */ scene) =>
      scene.physics?.world?.bodies.size || scene.matter?.world?.localWorld.bodies.length;
    const view = viewOf((scenes.find(hasWorld) ?? scenes[0]).sys.cameras.main);
    camera(view.x, view.y, view.width, view.height);
    const { transparent, backgroundColor } = game.config;
    if (!transparent) giveFill(run, view, game, view.camera, backgroundColor, 1);
    for (const scene of scenes) giveScene(run, view, scene);
  }

  /** @param {Run} run @param {any} game */
  function recordFrame(run, game) {
    const scenes = game.scene.scenes.filter(
      (/** @type {any} */ { sys }) => (sys.isActive() || sys.isPaused()) && sys.cameras.main,
    );
    // The sprites go in the order of drawing. Those that only a claim or the game itself has given go on top.
    const earlier = run.given.sprites;
    run.given.sprites = new Map();
    if (scenes.length) safely(() => giveScenes(run, game, scenes));
    for (const [id, keys] of earlier) if (!run.given.sprites.has(id)) run.given.sprites.set(id, keys);
    // Phaser may step several times in a frame. What hit in one step did not pass through in the next.
    const pairOf = (/** @type {any} */ { a, b }) => String([a.id ?? a, b.id ?? b].sort());
    const hits = new Set(run.given.hits.filter(({ by }) => !ownTests.has(by)).map(pairOf));
    run.given.misses = run.given.misses.filter((claim) => ownTests.has(claim.by) || !hits.has(pairOf(claim)));
  }

  /** @type {Set<string>} The `by` of claims that the game made itself, which are written as they are. */
  const ownTests = new Set();

  /** What the game's own test of a game object or a tile is judged by. @param {Run} run @param {any} object */
  function ownPoses(run, object) {
    if (object.tilemapLayer) return tilePoses(run, object);
    const pictures = picturesOf(run, object);
    if (pictures.length || !(object.body || object.type === "Zone")) return pictures;
    if (object.body) return [bodyPose(object.body) ?? []].flat();
    const { x, y, width, height, left, top, right, bottom } = object.getBounds();
    const box = remembered(run, object, "box", () => ({ gameObject: object, enable: true }));
    return [
      bodyPose(Object.assign(box ?? {}, { position: { x, y }, width, height, left, top, right, bottom })) ?? [],
    ].flat();
  }

  /** @param {"hits" | "misses"} list @param {any} a @param {any} b @param {string} by @param {Kind} [kind] */
  function claimObjects(list, a, b, by, kind) {
    ownTests.add(by);
    safely((run) => {
      if (![a, b].every((side) => side?.type || side?.tilemapLayer)) {
        throw new Fault("a hit or a miss needs two game objects or tiles");
      }
      if (isIgnored(a.tilemapLayer ?? a) || isIgnored(b.tilemapLayer ?? b)) return;
      claimNearest(run, list, ownPoses(run, a), ownPoses(run, b), by, kind);
    });
  }

  /** A scene plug-in, which gives the art, the sprites, the camera, the physics' verdicts and the ticks. */
  class PhaserPlugin {
    /** @param {any} scene */
    constructor(scene) {
      const { game, events } = scene.sys;
      if (firstSight(game)) {
        if (!run) start({ engine: "phaser", hz: game.loop.targetFps, rounding: "nearest" });
        // The game has started the run itself, and its header is not written yet.
        else run.unwritten = run.unwritten.replace('"engine":"js"', '"engine":"phaser"');
        // A camera follows its target, and objects are sorted by depth, only as they are drawn.
        if (run) game.events.on("postrender", () => (safely((run) => recordFrame(run, game)), tick()));
      }
      const watch = () => {
        watchLoader(scene.sys.load);
        if (firstSight(scene.physics?.world)) watchArcade(scene.physics);
        if (firstSight(scene.matter?.world)) watchMatter(scene.matter.world);
      };
      // Each start of the scene makes new worlds. A listener that is added at boot comes after that.
      events.once("boot", () => events.on("start", () => safely(watch)));
    }

    /** For the game's own tests of two game objects or tiles.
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

  const hitlens = { start, art, level, sprite, backdrop, hit, miss, camera, note, tick, stop, save, PhaserPlugin };
  Object.assign(globalThis, { hitlens });
  if (typeof module === "object") module.exports = hitlens;
})();
