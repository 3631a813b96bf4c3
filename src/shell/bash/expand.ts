import { fail } from '../system/failure.ts';
import { literalWildcard } from '../system/patterns.ts';
import { Collector, Input, Pipe } from '../system/streams.ts';
import { calculate } from './arithmetic.ts';
import type { Bash } from './bash.ts';
import { expandBraces } from './braces.ts';
import { glob, hasWildcard } from './glob.ts';
import { expandParameter } from './parameters.ts';
import type { Command, Part, Word } from './syntax.ts';

/** Only the `result` of an unquoted expansion is split at IFS. A `gap` stands between the values of `$@`. */
interface Piece {
  readonly text: string;
  readonly kind: 'quoted' | 'bare' | 'result' | 'gap';
}

export function separatorsOf(shell: Bash): string {
  return shell.variables.get('IFS') ?? ' \t\n';
}

async function substitute(shell: Bash, body: Command): Promise<Collector> {
  const output = new Collector();
  const subshell = shell.subshell();
  subshell.redirect(1, output);
  if (!shell.options.has('inherit_errexit')) subshell.options.delete('errexit');
  // `$(< file)` stands for `$(cat < file)`.
  const [only] = body.kind === 'list' && body.commands.length === 1 ? body.commands : [];
  const isFile = only?.kind === 'simple' && only.words.length === 0 && only.source.startsWith('<');
  shell.substitutionExitCode = await shell.executor.runToExit(
    subshell,
    isFile ? { ...only, words: [[{ kind: 'text', text: '/bin/cat' }]] } : body,
  );
  return output;
}

/** Gives the path in `/dev/fd` that stands for `<(...)` or `>(...)`. */
async function openProcess(shell: Bash, { direction, body }: Part & { kind: 'process' }): Promise<string> {
  let descriptor = 63;
  while (shell.descriptors.has(descriptor)) descriptor++;
  if (direction === '<') shell.redirect(descriptor, Input.of((await substitute(shell, body)).blob()));
  else {
    const [pipe, subshell] = [new Pipe(shell.signal), shell.subshell()];
    subshell.redirect(0, pipe.input);
    const reader = shell.executor
      .runToExit(subshell, body)
      .catch(() => undefined)
      .finally(() => pipe.abandon());
    shell.redirect(descriptor, pipe);
    shell.cleanUps.push(() => (pipe.end(), reader));
  }
  shell.cleanUps.push(async () => shell.redirect(descriptor, undefined));
  return `/dev/fd/${descriptor}`;
}

async function addPieces(
  shell: Bash,
  word: Word,
  pieces: Piece[],
  context: 'quoted' | 'bare' | 'result',
): Promise<void> {
  const kind = context === 'quoted' ? context : 'result';
  for (const part of word) {
    if (part.kind === 'text') pieces.push({ text: part.text, kind: part.isQuoted ? 'quoted' : context });
    else if (part.kind === 'double-quoted') {
      if (part.parts.length === 0) pieces.push({ text: '', kind: 'quoted' });
      await addPieces(shell, part.parts, pieces, 'quoted');
    } else if (part.kind === 'arithmetic')
      pieces.push({ text: String(calculate(shell, await expandText(shell, part.expression))), kind });
    else if (part.kind === 'process') pieces.push({ text: await openProcess(shell, part), kind: 'quoted' });
    else if (part.kind === 'substitution') {
      const text = (await (await substitute(shell, part.body)).text()).replaceAll('\0', '');
      let end = text.length;
      while (text[end - 1] === '\n') end--;
      pieces.push({ text: text.slice(0, end), kind });
    } else {
      const expansion = await expandParameter(shell, part, {
        text: (inner) => expandText(shell, inner),
        wildcard: (inner) => expandPattern(shell, inner),
      });
      if ('word' in expansion) {
        pieces.push({ text: '', kind });
        await addPieces(shell, withHome(shell, expansion.word), pieces, kind);
      } else if (!expansion.list || (expansion.list === '*' && kind === 'quoted'))
        pieces.push({ text: expansion.values.join(separatorsOf(shell).slice(0, 1)), kind });
      else
        for (const [at, text] of expansion.values.entries()) {
          if (at > 0) pieces.push({ text: ' ', kind: 'gap' });
          pieces.push({ text, kind });
        }
    }
  }
}

/** Puts the home directory for `~` at the start of a word, or in an assignment after a colon too. */
function withHome(shell: Bash, word: Word, isAssigned = false): Word {
  if (!word.some((part) => part.kind === 'text' && !part.isQuoted && part.text.includes('~'))) return word;
  return word.flatMap((part, at): Part[] => {
    if (part.kind !== 'text' || part.isQuoted) return [part];
    const start = [at === 0 ? '^' : '(?!)', at === 0 ? '^\\w+=' : '(?!)', isAssigned ? ':' : '(?!)'].join(
      '|',
    );
    const tilde = new RegExp(`(?<=${start})~([a-z_]\\w*)?(?=[/:]${at === word.length - 1 ? '|$' : ''})`);
    return part.text.split(tilde).map((text: string | undefined, index) => {
      if (index % 2 === 0) return { kind: 'text', text: text! };
      return {
        kind: 'text',
        text: text ? `/home/${text}` : (shell.variables.get('HOME') ?? '/'),
        isQuoted: true,
      };
    });
  });
}

async function piecesOf(shell: Bash, word: Word, isAssigned?: boolean): Promise<Piece[]> {
  const pieces: Piece[] = [];
  await addPieces(shell, withHome(shell, word, isAssigned), pieces, 'bare');
  return pieces;
}

/** One text, neither split nor matched against files. */
export async function expandText(shell: Bash, word: Word, isAssigned?: boolean): Promise<string> {
  return (await piecesOf(shell, word, isAssigned)).map(({ text }) => text).join('');
}

/** A pattern, in which what was quoted stands for itself. */
export async function expandPattern(shell: Bash, word: Word, escape = literalWildcard): Promise<string> {
  return patternOf(await piecesOf(shell, word), escape);
}

function patternOf(pieces: readonly Piece[], escape: (text: string) => string): string {
  return pieces.map(({ text, kind }) => (kind === 'quoted' ? escape(text) : text)).join('');
}

/** Matches what stands between two fields: blanks, or another of the separators with blanks around it. */
export function delimiterOf(separators: string): RegExp {
  const set = (kept: RegExp): string => `[${separators.replace(kept, '').replace(/[\\\]^-]/g, '\\$&')}]`;
  const [blank, other] = [set(/[^ \t\n]/g), set(/[ \t\n]/g)];
  return new RegExp(`(${blank}*${other}${blank}*|${blank}+)`, 'u');
}

function split(pieces: readonly Piece[], separators: string): Piece[][] {
  const fields: Piece[][] = [];
  let field: Piece[] = [];
  const finish = (evenIfEmpty = false): void => {
    if (field.length > 0 || evenIfEmpty) fields.push(field);
    field = [];
  };
  for (const piece of pieces) {
    if (piece.kind === 'gap') finish();
    else if (piece.kind !== 'result') field.push(piece);
    else
      for (const [at, text] of piece.text.split(delimiterOf(separators)).entries()) {
        if (at % 2 === 1) finish(/[^ \t\n]/.test(text));
        else if (text !== '') field.push({ text, kind: 'result' });
      }
  }
  finish();
  return fields;
}

/** All of bash's expansions, in its order: braces, `~`, `$`, splitting, and file names. */
export async function expandWords(shell: Bash, words: readonly Word[]): Promise<string[]> {
  const results: string[] = [];
  for (const word of words.flatMap(expandBraces)) {
    for (const field of split(await piecesOf(shell, word), separatorsOf(shell))) {
      const text = field.map((piece) => piece.text).join('');
      const pattern =
        /[*?[(]/.test(text) && !shell.options.has('noglob') ? patternOf(field, literalWildcard) : '';
      const paths = hasWildcard(pattern) ? await glob(shell, pattern) : [text];
      if (paths.length === 0 && shell.options.has('failglob')) fail(`no match: ${text}`);
      for (const path of paths.length > 0 || shell.options.has('nullglob') ? paths : [text])
        results.push(path);
    }
  }
  return results;
}
