/** The last argument of any call that may take long. */
export interface Watch<Progress> {
  /** Stop. A call that is stopped changes nothing. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}
