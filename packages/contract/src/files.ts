import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, load, type Origin } from '@planproof/input';
import { type Criteria, DEFAULT_PLAN, type NamedPlan } from './criteria.js';
import { type Config, configSchema } from './formats/config.js';
import { type Request, requestSchema } from './formats/request.js';
import { isPlanName, taskPlanSchema } from './formats/task-plan.js';

export const PLAN_FILE = '.planproof/plan.json';
const PLANS_FOLDER = '.planproof/plans';
export const CONFIG_FILE = '.planproof/config.json';

const LITTER = /^(\.DS_Store|\.gitkeep|\.gitignore|Thumbs\.db|\._.*|\.#.*|#.*#|.*~|\..*\.sw.)$/;

export const readRequest = (path: string, origin?: Origin): Promise<Request> => load(requestSchema, path, origin);

function isPresent(workspace: string, file: string, kind: 'file' | 'folder' = 'file'): boolean {
  const stats = lstatSync(join(workspace, file), { throwIfNoEntry: false });
  if (stats && !(kind === 'file' ? stats.isFile() : stats.isDirectory())) {
    const cause = stats.isSymbolicLink() ? 'this is a symbolic link' : `this is not a ${kind}`;
    throw new InputError({ file, cause, fix: `State must be in the workspace. Put a plain ${kind} here, or nothing.` });
  }
  return stats !== undefined;
}

export async function readConfig(workspace: string): Promise<Config> {
  const isThere = isPresent(workspace, '.planproof', 'folder') && isPresent(workspace, CONFIG_FILE);
  return isThere ? load(configSchema, CONFIG_FILE, { cwd: workspace }) : configSchema.parse({});
}

/** Each plan's file, by name. Any other file among them would be a plan that never has to pass, so it is refused. */
export function planFiles(workspace: string): Map<string, string> {
  const files = new Map<string, string>();
  if (isPresent(workspace, PLAN_FILE)) files.set(DEFAULT_PLAN, PLAN_FILE);
  const entries = isPresent(workspace, PLANS_FOLDER, 'folder') ? readdirSync(join(workspace, PLANS_FOLDER)).sort() : [];
  for (const entry of entries.filter((it) => !LITTER.test(it))) {
    const file = `${PLANS_FOLDER}/${entry}`;
    const name = /^(.*)\.(json|ya?ml)$/i.exec(entry)?.[1] ?? '';
    if (!isPlanName(name)) {
      const fix = 'Name it NAME.json. A name has letters, digits, ".", "_" and "-", and no "..".';
      throw new InputError({ file, cause: 'this is not a plan name', fix });
    }
    if (files.has(name))
      throw new InputError({
        file,
        cause: `${files.get(name)} has the same plan name`,
        fix: 'Rename or remove one of them.',
      });
    if (isPresent(workspace, file)) files.set(name, file);
  }
  return files;
}

/** The default plan, the named plans and the config, as the files in `.planproof/` have them now. */
export async function readCriteria(workspace: string): Promise<Criteria> {
  const config = await readConfig(workspace);
  const plans: NamedPlan[] = [];
  for (const [name, file] of planFiles(workspace)) {
    plans.push({ ...(await load(taskPlanSchema, file, { cwd: workspace })), name });
  }
  return { plans, config };
}
