/** The end of the name of a file that holds several. */
export const BUNDLE_ENDING = /\.(zip|tgz|tar(\.(gz|bz2|zst))?)$/i;

/** The end of the name of anything that `Files.unpack` takes. */
export const ARCHIVE_ENDING = new RegExp(`${BUNDLE_ENDING.source}|\\.(gz|gzip|bz2|zst)$`, 'i');
