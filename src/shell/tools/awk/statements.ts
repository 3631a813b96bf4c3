import { fail } from '../../system/failure.ts';
import { ExpressionCompiler, WHOLE_RECORD } from './expressions.ts';
import { order } from './functions.ts';
import type { Label } from './machine.ts';
import type { AwkProgram, Node } from './parser.ts';
import {
  compare,
  InputText,
  isTrue,
  numberOf,
  sprintf,
  type Table,
  textOfValue,
  type Value,
} from './values.ts';

/** Whole numbers come first and in order, as in gawk, unless `PROCINFO["sorted_in"]` names an order. */
function keysOf(table: Table, how: string): string[] {
  const keys = [...table.keys()];
  if (how === '' || how === '@unsorted')
    return keys.every((key) => /^\d+$/.test(key)) ? keys.sort((a, b) => Number(a) - Number(b)) : keys;
  const [, what, type, direction] =
    /^@(ind|val)_(str|num|type)_(asc|desc)$/.exec(how) ?? fail(`Skep does not support the order ${how}`);
  const valueOf = (key: string): Value => {
    const value = what === 'ind' ? key : table.get(key);
    return type === 'num' ? numberOf(value) : type === 'str' ? textOfValue(value) : value;
  };
  return keys.sort(
    (a, b) => (order(valueOf(a), valueOf(b)) || compare(a, b)) * (direction === 'asc' ? 1 : -1),
  );
}

/** Turns a whole program into the machine's steps. */
export class Compiler extends ExpressionCompiler {
  readonly #nextRecord = { at: 0 };
  readonly #end = { at: 0 };
  readonly #halt = { at: Infinity };
  #loop?: { readonly next: Label; readonly end: Label };
  #hasEnded = false;

  compile(): void {
    const { machine, program } = this;
    const { runtime } = machine;
    for (const block of program.begin) this.#statement(block);
    this.place(this.#nextRecord);
    if (program.rules.length + program.end.length > 0) {
      const start = (record?: string): void =>
        record === undefined ? machine.jump(this.#end) : runtime.setField(0, record);
      this.emit(() => {
        const record = runtime.nextRecord();
        return typeof record === 'string' ? start(record) : record.then(start);
      });
      for (const rule of program.rules) this.#rule(rule);
      this.emit(() => machine.jump(this.#nextRecord));
    }
    this.place(this.#end);
    this.emit(() => (this.#hasEnded = true));
    for (const block of program.end) this.#statement(block);
    this.emit(() => machine.jump(this.#halt));
    for (const [name, { parameters, body }] of program.functions) {
      this.parameters = parameters;
      this.place(this.entries.get(name));
      this.#statement(body);
      this.emit(() => (machine.stack.push(undefined), machine.return()));
    }
  }

  #rule({ from, to, action }: AwkProgram['rules'][number]): void {
    const [within, skip] = [{ at: 0 }, { at: 0 }];
    let isInRange = false;
    if (to) this.emit(() => isInRange && this.machine.jump(within));
    if (from) this.jumpUnless(from, skip);
    this.place(within);
    if (to) {
      this.expression(to);
      this.emit(() => (isInRange = !isTrue(this.machine.stack.pop())));
    }
    this.#statement(action);
    this.place(skip);
  }

  #body(body: Node, next: Label, end: Label): void {
    const outer = this.#loop;
    this.#loop = { next, end };
    this.#statement(body);
    this.#loop = outer;
  }

  #statement(node: Node): void {
    const { kind, parts, text = '' } = node;
    const [first, second, third] = parts as [Node, Node, Node];
    const { machine } = this;
    const { runtime, stack } = machine;
    switch (kind) {
      case 'block':
        return parts.forEach((part) => this.#statement(part));
      case 'if':
        return this.branch(
          first,
          () => this.#statement(second),
          () => this.#statement(third),
        );
      case 'loop': {
        const [body, next, end] = [{ at: 0 }, { at: 0 }, { at: 0 }];
        if (text === 'do') this.emit(() => machine.jump(body));
        const top = this.place();
        if (first.kind !== 'none') this.jumpUnless(first, end);
        this.place(body);
        this.#body(second, next, end);
        this.place(next);
        this.#statement(third);
        this.emit(() => machine.jump(top));
        return void this.place(end);
      }
      case 'for-in':
        return this.#forIn(node);
      case 'break':
      case 'continue': {
        const { next, end } = this.#loop ?? fail(`\`${kind}' is not allowed outside a loop`, 1);
        return this.emit(() => machine.jump(kind === 'break' ? end : next));
      }
      case 'next':
      case 'nextfile':
        return this.emit(
          () => (
            kind === 'nextfile' && runtime.skipFile(),
            machine.unwind(this.#hasEnded ? this.#halt : this.#nextRecord)
          ),
        );
      case 'exit':
        this.expression(first);
        return this.emit(() => {
          if (first.kind !== 'none') runtime.process.exitCode = numberOf(stack.pop()) & 255;
          machine.unwind(this.#hasEnded ? this.#halt : this.#end);
        });
      case 'return':
        this.expression(first);
        return this.emit(() => machine.return());
      case 'delete': {
        const table = this.table(text);
        if (parts.length > 0) this.subscript(parts);
        return this.emit(() => (parts.length > 0 ? table().delete(stack.pop() as string) : table().clear()));
      }
      case 'print':
      case 'printf':
        return this.#print(node);
      default:
        this.expression(first);
        return this.emit(() => stack.pop());
    }
  }

  #forIn({ parts: [variable, body], text = '' }: Node): void {
    const { machine } = this;
    const [table, settings, end] = [this.table(text), this.table('PROCINFO'), { at: 0 }];
    // By the locals of the call that it runs in, since a function may call itself from within the loop.
    const remaining = new WeakMap<object, string[]>();
    this.emit(() =>
      remaining.set(machine.locals, keysOf(table(), textOfValue(settings().get('sorted_in'))).reverse()),
    );
    const top = this.place();
    const target = this.target(variable!);
    this.emit(() => {
      const [place, key] = [machine.stack.pop(), remaining.get(machine.locals)!.pop()];
      if (key === undefined) machine.jump(end);
      else target.set(place, new InputText(key));
    });
    this.#body(body!, top, end);
    this.emit(() => machine.jump(top));
    this.place(end);
  }

  #print({ kind, parts: [destination, ...given], text: operator }: Node): void {
    const { machine } = this;
    const { runtime } = machine;
    const items = given.length > 0 ? given : [WHOLE_RECORD];
    const [separator, end, format] = ['OFS', 'ORS', 'OFMT'].map((name) => runtime.cell(name));
    for (const item of operator ? [destination!, ...items] : items) this.expression(item);
    this.emit(() => {
      const values = machine.popMany(items.length);
      const text =
        kind === 'printf'
          ? sprintf(textOfValue(values.shift()), values)
          : values
              .map((value) => textOfValue(value, textOfValue(format!.value)))
              .join(textOfValue(separator!.value)) + textOfValue(end!.value);
      return operator
        ? runtime.writeTo(operator, textOfValue(machine.stack.pop()), text)
        : (runtime.printed += text);
    });
  }
}
