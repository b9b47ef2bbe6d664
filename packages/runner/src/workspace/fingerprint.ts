import { createHash, hash } from 'node:crypto';
import { closeSync, constants, fstatSync, lstatSync, openSync, readlinkSync, readSync, type Stats } from 'node:fs';
import { listWorkspace, type Scope } from './scope.js';
import type { Folder } from './walk.js';

/** The part of a stat that shows a write. A whole Stats for each file would keep the garbage collector busy. */
export type Stamp = Pick<Stats, 'ctimeMs' | 'mtimeMs' | 'ino' | 'size' | 'mode'>;

const stampOf = ({ ctimeMs, mtimeMs, ino, size, mode }: Stats): Stamp => ({ ctimeMs, mtimeMs, ino, size, mode });

export interface FileState {
  /** SHA-256 of the content. For a link, of where it points and of the file that is there. */
  digest: string;
  stats: Stamp;
  /** The file behind a link. */
  target?: Stamp | undefined;
}

export interface Fingerprint {
  /** SHA-256 over each file's digest, executable bit and path. File times play no part. */
  digest: string;
  files: Map<string, FileState>;
  folders: Map<string, Folder>;
  leftOut: string[];
}

const chunk = Buffer.allocUnsafe(2 ** 20);

/** Gets the content of a file as it is hashed, piece by piece. The buffer is used again. */
export type Sink = (piece: Buffer) => void;

function hashOpened(path: string, flags: number, sink?: Sink): FileState | undefined {
  // Without O_NONBLOCK, a named pipe would hold the audit for ever.
  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK | flags);
  try {
    const found = fstatSync(descriptor);
    if (!found.isFile()) return undefined;
    const stats = stampOf(found);
    let count = readSync(descriptor, chunk, 0, chunk.length, null);
    if (count === stats.size) {
      const content = chunk.subarray(0, count);
      sink?.(content);
      return { digest: hash('sha256', content, 'hex'), stats };
    }
    const sum = createHash('sha256');
    for (; count > 0; count = readSync(descriptor, chunk, 0, chunk.length, null)) {
      sink?.(chunk.subarray(0, count));
      sum.update(chunk.subarray(0, count));
    }
    return { digest: sum.digest('hex'), stats };
  } finally {
    closeSync(descriptor);
  }
}

/** Undefined for what is missing, unreadable, or no regular file. Links are followed. */
export function hashFile(path: string): FileState | undefined {
  try {
    return hashOpened(path, 0);
  } catch {
    return undefined;
  }
}

/** Like `hashFile`, but a link is itself part of the state. */
export function stateOf(path: string, sink?: Sink): FileState | undefined {
  try {
    return hashOpened(path, constants.O_NOFOLLOW, sink);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ELOOP') return undefined;
    const stats = stampOf(lstatSync(path));
    const target = hashFile(path);
    return {
      digest: hash('sha256', `link\0${readlinkSync(path)}\0${target?.digest}`, 'hex'),
      stats,
      target: target?.stats,
    };
  }
}

/** A link, an executable, or another file. */
export type Mode = 'l' | 'x' | '-';

export const modeOf = ({ stats }: FileState): Mode =>
  (stats.mode & constants.S_IFMT) === constants.S_IFLNK ? 'l' : stats.mode & 0o100 ? 'x' : '-';

/** Reads each file of the workspace once. */
export function fingerprint(
  root: string,
  scope: Scope,
  read = (path: string): FileState | undefined => stateOf(`${root}/${path}`),
): Fingerprint {
  const { files: paths, folders, leftOut } = listWorkspace(root, scope);
  const files = new Map<string, FileState>();
  let manifest = '';
  for (const path of paths) {
    const state = read(path);
    if (state) {
      files.set(path, state);
      manifest += `${state.digest} ${modeOf(state)} ${path}\0`;
    }
    // What lies behind a link to a folder counts only if it is in the workspace under its own name.
    if (!state || (modeOf(state) === 'l' && !state.target)) leftOut.push(path);
  }
  return { digest: hash('sha256', manifest, 'hex'), files, folders, leftOut };
}
