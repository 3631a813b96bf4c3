export interface Credentials {
  readonly user: string;
  readonly password: string;
}

/** Carries one message to the server and its answer back, one exchange at a time. */
export interface Transport {
  /** Whether it is known that nothing more can be sent. */
  readonly isClosed: boolean;
  /** `decode` gives nothing while the answer is incomplete. */
  exchange<T>(message: Buffer, decode: (bytes: Buffer) => T | undefined): Promise<T>;
  close(): void;
}

/** Far above any page that Skep asks for. It keeps something that is no HiveServer2 from filling the memory. */
const MAX_MESSAGE_BYTES = 256 << 20;

export function checkMessageSize(bytes: number): void {
  if (bytes > MAX_MESSAGE_BYTES) throw new Error(`The answer is larger than ${MAX_MESSAGE_BYTES >> 20} MB`);
}

export function timeoutError(milliseconds: number): Error {
  return new Error(`No answer came within ${milliseconds / 1000} seconds`);
}
