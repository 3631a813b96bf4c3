// The shell's public types. They import nothing, so the package's declarations need no other package.

export interface ShellResult {
  readonly stdout: string;
  readonly stderr: string;
  readonly exitCode: number;
}

/** The Terminal's shell for a program to drive. Nobody types, so standard input is empty. */
export interface ScriptedShell {
  /** Runs a command line or a whole script, after those that came before. `signal` is Ctrl+C. */
  run(text: string, options?: { readonly signal?: AbortSignal }): Promise<ShellResult>;
}
