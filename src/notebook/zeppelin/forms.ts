// Zeppelin's dynamic forms become variables: `${age=30}` is `${age}`, whose value is 30.
import type { Variables } from '../../connection/queries.ts';

/** `${TYPE(SEPARATOR):NAME(LABEL)=DEFAULT,OPTIONS}`, of which only NAME is needed. With `$$` it is the note's. */
const FORM = /(\$?)\$\{([^=}$]{1,200})(?:=([^}]{0,5000}))?\}/g;
const NAME = /^(?:\s*(\w+)\s*(?:\(([^()]*)\))?\s*:)?([^(]*)/;

type Chosen = Readonly<Record<string, unknown>>;

interface Form {
  readonly name: string;
  /** Absent if it has no default and nothing was entered, or is a password. */
  readonly value?: string;
}

/** Nothing for what is not a form, such as Hive's own `${hiveconf:x}`. */
function readForm(head: string, tail: string | undefined, chosen: Chosen): Form | undefined {
  const [, type, separator = ',', written] = NAME.exec(head)!;
  const name = written!.trim();
  if (type === 'password') return { name };
  if (name === '' || (type !== undefined && type !== 'checkbox')) return undefined;
  const initial = tail?.split(',', 1)[0];
  const value = Object.hasOwn(chosen, name) ? chosen[name] : type ? initial?.split('|') : initial;
  if (value === undefined || value === null) return { name };
  return { name, value: [value].flat().map(String).join(separator) };
}

/** Gathers the forms of one note. */
export class Forms {
  readonly #noteValues: Chosen;
  readonly #values = new Map<string, string | undefined>();

  constructor(noteValues: Chosen) {
    this.#noteValues = noteValues;
  }

  get variables(): Variables {
    return [...this.#values].flatMap(([name, value]) =>
      value === undefined ? [] : [[name, value] as const],
    );
  }

  /** A paragraph's text with a variable in place of each form. `chosen` is what was last entered in them. */
  convert(text: string, chosen: Chosen): string {
    const given = new Map<string, string | undefined>();
    return text.replace(FORM, (whole, ofNote: string, head: string, tail?: string) => {
      const form = readForm(head, tail, ofNote ? this.#noteValues : chosen);
      if (!form) return whole;
      // A second mention of a form need not repeat its default.
      const value = form.value ?? given.get(ofNote + form.name);
      given.set(ofNote + form.name, value);
      return `\${${this.#variableFor(form.name, value)}}`;
    });
  }

  /** Each paragraph has its own forms, so one name may have several values: the second becomes `age_2`. */
  #variableFor(written: string, value: string | undefined): string {
    const stem = written.replace(/[^\w.-]+/g, '_');
    for (let copy = 1; ; copy++) {
      const name = copy === 1 ? stem : `${stem}_${copy}`;
      const present = this.#values.get(name);
      if (present !== undefined && value !== undefined && present !== value) continue;
      this.#values.set(name, present ?? value);
      return name;
    }
  }
}
