import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Host, LAUNCHER } from '@planproof/hosts';
import { InputError } from '@planproof/input';

/** The hosts that use a skill folder, each with what `connect` found in its settings. */
export type Receipt = Partial<Record<Host, string[]>>;

const SKILL = fileURLToPath(new URL('../planproof', import.meta.url));
const RECEIPT = 'installed.json';
// Under this name the launcher finds the program, and the project's linters and test runners skip it.
const RUNTIME = join('scripts', 'node_modules');
const FORMER_LAUNCHER = `${LAUNCHER}.cjs`;
const CLUSTER_REFERENCE = join('references', 'plans.md');
const TASKS_DESCRIPTION =
  'Proves that a task is done before you say so. Use it for any task in a project that has a .planproof folder, or where the person wants proof of completion.';

export function readReceipt(folder: string): Receipt {
  const file = join(folder, RECEIPT);
  try {
    return existsSync(file) ? (JSON.parse(readFileSync(file, 'utf8')) as Receipt) : {};
  } catch (error) {
    throw new InputError({ file, cause: (error as Error).message, fix: 'Replace its content with {}.' });
  }
}

export function writeReceipt(folder: string, receipt: Receipt): void {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, RECEIPT), `${JSON.stringify(receipt, null, 2)}\n`);
}

export function refuseForeignSkill(folder: string): void {
  if (existsSync(join(folder, 'SKILL.md')) && !existsSync(join(folder, RECEIPT))) {
    throw new InputError({
      file: folder,
      cause: 'this holds a skill that the installer did not put there',
      fix: 'Move it away, then run this again. No file was changed.',
    });
  }
}

/** The skill without what it says of clusters. */
const forTasksOnly = (skill: string): string =>
  skill
    .replace(/^description: .*$/m, `description: ${TASKS_DESCRIPTION}`)
    .replace(/ A cluster check needs .*$/m, '')
    .replace(/^## Change a cluster.*?(?=^## )/ms, '');

/** Copies the skill, and the program with it: a hook cannot wait for npx, whose cache does not last. */
export function copySkill(folder: string, tasksOnly = false): void {
  // Beside this package, or inside it after an install from a git URL: each package.json has its own `imports`.
  const program = dirname(createRequire(import.meta.url).resolve('#planproof/package.json'));
  const runtime = join(folder, RUNTIME);
  cpSync(SKILL, folder, { recursive: true });
  if (tasksOnly) {
    writeFileSync(join(folder, 'SKILL.md'), forTasksOnly(readFileSync(join(SKILL, 'SKILL.md'), 'utf8')));
    removeAndPrune(join(folder, CLUSTER_REFERENCE), folder);
  }
  for (const name of [RUNTIME, FORMER_LAUNCHER]) rmSync(join(folder, name), { recursive: true, force: true });
  for (const part of ['package.json', 'dist']) {
    cpSync(join(program, part), join(runtime, 'planproof', part), { recursive: true });
  }
  writeFileSync(join(runtime, '.gitignore'), '*\n');
}

/** Deletes a file or a tree, and then each folder above it that is left empty, below `root`. */
export function removeAndPrune(path: string, root: string): void {
  rmSync(path, { recursive: true, force: true });
  try {
    for (let folder = dirname(path); folder.startsWith(root + sep); folder = dirname(folder)) rmdirSync(folder);
  } catch {
    // The first folder that holds something else stays.
  }
}

/** Files that the user added to the folder stay. */
export function removeSkill(folder: string, root: string): void {
  const ours = readdirSync(SKILL, { recursive: true, encoding: 'utf8' }).filter((name) => /\.\w+$/.test(name));
  for (const name of [RUNTIME, LAUNCHER, FORMER_LAUNCHER, ...ours, RECEIPT]) removeAndPrune(join(folder, name), root);
}
