// What tells a share from any other address or file. Unlike the rest of this folder, every page loads it.

export const LINK_START = '#/shared/';

export const SHARE_EXTENSION = '.skepshare';

/** The document in which a workspace remembers the share that it was made for. */
export const OPENED_SHARE = { shelf: 'share', id: 'opened' };
