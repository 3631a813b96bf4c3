import { fail } from '../../system/failure.ts';
import { awkFunctions, PATTERN_ARGUMENT, substitute, TABLE_ARGUMENTS } from './functions.ts';
import type { Label, Machine, Step } from './machine.ts';
import type { AwkProgram, Node } from './parser.ts';
import type { Cell } from './runtime.ts';
import {
  compare,
  InputText,
  isTrue,
  numberOf,
  patternOf,
  type Table,
  textOfValue,
  type Value,
} from './values.ts';

/** What can be assigned to. The steps before it leave a key on the stack: a subscript, a field's number, or nothing. */
interface Target {
  get(key: Value): Value;
  set(key: Value, value: Value): void;
}

const divisor = (value: Value): number => numberOf(value) || fail('division by zero attempted');

const OPERATORS: Record<string, (a: Value, b: Value) => Value> = {
  '': (_, b) => b,
  '+': (a, b) => numberOf(a) + numberOf(b),
  '-': (a, b) => numberOf(a) - numberOf(b),
  '*': (a, b) => numberOf(a) * numberOf(b),
  '/': (a, b) => numberOf(a) / divisor(b),
  '%': (a, b) => numberOf(a) % divisor(b),
  '^': (a, b) => numberOf(a) ** numberOf(b),
  '<': (a, b) => Number(compare(a, b) < 0),
  '<=': (a, b) => Number(compare(a, b) <= 0),
  '>': (a, b) => Number(compare(a, b) > 0),
  '>=': (a, b) => Number(compare(a, b) >= 0),
  '==': (a, b) => Number(compare(a, b) === 0),
  '!=': (a, b) => Number(compare(a, b) !== 0),
  '~': (a, b) => Number(patternOf(textOfValue(b)).test(textOfValue(a))),
  '!~': (a, b) => Number(!patternOf(textOfValue(b)).test(textOfValue(a))),
};

export const WHOLE_RECORD: Node = { kind: '$', parts: [{ kind: 'number', parts: [], text: '0' }] };

/** Turns expressions into steps that leave their value on the stack. */
export class ExpressionCompiler {
  protected readonly machine: Machine;
  protected readonly program: AwkProgram;
  protected readonly entries: Map<string, Label>;
  /** Those of the function that is being compiled. */
  protected parameters: readonly string[] = [];
  readonly #functions = awkFunctions();

  constructor(machine: Machine, program: AwkProgram) {
    this.machine = machine;
    this.program = program;
    this.entries = new Map(Array.from(program.functions.keys(), (name) => [name, { at: 0 }]));
  }

  protected emit(step: Step): void {
    this.machine.steps.push(step);
  }

  protected place(label: Label = { at: 0 }): Label {
    label.at = this.machine.steps.length;
    return label;
  }

  protected jumpUnless(condition: Node, label: Label): void {
    this.expression(condition);
    this.emit(() => isTrue(this.machine.stack.pop()) || this.machine.jump(label));
  }

  protected branch(condition: Node, yes: () => void, no: () => void): void {
    const [otherwise, end] = [{ at: 0 }, { at: 0 }];
    this.jumpUnless(condition, otherwise);
    yes();
    this.emit(() => this.machine.jump(end));
    this.place(otherwise);
    no();
    this.place(end);
  }

  protected cell(name: string): () => Cell {
    const index = this.parameters.indexOf(name);
    const global = index < 0 ? this.machine.runtime.cell(name) : undefined;
    return () => global ?? this.machine.locals[index]!;
  }

  protected table(name: string): () => Table {
    const cell = this.cell(name);
    return () => (cell().table ??= new Map());
  }

  protected subscript(parts: readonly Node[]): void {
    const { machine } = this;
    for (const part of parts) this.expression(part);
    if (parts.length === 1) this.emit(() => machine.stack.push(textOfValue(machine.stack.pop())));
    else
      this.emit(() =>
        machine.stack.push(
          machine
            .popMany(parts.length)
            .map((part) => textOfValue(part))
            .join(machine.runtime.setting('SUBSEP')),
        ),
      );
  }

  protected target({ kind, parts, text = '' }: Node): Target {
    const { runtime, stack } = this.machine;
    if (kind === '$') {
      this.expression(parts[0]!);
      return {
        get: (key) => runtime.field(Math.trunc(numberOf(key))),
        set: (key, value) => runtime.setField(Math.trunc(numberOf(key)), value),
      };
    }
    if (kind === 'index') {
      const table = this.table(text);
      this.subscript(parts);
      // To look at an element makes it.
      return {
        get: (key) => table().get(key as string) ?? void table().set(key as string, undefined),
        set: (key, value) => void table().set(key as string, value),
      };
    }
    if (kind !== 'name') fail('syntax error: only a variable or a field can be changed', 1);
    this.emit(() => stack.push(undefined));
    if (text === 'NF')
      return { get: () => runtime.fields.length, set: (_, value) => runtime.setFieldCount(numberOf(value)) };
    const cell = this.cell(text);
    return { get: () => cell().value, set: (_, value) => void (cell().value = value) };
  }

  protected expression(node: Node): void {
    const { kind, parts, text = '' } = node;
    const [first, second, third] = parts as [Node, Node, Node];
    const { runtime, stack } = this.machine;
    const constant = (value: Value): void => this.emit(() => stack.push(value));
    const change = (operand: Node, to: (value: Value) => Value): void => (
      this.expression(operand), this.emit(() => stack.push(to(stack.pop())))
    );
    const truth = (): void => change(second, (value) => Number(isTrue(value)));
    switch (kind) {
      case 'none':
      case 'string':
      case 'number':
        return constant(kind === 'number' ? Number(text) : node.text);
      case 'regex': {
        const pattern = patternOf(text);
        return this.emit(() => stack.push(Number(pattern.test(runtime.record))));
      }
      case 'group':
        return parts.length === 1 ? this.expression(first) : fail('syntax error at (', 1);
      case 'name':
      case 'index':
      case '$': {
        const target = this.target(node);
        return this.emit(() => stack.push(target.get(stack.pop())));
      }
      case '=': {
        this.expression(second);
        const [target, operate] = [this.target(first), OPERATORS[text]!];
        return this.emit(() => {
          const key = stack.pop();
          const value = operate(text && target.get(key), stack.pop());
          target.set(key, value);
          stack.push(value);
        });
      }
      case 'before':
      case 'after': {
        const [target, step] = [this.target(first), text === '++' ? 1 : -1];
        return this.emit(() => {
          const key = stack.pop();
          const value = numberOf(target.get(key));
          target.set(key, value + step);
          stack.push(kind === 'before' ? value + step : value);
        });
      }
      case 'unary!':
        return change(first, (value) => Number(!isTrue(value)));
      case 'unary-':
      case 'unary+':
        return change(first, (value) => (kind === 'unary-' ? 0 - numberOf(value) : numberOf(value)));
      case '&&':
        return this.branch(first, truth, () => constant(0));
      case '||':
        return this.branch(first, () => constant(1), truth);
      case 'if':
        return this.branch(
          first,
          () => this.expression(second),
          () => this.expression(third),
        );
      case 'in': {
        const table = this.table(text);
        this.subscript(parts);
        return this.emit(() => stack.push(Number(table().has(stack.pop() as string))));
      }
      case 'getline':
        return this.#getline(node);
      case 'call':
        return this.program.functions.has(text)
          ? this.#call(node)
          : /^g?sub$/.test(text)
            ? this.#substitute(node)
            : this.#builtIn(node);
      default: {
        const format = runtime.cell('CONVFMT');
        const shown = (value: Value): string => textOfValue(value, textOfValue(format.value));
        const operate = OPERATORS[kind] ?? ((a: Value, b: Value) => shown(a) + shown(b));
        this.expression(first);
        this.#argument(second, kind.endsWith('~'));
        return this.emit(() => {
          const right = stack.pop();
          stack.push(operate(stack.pop(), right));
        });
      }
    }
  }

  /** The parentheses keep a pattern of one character from being taken for a plain separator. */
  #argument(node: Node, isPattern: boolean): void {
    this.expression(
      isPattern && node.kind === 'regex'
        ? { ...node, kind: 'string', text: node.text!.length === 1 ? `(${node.text})` : node.text }
        : node,
    );
  }

  #getline({ parts: [into, source], text: operator }: Node): void {
    const { runtime, stack } = this.machine;
    const target = this.target(into!.kind === 'none' ? WHOLE_RECORD : into!);
    if (source) this.expression(source);
    this.emit(async () => {
      const record = await (operator
        ? runtime.readFrom(operator, textOfValue(stack.pop()))
        : runtime.nextRecord());
      const key = stack.pop();
      if (typeof record === 'string') target.set(key, new InputText(record));
      stack.push(record === false ? -1 : Number(record !== undefined));
    });
  }

  #substitute({ parts: [pattern, replacement, subject = WHOLE_RECORD], text: name }: Node): void {
    if (!pattern || !replacement) return fail(`${name} needs a pattern and a replacement`, 1);
    this.#argument(pattern, true);
    this.expression(replacement);
    const target = this.target(subject);
    this.emit(() => {
      const [source, to, key] = this.machine.popMany(3);
      const [changed, count] = substitute(
        source,
        textOfValue(to),
        textOfValue(target.get(key)),
        name === 'sub' ? 1 : 0,
      );
      if (count > 0) target.set(key, changed);
      this.machine.stack.push(count);
    });
  }

  #builtIn({ parts, text: name = '' }: Node): void {
    const { machine } = this;
    const call = this.#functions.get(name) ?? fail(`function \`${name}' not defined`);
    const tables = parts.map((part, at): (() => Table | undefined) | undefined => {
      this.#argument(part, PATTERN_ARGUMENT[name] === at);
      if (TABLE_ARGUMENTS[name]?.includes(at))
        return part.kind === 'name'
          ? this.table(part.text!)
          : fail(`${name}: argument ${at + 1} is not an array`);
      const cell = name === 'length' && part.kind === 'name' ? this.cell(part.text!) : undefined;
      return cell && (() => (cell().value === undefined ? cell().table : undefined));
    });
    this.emit(() => {
      const result = call(
        machine.popMany(parts.length),
        machine.runtime,
        tables.map((table) => table?.()),
      );
      return result instanceof Promise
        ? result.then((value) => machine.stack.push(value))
        : machine.stack.push(result);
    });
  }

  /** A variable that has no value yet may become an array within the function, so the two share a table. */
  #call({ parts, text: name = '' }: Node): void {
    const { parameters } = this.program.functions.get(name)!;
    const tables = parts.map(
      (part) => (
        this.expression(part), part.kind === 'name' && part.text !== 'NF' ? this.table(part.text!) : undefined
      ),
    );
    this.emit(() => {
      const values = this.machine.popMany(parts.length);
      this.machine.call(
        this.entries.get(name)!,
        parameters.map((_, at) => ({
          value: values[at],
          table: values[at] === undefined ? tables[at]?.() : undefined,
        })),
      );
    });
  }
}
