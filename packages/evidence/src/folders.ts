import { existsSync, mkdirSync, mkdtempSync, rmdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { errorCode, SetupError } from './errors.js';

const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

/**
 * Makes a folder and those above it, and says whether it is new. Node's `recursive` option tries for ever where a
 * folder that exists answers ENOENT, as /proc does.
 */
export function makeFolders(path: string, mode?: number): boolean {
  if (isFolder(path)) return false;
  if (dirname(path) !== path) makeFolders(dirname(path), mode);
  try {
    mkdirSync(path, { mode });
    return true;
  } catch (error) {
    // Another process may have been first.
    if (isFolder(path)) return false;
    const why = errorCode(error) === 'EEXIST' ? 'a file has its name' : errorCode(error);
    throw new SetupError(`cannot make the folder ${path} (${why})`, { cause: error });
  }
}

/** Whether a folder can be written to, or made. It tries, since a sandbox can refuse what the permissions allow. */
export function isWritable(folder: string): boolean {
  if (!existsSync(folder)) return isWritable(dirname(folder));
  try {
    rmdirSync(mkdtempSync(join(folder, '.planproof-')));
    return true;
  } catch {
    return false;
  }
}
