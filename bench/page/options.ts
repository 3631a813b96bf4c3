import type { PageOptions } from './measure.ts';

/** The driver puts them in the page's address. */
export const OPTIONS: PageOptions = JSON.parse(new URLSearchParams(location.search).get('options')!);
