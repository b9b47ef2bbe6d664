import { existsSync, realpathSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type Environment, homeOf } from '@planproof/evidence';
import { InputError } from '@planproof/input';
import { captureScope, fingerprint, isInside, type Overlay, type Scope } from '@planproof/runner';
import type { TaskContext } from '../context.js';
import { workVersion } from './base.js';
import { Pack, type PackName, writePack } from './pack.js';

/** Beside the key, which the sandbox hides. */
export const hiddenFolderOf = (env: Environment): string => join(homeOf(env), 'hidden');

export interface HiddenTests {
  root: string;
  scope: Scope;
  overlay: Overlay;
}

/** The files of a folder that is laid out as the workspace is. */
export function readHidden(folder: string, workspace: string, { cwd, env }: TaskContext): HiddenTests {
  const refuse = (cause: string, fix: string): never => {
    throw new InputError({ file: folder, cause, fix });
  };
  const path = resolve(cwd, folder);
  const layout = 'Name a folder that has the hidden tests at the paths that they would have in the workspace.';
  if (!existsSync(path) || !statSync(path).isDirectory()) refuse('there is no such folder', layout);
  const root = realpathSync(path);
  if (isInside(workspace, root) || isInside(root, workspace)) {
    refuse('hidden tests must be outside the workspace', 'Move them to a folder that the agent does not read.');
  }
  const scope = captureScope(root, env);
  const now = fingerprint(root, scope);
  if (now.files.size === 0) refuse('this folder has no files', layout);
  return { root, scope, overlay: new Map([...now.files.keys()].map((it) => [it, workVersion({ root, now }, it)])) };
}

export const sealHidden = ({ root, scope }: HiddenTests, env: Environment): PackName =>
  writePack(hiddenFolderOf(env), root, scope).pack;

export const sealedHidden = (pack: PackName | undefined, env: Environment): Overlay | undefined =>
  pack && new Pack(hiddenFolderOf(env), pack).files();
