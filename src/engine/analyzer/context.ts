import type { CallContext } from '../functions/definition.ts';
import type { Table, UserFunction } from '../metastore/model.ts';
import type { Span } from '../types/error.ts';
import type { Value } from '../types/value.ts';
import type { AnalysisFact } from './facts.ts';

export interface FoundFunction {
  /** The function's database; absent for a temporary function. */
  readonly database?: string;
  readonly name: string;
  readonly definition: UserFunction;
}

/** The names that a statement can use. All of them are asked for, and given, in lower case. */
export interface Catalog {
  databaseNames(): readonly string[];
  /** Of views and the session's temporary tables too; none if there is no such database. */
  tableNames(database: string): readonly string[];
  /** A temporary table hides a lasting one of the same name. */
  findTable(database: string, name: string): Table | undefined;
  /** The rows of a view of `information_schema`; undefined for any other. */
  builtInRows?(view: Table): readonly (readonly Value[])[] | undefined;
  /** By `name` or `database.name`. A bare name is a temporary function's, or one of the `current` database. */
  findUserFunction(name: string, current: string): FoundFunction | undefined;
  /** The class that CREATE FUNCTION gave this name. */
  findJavaFunction?(name: string): string | undefined;
  /** Throws if its functions in JavaScript may not run now. */
  readonly checkCodeAllowed?: () => void;
}

/** All that analysis needs. It reads no file and changes nothing, so the editor can run it while the user types. */
export interface AnalysisContext extends CallContext {
  /** The statement's text, which the spans of its syntax tree point into. */
  readonly text: string;
  readonly catalog: Catalog;
  readonly report: (fact: AnalysisFact) => void;
  /** Told what each name of a column or a table in `text` stands for. A star is told once for each column. */
  readonly onResolved?: (span: Span, qualifier: string | undefined, name: string) => void;
}
