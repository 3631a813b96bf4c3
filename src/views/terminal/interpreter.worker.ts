import { expose } from 'comlink';
import { bashInterpreter } from '../../shell/bash/interpreter.ts';

expose(bashInterpreter);
