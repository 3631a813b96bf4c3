import { plainPrinterFor } from '../types/print.ts';
import { isNumeric, isPointInTime, isPrimitive, typeName } from '../types/type.ts';
import type { Expression, Literal, Operation } from './expression.ts';

const MOST_ARGUMENTS_PRINTED = 20;

function printLiteral({ value, type }: Literal): string {
  if (value === null) return 'null';
  const text = plainPrinterFor(type)(value);
  if (isNumeric(type) || type.kind === 'boolean' || !isPrimitive(type)) return text;
  const prefix = isPointInTime(type) ? type.kind.toUpperCase() : '';
  return `${prefix}'${JSON.stringify(text).slice(1, -1)}'`;
}

function printAll(expressions: readonly Expression[], separator = ', '): string {
  const printed = expressions.slice(0, MOST_ARGUMENTS_PRINTED).map(printExpression);
  const more = expressions.length - printed.length;
  return [...printed, ...(more > 0 ? [`... ${more} more`] : [])].join(separator);
}

function printOperation({ operator, args }: Operation): string {
  switch (operator) {
    case 'not':
      return `(not ${printAll(args)})`;
    case 'isnull':
      return `(${printAll(args)} is null)`;
    case 'isnotnull':
      return `(${printAll(args)} is not null)`;
    case 'in':
      return `(${printExpression(args[0]!)} in (${printAll(args.slice(1))}))`;
    case 'coalesce':
      return `coalesce(${printAll(args)})`;
    case 'case': {
      const word = (i: number): string => (i === args.length - 1 ? 'else' : i % 2 === 0 ? 'when' : 'then');
      return `case ${args.map((part, i) => `${word(i)} ${printExpression(part)}`).join(' ')} end`;
    }
    default:
      return `(${printAll(args, ` ${operator} `)})`;
  }
}

/** For people to read, with every conversion written out and long lists cut short. */
export function printExpression(expression: Expression): string {
  switch (expression.kind) {
    case 'column':
      return expression.name;
    case 'literal':
      return printLiteral(expression);
    case 'cast':
      return `cast(${printAll(expression.args)} as ${typeName(expression.type)})`;
    case 'operation':
      return printOperation(expression);
    case 'call': {
      const { name, args } = expression;
      if (name.startsWith('.')) return `${printAll(args)}${name}`;
      if (name === 'index') return `${printExpression(args[0]!)}[${printExpression(args[1]!)}]`;
      const isInfix = args.length === 2 && /^(\W+|r?like|div)$/.test(name);
      return isInfix ? `(${printAll(args, ` ${name} `)})` : `${name}(${printAll(args)})`;
    }
  }
}
