/** Ends a command. The shell prints the message after the command's name. */
export class Failure extends Error {
  /** Without it, the command's usual code for trouble. */
  readonly exitCode?: number;

  constructor(message: string, exitCode?: number) {
    super(message);
    this.exitCode = exitCode;
  }
}

export function fail(message: string, exitCode?: number): never {
  throw new Failure(message, exitCode);
}

export class FileFailure extends Failure {
  readonly reason: string;

  constructor(path: string, reason = 'No such file or directory') {
    super(`${path}: ${reason}`);
    this.reason = reason;
  }
}

/** Thrown at a writer whose reader has gone. Like SIGPIPE, it ends the writer without a word. */
export class BrokenPipe extends Error {
  static readonly exitCode = 141;
}
