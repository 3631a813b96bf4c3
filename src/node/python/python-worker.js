// The thread of one Python process. It is plain JavaScript, so that Node can start it from the sources too.
import { randomBytes } from 'node:crypto';
import { isUint8Array } from 'node:util/types';
import { createContext, runInContext, runInThisContext } from 'node:vm';
import { parentPort, receiveMessageOnPort, workerData } from 'node:worker_threads';

const { job, scripts, replies, hasReply } = workerData;
const realm = createContext(Object.create(null), { codeGeneration: { strings: false } });
const run = (name) => runInContext(scripts[name], realm, { filename: name });
const decoder = new TextDecoder();

/** Converting any other object would run a script's code, with objects of this realm in its hands. */
function checked(value, type) {
  if (type === 'bytes' ? isUint8Array(value) : typeof value === type) return value;
  throw new TypeError(`Expected ${type}`);
}

const copyOf = (bytes) => new Uint8Array(checked(bytes, 'bytes'));
const lengthOf = (bytes) => Reflect.get(Uint8Array.prototype, 'length', checked(bytes, 'bytes'));

/** A `GuestHost`. */
const host = {
  load(name) {
    run(checked(name, 'string'));
    if (name === 'pyodide.asm.js') host.load = () => {};
  },
  read(source, offset, target) {
    const request = {
      source: checked(source, 'number'),
      offset: checked(offset, 'number'),
      size: lengthOf(target),
    };
    Atomics.store(hasReply, 0, 0);
    parentPort.postMessage(request);
    Atomics.wait(hasReply, 0, 0);
    Uint8Array.prototype.set.call(target, new Uint8Array(receiveMessageOnPort(replies).message));
  },
  send(report, bytes) {
    const copy = bytes === undefined ? undefined : copyOf(bytes);
    parentPort.postMessage({ report: checked(report, 'string'), bytes: copy }, copy && [copy.buffer]);
  },
  decode: (bytes) => decoder.decode(copyOf(bytes)),
  randomBase64: (size) => randomBytes(checked(size, 'number')).toString('base64'),
  now: () => performance.now(),
};

// Node would inspect the realm's error with objects of its own.
process.on('unhandledRejection', () => {});
// Should an object of this thread ever reach Python, its constructor makes no code either.
runInThisContext(scripts['seal.js'])({ keepsGlobals: true });
run('seal.js')({ keepsGlobals: false });
run('guest.js')(host, job);
// WebAssembly compiles in the background, which does not keep a thread alive.
setInterval(() => {}, 1 << 30);
