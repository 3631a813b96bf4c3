import { BINARY, type HiveType, isNumeric } from '../../types/type.ts';
import { type Manual, scalar } from '../define.ts';
import type { ScalarFunction } from '../definition.ts';
import { onDemand } from '../libraries.ts';
import { either, implicit, type Parameter, text } from '../parameters.ts';
import type * as Spatial from './library/index.ts';

export type Library = typeof Spatial;
/** Picks what a function computes from the library, once that is loaded. */
export type Compute = (library: Library) => Spatial.Operation;

export const spatialLibrary = onDemand<Library>(() => import('./library/index.ts'));

interface SpatialParameter extends Parameter {
  /** The operation is handed this argument decoded, unless it is a number. */
  readonly isGeometry?: boolean;
}

export const geometry: SpatialParameter = {
  ...implicit(BINARY),
  expects: 'a geometry, as st_geomfromtext makes it',
  isGeometry: true,
};
export const geometryOrText: SpatialParameter = {
  ...either(geometry, text),
  expects: 'a geometry or its text',
};

/** For the examples. */
export const SQUARE = 'st_polygon(0, 0, 4, 0, 4, 4, 0, 4)';
export const LINE = 'st_linestring(0, 0, 3, 4)';

/** An example whose result is a geometry, and so is shown as text. */
export function shown(call: string, result: string): Manual['example'] {
  return [`st_astext(${call})`, result];
}

interface Specification extends Manual {
  /** One geometry, if not given. */
  readonly takes?: readonly SpatialParameter[];
  /** A geometry, if not given. */
  readonly returns?: HiveType;
  readonly compute: Compute;
}

export function spatial({
  takes = [geometry],
  returns = BINARY,
  compute,
  ...manual
}: Specification): ScalarFunction {
  return scalar({
    ...manual,
    takes,
    bind(args) {
      const library = spatialLibrary();
      const areGeometries = args.map(
        ({ type }, i) => (takes[i] ?? takes.at(-1)!).isGeometry === true && !isNumeric(type),
      );
      return { returns, body: library.bodyOf(compute(library), areGeometries) };
    },
  });
}
