import { constants, copyFileSync, existsSync, readdirSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import {
  ensureKey,
  findWorkspace,
  homeOf,
  keyFileOf,
  makeFolders,
  makeStateDirectory,
  STATE_DIRECTORY,
} from '@planproof/evidence';
import { InputError } from '@planproof/input';
import { isInside } from '@planproof/runner';
import type { TaskContext } from '../context.js';

const PLAN_AUDITOR = '.plan-auditor';

const withLinksResolved = (path: string): string =>
  existsSync(path) ? realpathSync(path) : join(withLinksResolved(dirname(path)), path.slice(dirname(path).length));

/** The key or the heads, if they are where the agent works, and where a rollback of the workspace would take them along. */
export const secretsInside = (workspace: string, env: TaskContext['env']): string | undefined =>
  [homeOf(env), keyFileOf(env)].find((path) => path !== undefined && isInside(workspace, withLinksResolved(path)));

/** Makes `.planproof/` and the key, where they are missing. */
export function init({ cwd, env }: TaskContext): { workspace: string; keyFile: string | undefined } {
  const workspace = findWorkspace(cwd);
  const file = secretsInside(workspace, env);
  if (file) {
    const fix = 'Work in a project folder, or set PLANPROOF_HOME to a folder outside it.';
    throw new InputError({
      file,
      cause: `the key and the signed head must be outside the workspace, ${workspace}`,
      fix,
    });
  }
  makeStateDirectory(workspace);
  ensureKey(env);
  return { workspace, keyFile: keyFileOf(env) };
}

/** Plan Auditor's request and plan files that have no twin in `.planproof/` yet. */
export function importableFiles(workspace: string): string[] {
  const plans = join(workspace, PLAN_AUDITOR, 'plans');
  const named = existsSync(plans) ? readdirSync(plans).filter((name) => name.endsWith('.json')) : [];
  return ['request.json', 'plan.json', ...named.sort().map((name) => `plans/${name}`)].filter(
    (file) => existsSync(join(workspace, PLAN_AUDITOR, file)) && !existsSync(join(workspace, STATE_DIRECTORY, file)),
  );
}

export function importFiles(workspace: string, files: readonly string[]): void {
  for (const file of files) {
    const target = join(workspace, STATE_DIRECTORY, file);
    makeFolders(dirname(target));
    copyFileSync(join(workspace, PLAN_AUDITOR, file), target, constants.COPYFILE_EXCL);
  }
}
