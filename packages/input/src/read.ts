import { closeSync, openSync, readSync } from 'node:fs';
import { resolve } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { InputError } from './error.js';
import { LIMITS } from './limits.js';

/** Where paths start from, and what `-` reads. Both default to the process's own. */
export interface Origin {
  cwd?: string | undefined;
  stdin?: AsyncIterable<Uint8Array> | undefined;
}

/** Small enough that its text dies young in V8's heap, and is still in the processor's cache when it is parsed. */
const CHUNK_BYTES = 64 * 1024;

const READ_FAILURES: Record<string, { cause: string; fix: string }> = {
  ENOENT: { cause: 'there is no such file', fix: 'Check the path.' },
  EISDIR: { cause: 'this is a folder', fix: 'Name a file.' },
  EACCES: { cause: 'you may not read this file', fix: 'Check its permissions.' },
};

/** How messages name a path. */
export const fileLabel = (path: string): string => (path === '-' ? '(stdin)' : path);

export function readFailure(path: string, error: unknown): InputError {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return new InputError({ file: fileLabel(path), cause: `cannot read it: ${message}`, ...READ_FAILURES[code] });
}

export async function* readChunks(path: string, origin: Origin): AsyncGenerator<Uint8Array> {
  let descriptor: number | undefined;
  try {
    if (path === '-') return yield* origin.stdin ?? process.stdin;
    descriptor = openSync(resolve(origin.cwd ?? '', path), 'r');
    for (;;) {
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      const length = readSync(descriptor, chunk);
      if (length === 0) return;
      yield chunk.subarray(0, length);
    }
  } catch (error) {
    throw readFailure(path, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Bytes as text: UTF-8, or UTF-16 with a byte order mark. */
export const decodeText = (bytes: Uint8Array): string => legacyHookDecode(bytes);

/** The text of a file, or of standard input for `-`. */
export async function readText(path: string, origin: Origin = {}): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of readChunks(path, origin)) {
    size += chunk.length;
    if (size > LIMITS.bytes) {
      throw new InputError({
        file: fileLabel(path),
        cause: `the file is larger than the limit of ${LIMITS.bytes / 2 ** 20} MiB`,
        fix: 'Check that it is the right file, or split it.',
      });
    }
    chunks.push(chunk);
  }
  return decodeText(Buffer.concat(chunks));
}
