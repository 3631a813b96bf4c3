import '../../browser/polyfills.ts';
import { expose } from 'comlink';
import { bashInterpreter } from '../../shell/bash/interpreter.ts';

expose(bashInterpreter);
