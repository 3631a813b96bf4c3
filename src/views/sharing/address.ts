/*
 * A link is `#/shared/...`. Opening it stores the share and loads the page afresh as `?shared=ID`, so a page is in
 * one workspace for its whole life, as it is in a lab.
 */
import { LINK_START } from '../../sharing/format/names.ts';

export function hasLinkInAddress(): boolean {
  return location.hash.startsWith(LINK_START);
}

/** The id of the share whose workspace this page is in. */
export function shareInAddress(): string | undefined {
  return new URLSearchParams(location.search).get('shared') ?? undefined;
}

export function addressOfShare(id: string, route: string): string {
  return `${location.pathname}?${new URLSearchParams({ shared: id })}${route}`;
}

/** A page of this site, without the query of this one, which may name a lab or hold a token. */
export function pageAddress(page: '' | 'embed.html', fragment: string): string {
  const { origin, pathname } = new URL(page || '.', location.href);
  return origin + pathname + fragment;
}
