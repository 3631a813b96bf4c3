import type { Question } from '../connection/imports.ts';
import { HiveError } from '../engine/errors.ts';
import { showEscapes } from '../engine/language.ts';

const SHOWN_CHARACTERS = 60;

export function refusal(cause: string, advice?: string): HiveError {
  return new HiveError(`Cannot import: ${cause}`, { explanation: advice });
}

/** A value in a message: in quotes, on one line, and not too long. */
export function shown(text: string): string {
  const short = text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text;
  return `"${short.replace(/[\x00-\x1f]/g, showEscapes)}"`;
}

/** For a caller that cannot be asked: each question, with the options that answer it. */
export function unanswered(questions: readonly Question[]): HiveError {
  const lines = questions.map(({ message, choices }) => {
    const answers = choices.map(({ label, options, preview }) => {
      const settings = Object.entries(options).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
      // An encoding is recognised by its letters, not by its name.
      const sample = options.encoding && preview?.rows[0]?.cells[0];
      return `${settings.join(', ')} (${sample ? `${label}: ${shown(sample)}` : label})`;
    });
    return `${message} Set ${answers.join(' or ')}.`;
  });
  return refusal('the file is ambiguous', lines.join('\n'));
}
