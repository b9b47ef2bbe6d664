import { existsSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { makeFolders } from '@planproof/evidence';
import { InputError } from '@planproof/input';
import type { Io } from '../frame/io.js';

function replaceFile(path: string, text: string): void {
  const old = existsSync(path) ? statSync(path) : undefined;
  // A device or a pipe cannot be replaced.
  if (old && !old.isFile()) {
    writeFileSync(path, text);
    return;
  }
  const target = old ? realpathSync(path) : path;
  const draft = `${target}.${process.pid}.tmp`;
  try {
    writeFileSync(draft, text, { mode: old?.mode });
    renameSync(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Writes a whole file or leaves the old one. With no path, or `-`, writes to standard output. */
export function writeOutput(path: string | undefined, text: string, io: Io): void {
  if (path === undefined || path === '-') {
    io.stdout.write(text);
    return;
  }
  try {
    replaceFile(resolve(io.cwd, path), text);
  } catch (error) {
    const cause = `cannot write it (${(error as NodeJS.ErrnoException).code})`;
    throw new InputError({
      file: path,
      cause,
      fix: 'Name a file in a folder that exists, has room, and that you may write to.',
    });
  }
}

export function makeFolder(path: string, io: Io): void {
  try {
    makeFolders(resolve(io.cwd, path));
  } catch (error) {
    const cause = (error as Error).message;
    throw new InputError({ file: path, cause, fix: 'Name a place that you may write to.' });
  }
}

/** For output that a person goes on to edit, and would not want to lose. */
export function refuseExisting(path: string | undefined, io: Io): void {
  if (path === undefined || path === '-' || !existsSync(resolve(io.cwd, path))) return;
  throw new InputError({ file: path, cause: 'this is already there', fix: 'Remove it first, or choose another name.' });
}
