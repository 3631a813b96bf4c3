import moduleScript from 'pyodide/pyodide.asm.js?url';
import interpreter from 'pyodide/pyodide.asm.wasm?url';
import loader from 'pyodide/pyodide.js?url';
import lock from 'pyodide/pyodide-lock.json?url';
import library from 'pyodide/python_stdlib.zip?url';
import { failureMessage, type PythonHost, type RuntimeFile } from '../../shell/python/protocol.ts';
import guest from '../../shell/python/runtime/guest.js?url';
import launcher from '../../shell/python/runtime/launcher.py?url';
import python2Library from '../../shell/python/runtime/python2_library.py?url';
import python2Syntax from '../../shell/python/runtime/python2_syntax.py?url';
import seal from '../../shell/python/runtime/seal.js?url';

const ADDRESSES: Record<RuntimeFile, string> = {
  'pyodide.js': loader,
  'pyodide.asm.js': moduleScript,
  'pyodide.asm.wasm': interpreter,
  'pyodide-lock.json': lock,
  'python_stdlib.zip': library,
  'seal.js': seal,
  'guest.js': guest,
  'launcher.py': launcher,
  'python2_syntax.py': python2Syntax,
  'python2_library.py': python2Library,
};

export const pythonHost: PythonHost = {
  async readRuntimeFile(name) {
    const response = await fetch(ADDRESSES[name]);
    if (!response.ok) throw new Error(`${name}: ${response.status} ${response.statusText}`);
    return response.blob();
  },

  async startThread({ job, scripts, sources }, onMessage) {
    // The thread cannot wait for a file, but it can read a Blob at once. A Blob is only a handle until then.
    const blobs = await Promise.all(sources.map((open) => open()));
    const worker = new Worker(new URL('./python.worker.ts', import.meta.url), {
      type: 'module',
      name: 'python',
    });
    worker.addEventListener('message', ({ data }) => onMessage(data));
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      onMessage(failureMessage(event.message || 'its thread could not be loaded'));
    });
    worker.postMessage({ job, scripts, blobs });
    return () => worker.terminate();
  },
};
