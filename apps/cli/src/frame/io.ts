import type { Readable, Writable } from 'node:stream';

export const EXIT = { passed: 0, failed: 1, unknown: 2, unusable: 64, internal: 70 } as const;

export type Output = Writable & { isTTY?: boolean; columns?: number; rows?: number };

/** Standard output or standard error took no more. The message is the system's code, such as ENOSPC. */
export class OutputError extends Error {}

/** All that a command may know of its process. */
export interface Io {
  cwd: string;
  env: Record<string, string | undefined>;
  stdin: Readable & { isTTY?: boolean };
  /** Results only. */
  stdout: Output;
  stderr: Output;
  /** What a server keeps from one call for the next. Only load/kept-snapshot.ts looks into it. */
  kept?: object | undefined;
  /** Each call has its own, in which it notes the live cluster that it has reached. */
  reached?: { cluster?: { context: string; server: string } } | undefined;
}
