// Run first in Python's realm. Python can reach any JavaScript object of that realm through Pyodide's bridge, so
// the realm is left with nothing but the language itself, and with no way to turn text into code.
// oxlint-disable-next-line no-unused-expressions -- The thread calls what this script evaluates to.
(options) => {
  'use strict';
  const LANGUAGE = new Set(
    `globalThis Object Function Array Number Boolean String Symbol BigInt Date Promise RegExp JSON Math Reflect Proxy
    Map Set WeakMap WeakSet WeakRef FinalizationRegistry WebAssembly Error AggregateError EvalError RangeError
    ReferenceError SyntaxError TypeError URIError ArrayBuffer DataView Int8Array Uint8Array Uint8ClampedArray
    Int16Array Uint16Array Int32Array Uint32Array Float32Array Float64Array BigInt64Array BigUint64Array
    parseInt parseFloat isNaN isFinite decodeURIComponent encodeURIComponent`.split(/\s+/),
  );

  for (const example of [function () {}, function* () {}, async function () {}, async function* () {}]) {
    const prototype = Object.getPrototypeOf(example);
    const refuse = function () {
      throw new EvalError('Python cannot run JavaScript.');
    };
    refuse.prototype = prototype;
    Object.defineProperty(refuse, 'name', { value: prototype.constructor.name });
    Object.defineProperty(prototype, 'constructor', { value: refuse });
  }
  globalThis.Function = Function.prototype.constructor;
  Reflect.deleteProperty(globalThis, 'eval');
  if (options.keepsGlobals) return;

  // The host implements these two, and they would hand out its objects.
  delete WebAssembly.compileStreaming;
  delete WebAssembly.instantiateStreaming;
  for (
    let holder = globalThis;
    holder && holder !== Object.prototype;
    holder = Object.getPrototypeOf(holder)
  ) {
    for (const name of Object.getOwnPropertyNames(holder)) {
      if (LANGUAGE.has(name) || Reflect.deleteProperty(holder, name)) continue;
      const property = Object.getOwnPropertyDescriptor(holder, name);
      if ('get' in property || Object(property.value) === property.value)
        throw new Error(`This host does not let Skep hide ${name} from Python.`);
    }
  }
};
