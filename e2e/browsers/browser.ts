/** Each browser takes this name for the test's own server. Unlike 127.0.0.1, it is no secure context. */
export const PLAIN_HOST = 'lab-server.test';

/** The little that the flow needs of a browser, so that any protocol can supply it. */
export interface Browser {
  readonly name: string;
  /** Whether its window has service workers, which a private one may not. */
  readonly worksOffline: boolean;
  goto(url: string): Promise<unknown>;
  reload(): Promise<unknown>;
  evaluate<T>(expression: string): Promise<T>;
  /** A click, or a tap on a touch screen. */
  press(x: number, y: number): Promise<void>;
  type(text: string): Promise<void>;
  pressEnter(): Promise<void>;
  chooseFile(inputSelector: string, path: string): Promise<void>;
  screenshot(): Promise<Uint8Array>;
  close(): Promise<void>;
}
