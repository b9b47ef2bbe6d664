import { existsSync, lstatSync, realpathSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { STATE_DIRECTORY, UNSIGNED_MARK } from './files.js';

/** The top of the git work tree around `cwd`; with no git, the nearest folder that has state; else `cwd` itself. */
export function findWorkspace(cwd: string): string {
  const start = realpathSync(cwd);
  // A repository of dotfiles, or a stray log, in one of these must not claim every project below it.
  const shared = [homedir(), tmpdir()].filter(existsSync).map((path) => realpathSync(path));
  const folders = [start];
  for (let folder = dirname(start); folder !== dirname(folder) && !shared.includes(folder); folder = dirname(folder)) {
    folders.push(folder);
  }
  const holding = (name: string): string | undefined =>
    folders.find((folder) => lstatSync(join(folder, name), { throwIfNoEntry: false }));
  return holding('.git') ?? holding(STATE_DIRECTORY) ?? start;
}

/** Whether `EvidenceLog.signHead` has work to do. */
export const hasUnsignedRecords = (workspace: string): boolean => existsSync(join(workspace, UNSIGNED_MARK));
