// One Python process, inside the sealed realm. `host` is a `GuestHost` and the job a `PythonJob` (../protocol.ts).
// No object of the host may become reachable from here: only text and numbers come back from it.
// oxlint-disable-next-line no-unused-expressions -- The thread calls what this script evaluates to.
(host, jobText) => {
  'use strict';
  const job = JSON.parse(jobText);
  const SYSTEM_DIRECTORIES = ['/lib', '/dev', '/proc'];
  const MODULE_DIRECTORY = '/lib/skep';
  const ENOSPC = 51;
  /** Each write to the screen is shown at once, until there are more than this in a tenth of a second. */
  const PROMPT_WRITES = 20;
  const PIECE_BYTES = 1 << 16;

  function ask(method, ...args) {
    try {
      return host[method](...args);
    } catch {
      // What was thrown belongs to the host.
      throw new Error(`The host could not ${method}.`);
    }
  }

  const report = (message, bytes) => ask('send', JSON.stringify(message), bytes);

  /** The host ends the thread when it has the last report. Until then no more of the script may run. */
  function finish(message) {
    report(message);
    for (;;) ask('now');
  }

  function readWhole({ source, size }) {
    const bytes = new Uint8Array(size);
    ask('read', source, 0, bytes);
    return bytes;
  }

  /** Pyodide runs in a bare JavaScript shell, such as d8, if it finds that shell's few functions. */
  function imitateShell() {
    const ignore = () => {};
    const warn = (text) => report({ kind: 'warning', text: String(text) });
    Object.assign(globalThis, {
      load: (name) => ask('load', name.slice(1)),
      read: (name) => ask('decode', readWhole(job.runtime[name.slice(1)])),
      readbuffer: (name) => readWhole(job.runtime[name.slice(1)]).buffer,
      os: { system: (_, [, command]) => ask('randomBase64', Number(/\d+/.exec(command)[0])) },
      console: { log: ignore, info: ignore, debug: ignore, warn, error: warn },
      performance: { now: () => ask('now') },
      setTimeout: ignore,
      TextDecoder: class {
        decode = (bytes) => ask('decode', bytes);
      },
      // Only the header of a snapshot is encoded, and it is ASCII.
      TextEncoder: class {
        encodeInto(text, target) {
          target.set(Array.from(text, (character) => character.charCodeAt(0)));
          return { written: text.length };
        }
      },
    });
    const grow = Reflect.get(WebAssembly.Memory.prototype, 'grow');
    WebAssembly.Memory.prototype.grow = function (pages) {
      if (this.buffer.byteLength + pages * 65536 > job.maxMemoryBytes) throw new RangeError('Out of memory');
      return grow.call(this, pages);
    };
  }

  /** The first process starts Python and hands out a copy of its memory. Later ones start from that copy. */
  async function boot() {
    const { snapshot } = job.runtime;
    load('/pyodide.js');
    const pyodide = await loadPyodide({
      indexURL: '/',
      lockFileContents: { info: JSON.parse(read('/pyodide-lock.json')).info, packages: {} },
      jsglobals: {},
      // Sets then have the same order in every run, which grading relies on.
      env: { PYTHONHASHSEED: '0', HOME: '/tmp' },
      ...(snapshot ? { _loadSnapshot: readWhole(snapshot) } : { _makeSnapshot: true }),
    });
    if (snapshot) return pyodide;
    pyodide.FS.mkdir(MODULE_DIRECTORY);
    for (const name of Object.keys(job.runtime).filter((file) => file.endsWith('.py')))
      pyodide.FS.writeFile(`${MODULE_DIRECTORY}/${name}`, readWhole(job.runtime[name]));
    pyodide.runPython(
      `import sys; sys.path.append('${MODULE_DIRECTORY}'); import launcher; sys.path.pop(); None`,
    );
    report({ kind: 'snapshot' }, pyodide.makeMemorySnapshot());
    return pyodide;
  }

  /** A file's bytes are read when the script first needs them. */
  function mountDisk(FS) {
    for (const entry of job.disk) {
      const { path, mode, modified } = entry;
      if (SYSTEM_DIRECTORIES.some((directory) => `${path}/`.startsWith(`${directory}/`))) continue;
      FS.mkdirTree(entry.content ? path.slice(0, path.lastIndexOf('/')) : path);
      if (!entry.content) continue;
      const node = FS.create(path, mode);
      let contents;
      Object.defineProperty(node, 'contents', {
        get: () => (contents === undefined ? (contents = readWhole(entry.content)) : contents),
        set(value) {
          contents = value;
        },
      });
      Object.assign(node, { usedBytes: entry.content.size, mtime: modified, stored: true });
    }
    FS.mkdirTree(job.directory);
    const { write } = FS;
    let written = 0;
    FS.write = (stream, buffer, offset, length, ...rest) => {
      if ((written += length) > job.maxWrittenBytes) throw new FS.ErrnoError(ENOSPC);
      stream.node.stored = false;
      return write(stream, buffer, offset, length, ...rest);
    };
  }

  function surveyDisk(FS, directory = FS.root, prefix = '', found = new Map()) {
    for (const [name, node] of Object.entries(directory.contents)) {
      const path = `${prefix}/${name}`;
      if (SYSTEM_DIRECTORIES.includes(path) || !(FS.isDir(node.mode) || FS.isFile(node.mode))) continue;
      found.set(path, { node, size: node.usedBytes, mode: node.mode, isFile: FS.isFile(node.mode) });
      if (FS.isDir(node.mode)) surveyDisk(FS, node, path, found);
    }
    return found;
  }

  /** What is gone goes last, so that a file that was renamed is never without a copy. */
  function reportChanges(FS, before) {
    const after = surveyDisk(FS);
    for (const [path, { node, size, mode, isFile }] of after) {
      const old = before.get(path);
      if (old && old.isFile !== isFile) report({ kind: 'removed', path });
      if (!isFile && old?.isFile !== false) report({ kind: 'directory', path });
      if (isFile && !(old?.node === node && node.stored && old.size === size))
        report({ kind: 'file', path }, FS.readFile(path));
      if (isFile && (old ? old.mode !== mode : mode & 0o111))
        report({ kind: 'mode', path, mode: mode & 0o777 });
    }
    for (const path of [...before.keys()].reverse()) if (!after.has(path)) report({ kind: 'removed', path });
  }

  /** `flush` sends the output that is still held back. */
  function connectStreams(pyodide) {
    const { input, typed } = job;
    let position = 0;
    /** The reads of the keyboard that an earlier run has made. What it printed before them is on the screen. */
    const replies = typed?.map((line) => readWhole(line)) ?? [];
    let held = { kind: 'stdout', pieces: [], size: 0 };
    let pace = { since: 0, writes: 0 };

    function flush() {
      const bytes = new Uint8Array(held.size);
      held.pieces.reduce((offset, piece) => (bytes.set(piece, offset), offset + piece.length), 0);
      if (held.size > 0) report({ kind: held.kind }, bytes);
      held = { kind: held.kind, pieces: [], size: 0 };
    }

    const writer = (kind) => (bytes) => {
      if (replies.length > 0) return bytes.length;
      if (held.kind !== kind) flush();
      held.kind = kind;
      held.pieces.push(bytes.slice());
      held.size += bytes.length;
      if (Date.now() - pace.since > 100) pace = { since: Date.now(), writes: 0 };
      if (++pace.writes <= PROMPT_WRITES || held.size >= PIECE_BYTES) flush();
      return bytes.length;
    };

    function readKeyboard(target) {
      if (replies.length === 0) {
        flush();
        finish({ kind: 'wants-line' });
      }
      const piece = replies[0].subarray(0, target.length);
      replies[0] = replies[0].subarray(piece.length);
      if (replies[0].length === 0) replies.shift();
      target.set(piece);
      return piece.length;
    }

    function readInput(target) {
      const count = Math.min(target.length, input.size - position);
      if (count > 0) ask('read', input.source, position, target.subarray(0, count));
      position += count;
      return count;
    }

    pyodide.setStdin({ read: typed ? readKeyboard : readInput, isatty: Boolean(typed) });
    pyodide.setStdout({ write: writer('stdout'), isatty: job.isTerminal });
    pyodide.setStderr({ write: writer('stderr') });
    return { flush, inputRead: () => position };
  }

  async function run() {
    imitateShell();
    const pyodide = await boot();
    const { FS } = pyodide;
    mountDisk(FS);
    const before = surveyDisk(FS);
    const { flush, inputRead } = connectStreams(pyodide);
    const { name, args, directory, environment, seed } = job;
    let exitCode;
    try {
      exitCode = pyodide
        .pyimport('launcher')
        .main(JSON.stringify({ name, args, directory, environment, seed }));
    } catch (error) {
      // `os._exit` ends the interpreter itself.
      if (typeof error?.status !== 'number') throw error;
      exitCode = error.status;
    } finally {
      flush();
    }
    reportChanges(FS, before);
    finish({ kind: 'exit', exitCode, inputRead: inputRead() });
  }

  run().catch((error) => report({ kind: 'failed', text: String(error?.message ?? error) }));
};
