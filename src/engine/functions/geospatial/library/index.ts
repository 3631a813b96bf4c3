// All that the geospatial functions compute. It is loaded when a query first calls one.
export * from './bins.ts';
export * from './bodies.ts';
export * from './building.ts';
export * from './geometry.ts';
export * from './json.ts';
export * from './measures.ts';
export * from './overlay.ts';
export * from './parts.ts';
export * from './shape.ts';
export * from './topology.ts';
export * from './wkb.ts';
export * from './wkt.ts';
