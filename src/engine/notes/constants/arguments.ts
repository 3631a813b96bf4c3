import type { ConstantRead } from '../../analyzer/facts.ts';
import { TRUNCATIONS } from '../../functions/dates/fields.ts';
import type { TextRole } from '../../functions/definition.ts';
import { impossibleTimeOutcome, isImpossibleTime } from '../../types/impossible-time.ts';
import { isDateOrTimestamp, isNumeric } from '../../types/type.ts';
import type { Notes } from '../context.ts';
import type { Note } from '../note.ts';
import type { TextCheck } from './text-check.ts';
import { checkTimePattern, checkZone } from './time-patterns.ts';

const checkUnit: TextCheck = (unit) => {
  if (TRUNCATIONS.has(unit)) return undefined;
  const message = `trunc knows the units ${[...TRUNCATIONS.keys()].join(', ')}, in capitals. Any other gives NULL.`;
  const capitals = unit.toUpperCase();
  return { cause: 'unknown-unit', message, meant: TRUNCATIONS.has(capitals) ? capitals : undefined };
};

const checkPath: TextCheck = (path) => {
  const dotted = path.replace(/\[(['"])([\w\-: ]+)\1\]/g, '.$2');
  if (dotted !== path) {
    const message = 'Hive finds no key in brackets. A key follows a dot.';
    return { cause: 'json-path', message, meant: dotted };
  }
  if (path.startsWith('$')) return undefined;
  const message = 'A path starts with $, which stands for the whole JSON text. Any other gives NULL.';
  return { cause: 'json-path', message, meant: path.replace(/^\.?/, path.startsWith('[') ? '$$' : '$$.') };
};

const checkWildcard: TextCheck = (pattern) => {
  if (!/^(?:\*[^*%]+\*?|[^*%]+\*)$/.test(pattern)) return undefined;
  const message = 'To LIKE, * is just a star. The sign for any characters is %.';
  return { cause: 'like-star', message, meant: pattern.replaceAll('*', '%') };
};

const checkSeparator: TextCheck = (pattern) => {
  if (!/^(?:\|+|[$^])$/.test(pattern) && pattern !== '.') return undefined;
  const message = `'${pattern}' is read as a regular expression, where ${pattern[0]} has a meaning of its own. For the character itself, write two backslashes before it.`;
  return { cause: 'regex-character', message, meant: pattern.replace(/./g, '\\$&') };
};

const CHECKS: Record<TextRole, TextCheck> = {
  'time-pattern': checkTimePattern,
  'time-zone': checkZone,
  'trunc-unit': checkUnit,
  'json-path': checkPath,
  'like-pattern': checkWildcard,
  separator: checkSeparator,
};

function miswritten({ text, role, span }: ConstantRead): Note | undefined {
  const found = role && CHECKS[role](text);
  if (!found) return undefined;
  const meant = found.meant && `'${found.meant.replace(/['\\]/g, '\\$&')}'`;
  const fix =
    span && meant ? ({ kind: 'edit', label: `Use ${meant}`, span, text: meant } as const) : undefined;
  return { cause: found.cause, message: found.message, span, fix };
}

/** A constant such as `'12/31/2020'` becomes NULL where a date is wanted, and then no comparison with it holds. */
function becameNull({ text, type, isNull, span }: ConstantRead): Note | undefined {
  const wanted = isDateOrTimestamp(type) ? 'a date (yyyy-MM-dd)' : isNumeric(type) && 'a number';
  if (!isNull || !wanted) return undefined;
  const message = `Hive wants ${wanted} here, so it makes NULL of '${text.slice(0, 40)}'.`;
  return { cause: 'constant-gave-null', message, span };
}

/** A constant such as `'2020-02-30'`, where it is read as a DATE or TIMESTAMP. */
function impossibleTime({ text, type, span }: ConstantRead): Note | undefined {
  if (!isImpossibleTime(text, type)) return undefined;
  return {
    cause: 'impossible-time',
    message: `'${text.slice(0, 40)}' is no real ${type.kind.toUpperCase()}. ${impossibleTimeOutcome(text, type)}`,
    span,
  };
}

export function constantNotes(constant: ConstantRead): Notes {
  return [miswritten(constant), becameNull(constant), impossibleTime(constant)];
}
