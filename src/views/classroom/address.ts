/*
 * A page is in a lab for its whole life: the lab is named before the `#`, so entering or leaving one loads
 * the page afresh. No draft, result or session can pass from one workspace to another.
 */

/** The edition of the lab that this page is in. */
export function labInAddress(): string | undefined {
  return new URLSearchParams(location.search).get('lab') ?? undefined;
}

export function goToLab(edition: string): void {
  const isThere = labInAddress() === edition;
  location.assign(`?${new URLSearchParams({ lab: edition })}#/query`);
  if (isThere) location.reload();
}

export function addressOutsideLab(): string {
  return `${location.pathname}#/labs`;
}

/** What follows `url=` in `#/labs?url=`, which may be pasted in as it is, with a query of its own. */
export function linkedLab(): string | undefined {
  const written = /^#\/labs\/?\?url=(.+)/.exec(location.hash)?.[1];
  return written?.includes('/')
    ? written
    : new URLSearchParams(`url=${written ?? ''}`).get('url') || undefined;
}
