import type { ImporterLoader } from '../connection/local/imports.ts';

/** The importer's code is loaded only when a table is uploaded. */
export const loadImporter: ImporterLoader = async (session) => {
  const { Importer } = await import('./importer.ts');
  return new Importer(session);
};
