import type { CatalogSnapshot } from '../connection/catalog.ts';
import type { Metastore } from '../engine/catalog.ts';
import { DryRun, type SessionState } from '../engine/running.ts';

let nextId = 0;

/** What is known of the catalogue and the session at one point of a script. Immutable. */
export class ScriptState {
  readonly id = nextId++;
  readonly dryRun: DryRun;
  /** Names whose definitions are unknown. A statement that holds one is not judged. */
  readonly unknowns: readonly string[];

  constructor(dryRun: DryRun, unknowns: readonly string[] = []) {
    this.dryRun = dryRun;
    this.unknowns = unknowns;
  }

  static async of(catalog: CatalogSnapshot): Promise<ScriptState> {
    return new ScriptState(await DryRun.of(catalog));
  }

  get session(): SessionState {
    return this.dryRun.session;
  }

  get metastore(): Metastore {
    return this.dryRun.metastore;
  }

  /** Marks a name as unknown. The empty name matches every statement, and so turns all further checks off. */
  unsureOf(name: string): ScriptState {
    return new ScriptState(this.dryRun, [...this.unknowns, name]);
  }
}
