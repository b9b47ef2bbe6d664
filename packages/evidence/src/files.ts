import {
  closeSync,
  existsSync,
  fsyncSync,
  linkSync,
  lstatSync,
  openSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { EvidenceError, errorCode, isReadOnly, readOnlyWorkspace, SetupError } from './errors.js';
import { makeFolders } from './folders.js';

export const STATE_DIRECTORY = '.planproof';
/** It is there while the log has records that the head does not cover. Only hooks look for it, to spare a read. */
export const UNSIGNED_MARK = `${STATE_DIRECTORY}/unsigned`;

/** Whether the path exists. State behind a link could be another workspace's, or make us write anywhere. */
export function existsUnlinked(path: string, kind?: 'file' | 'folder'): boolean {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (stats?.isSymbolicLink()) {
    throw new EvidenceError('state-is-link', { file: path }, 'this is a symbolic link; state must be in the workspace');
  }
  if (stats && kind && !(kind === 'file' ? stats.isFile() : stats.isDirectory())) {
    throw new EvidenceError('file-added', { file: path }, `this must be a plain ${kind}; move it away`);
  }
  return stats !== undefined;
}

/** Makes `.planproof/`, which ignores itself so that the project's own .gitignore needs no edit. */
export function makeStateDirectory(workspace: string): string {
  const directory = join(workspace, STATE_DIRECTORY);
  try {
    if (!existsUnlinked(directory, 'folder')) makeFolders(directory);
  } catch (error) {
    throw isReadOnly(error) ? readOnlyWorkspace(workspace, error) : error;
  }
  const ignoreFile = join(directory, '.gitignore');
  if (!existsUnlinked(ignoreFile, 'file') || lstatSync(ignoreFile).size === 0) writeFileSync(ignoreFile, '*\n');
  return directory;
}

export function readIfPresent(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return undefined;
    throw new SetupError(`cannot read the key or the signed head: ${(error as Error).message}`, { cause: error });
  }
}

export function writeDurably(path: string, data: string | Buffer): void {
  writeFileSync(path, data, { mode: 0o600, flush: true });
}

/** Makes a whole file unless it is there. Unlike a rename, a link fails if another process was first. */
export function createOnce(path: string, data: string | Buffer): void {
  makeFolders(dirname(path), 0o700);
  const draft = `${path}.${process.pid}.${process.hrtime.bigint()}`;
  try {
    writeDurably(draft, data);
    linkSync(draft, path);
    syncDirectory(dirname(path));
  } catch (error) {
    if (errorCode(error) !== 'EEXIST') throw error;
  } finally {
    if (existsSync(draft)) rmSync(draft);
  }
}

/** Makes a new or renamed entry of the directory survive a power cut. Windows has no such call. */
export function syncDirectory(path: string): void {
  if (process.platform === 'win32') return;
  const descriptor = openSync(path, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
