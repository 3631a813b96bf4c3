import { fail } from '../../system/failure.ts';
import type { Process } from '../../system/process.ts';
import { Collector, Input, type Output } from '../../system/streams.ts';
import { stringOf } from './parser.ts';
import { InputText, numberOf, splitFields, type Table, textOfValue, type Value } from './values.ts';

export interface Cell {
  value?: Value;
  table?: Table;
}

/** The records of one input, as many at a time as have arrived. */
class Records {
  readonly #batches: AsyncIterator<string[]> | Iterator<string[]>;
  #batch: string[] = [];
  #at = 0;

  constructor(input: Input, separator: string) {
    const whole = async function* (): AsyncGenerator<string[]> {
      const text = await input.text();
      const records =
        separator === ''
          ? splitFields(text.replace(/^\n+|\n+$/g, ''), '\n\n+')
          : splitFields(text, separator, true);
      yield records.at(-1) === '' ? records.slice(0, -1) : records;
    };
    this.#batches = /^[\0-\x7f]$/.test(separator) ? input.lines(separator) : whole();
  }

  /** The next record, if it has arrived. */
  ready(): string | undefined {
    return this.#at < this.#batch.length ? this.#batch[this.#at++] : undefined;
  }

  async next(): Promise<string | undefined> {
    if (this.#at === this.#batch.length)
      [this.#batch, this.#at] = [(await this.#batches.next()).value ?? [], 0];
    return this.ready();
  }
}

/** An awk program's variables, its present record, and the streams that it has open. */
export class Runtime {
  readonly process: Process;
  /** Standard output that is not yet written. */
  printed = '';
  readonly #globals = new Map<string, Cell>();
  readonly #counters = [this.cell('NR'), this.cell('FNR')];
  readonly #outputs = new Map<string, Output>();
  readonly #inputs = new Map<string, Records>();
  #record = '';
  #fields?: Value[];
  #separator = ' ';
  #main?: Records;
  #nextOperand = 1;
  #hasReadFile = false;

  constructor(process: Process, operands: readonly string[]) {
    this.process = process;
    const defaults = {
      FS: ' ',
      OFS: ' ',
      ORS: '\n',
      RS: '\n',
      SUBSEP: '\x1c',
      OFMT: '%.6g',
      CONVFMT: '%.6g',
      NR: 0,
      FNR: 0,
      RSTART: 0,
      RLENGTH: -1,
      ARGC: operands.length + 1,
    };
    for (const [name, value] of Object.entries(defaults)) this.cell(name).value = value;
    this.cell('ARGV').table = new Map(
      ['awk', ...operands].map((word, at) => [String(at), new InputText(word)]),
    );
    this.cell('ENVIRON').table = new Map(
      Array.from(process.environment, ([name, text]) => [name, new InputText(text)]),
    );
  }

  cell(name: string): Cell {
    if (/^(IGNORECASE|FIELDWIDTHS|RT|BEGINFILE|ENDFILE)$/.test(name)) fail(`Skep does not support ${name}`);
    return this.#globals.get(name) ?? this.#globals.set(name, {}).get(name)!;
  }

  setting(name: string): string {
    return textOfValue(this.#globals.get(name)?.value);
  }

  /** Carries out `name=value`, if the word is one. */
  assign(word: string): boolean {
    const [, name, text] = /^([A-Za-z_]\w*)=(.*)$/s.exec(word) ?? [];
    if (name) this.cell(name).value = new InputText(stringOf(text!));
    return name !== undefined;
  }

  get record(): string {
    return this.#record;
  }

  get fields(): Value[] {
    if (this.#fields) return this.#fields;
    const [pattern, record] = [this.setting('FPAT'), this.#record];
    if (pattern) fail('Skep does not support FPAT. For quoted CSV, use a table with OpenCSVSerde.');
    const lines = this.setting('RS') === '' ? record.split('\n') : undefined;
    const texts =
      lines?.flatMap((line) => splitFields(line, this.#separator)) ?? splitFields(record, this.#separator);
    return (this.#fields = texts.map((text) => new InputText(text)));
  }

  field(number: number): Value {
    if (number < 0) fail(`attempt to access field ${number}`);
    return number === 0 ? new InputText(this.#record) : (this.fields[number - 1] ?? '');
  }

  setField(number: number, value: Value): void {
    if (number === 0) {
      [this.#record, this.#fields, this.#separator] = [textOfValue(value), undefined, this.setting('FS')];
      return;
    }
    this.fields[number - 1] = value;
    this.setFieldCount(this.fields.length);
  }

  setFieldCount(count: number): void {
    const { fields } = this;
    fields.length = count;
    this.#record = Array.from(fields, (field) => textOfValue(field)).join(this.setting('OFS'));
  }

  /** The next record of the files on the command line. A promise only if it has to be waited for. */
  nextRecord(): string | Promise<string | undefined> {
    const record = this.#main?.ready();
    return record === undefined ? this.#readOn() : this.#counted(record);
  }

  skipFile(): void {
    this.#main = undefined;
  }

  /** For `getline < file` and `command | getline`. False if there is no such file. */
  async readFrom(operator: string, name: string): Promise<string | false | undefined> {
    if (!this.#inputs.has(name)) {
      const output = new Collector();
      if (operator === '|') await this.run(name, { stdout: output });
      const input =
        operator === '|' ? Input.of(output.blob()) : await this.process.open(name).catch(() => undefined);
      if (!input) return false;
      this.#inputs.set(name, new Records(input, this.setting('RS')));
    }
    return this.#inputs.get(name)!.next();
  }

  /** What is printed to a command is kept, and given to it when it is closed. */
  async writeTo(operator: string, name: string, text: string): Promise<void> {
    if (name.startsWith('/dev/')) await this.flush();
    if (!this.#outputs.has(name))
      this.#outputs.set(
        name,
        operator === '|'
          ? new Collector()
          : await this.process.files.create(name, operator === '>' ? 'replace' : 'append'),
      );
    await this.#outputs.get(name)!.write(text);
  }

  async close(name: string): Promise<number> {
    const output = this.#outputs.get(name);
    const wasOpen = this.#outputs.delete(name) || this.#inputs.delete(name);
    return output instanceof Collector && !name.startsWith('/dev/')
      ? this.run(name, { stdin: Input.of(output.blob()) })
      : wasOpen
        ? 0
        : -1;
  }

  async closeAll(): Promise<void> {
    await this.flush();
    for (const name of this.#outputs.keys()) await this.close(name);
  }

  async run(command: string, streams: { stdin?: Input; stdout?: Output } = {}): Promise<number> {
    await this.flush();
    return this.process.spawn(['/bin/sh', '-c', command], streams);
  }

  flush(): Promise<void> {
    const text = this.printed;
    this.printed = '';
    return this.process.stdout.write(text);
  }

  #counted(record: string): string {
    for (const counter of this.#counters) counter.value = numberOf(counter.value) + 1;
    return record;
  }

  async #readOn(): Promise<string | undefined> {
    await this.flush();
    for (;;) {
      const record = await this.#main?.next();
      if (record !== undefined) return this.#counted(record);
      const isPastEnd = this.#nextOperand >= numberOf(this.cell('ARGC').value);
      if (isPastEnd && this.#hasReadFile) return undefined;
      const path = isPastEnd ? '-' : textOfValue(this.cell('ARGV').table!.get(String(this.#nextOperand++)));
      if (path === '' || this.assign(path)) continue;
      this.#main = new Records(await this.process.open(path), this.setting('RS'));
      [this.#hasReadFile, this.cell('FILENAME').value, this.cell('FNR').value] = [true, path, 0];
    }
  }
}
