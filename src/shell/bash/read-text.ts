import { type Bash, defineCommand } from 'just-bash/browser';
import { decodeUtf8 } from '../../engine/values.ts';
import { bytesOfString } from './byte-strings.ts';
import { nameOf, nodesOf, parse, type SimpleCommand, wordOf } from './syntax.ts';

const READ_TEXT = 'skep_read() { read "$@"; skep_decode $? "$@" REPLY; }';
const RAW_BYTES = /^[^\u0100-\uffff]*[\xc2-\xf4][\x80-\xbf][^\u0100-\uffff]*$/;

/**
 * just-bash's `read` leaves a pipe's bytes in its variables undecoded, and `echo "$line" > file` would then
 * write `Ã©` for `é`. So each `read` becomes a function that decodes them afterwards.
 */
export function readAsText(bash: Bash): void {
  bash.registerCommand(
    defineCommand('skep_decode', async ([exitCode, ...names], { env }) => {
      for (const name of names) {
        const value = env.get(name) ?? '';
        if (RAW_BYTES.test(value)) env.set(name, decodeUtf8(bytesOfString(value)));
      }
      return { stdout: '', stderr: '', exitCode: Number(exitCode) };
    }),
  );
  bash.registerTransformPlugin({
    name: 'read-as-text',
    transform({ ast }) {
      const reads = ([...nodesOf(ast)] as SimpleCommand[]).filter((node) => nameOf(node) === 'read');
      for (const read of reads) read.name = wordOf('skep_read');
      const definition = reads.length > 0 ? parse(READ_TEXT).statements : [];
      return { ast: { ...ast, statements: [...definition, ...ast.statements] } };
    },
  });
}
