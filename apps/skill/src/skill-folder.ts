import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Host } from '@planproof/hosts';
import { InputError } from '@planproof/input';

/** The hosts that use a skill folder, each with what `connect` found in its settings. */
export type Receipt = Partial<Record<Host, string[]>>;

const SKILL = fileURLToPath(new URL('../planproof', import.meta.url));
const RECEIPT = 'installed.json';
// Under this name the launcher finds the program, and the project's linters and test runners skip it.
const RUNTIME = join('scripts', 'node_modules');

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

/** Copies the skill, and the program with it: a hook cannot wait for npx, whose cache does not last. */
export function copySkill(folder: string): void {
  const program = dirname(createRequire(import.meta.url).resolve('planproof/package.json'));
  const runtime = join(folder, RUNTIME);
  cpSync(SKILL, folder, { recursive: true });
  rmSync(runtime, { recursive: true, force: true });
  // Compiled code is not part of the package, and the copy makes its own.
  const filter = (path: string): boolean => !basename(path).startsWith('compiled-');
  for (const part of ['package.json', 'dist']) {
    cpSync(join(program, part), join(runtime, 'planproof', part), { recursive: true, filter });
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
  for (const name of [RUNTIME, ...ours, RECEIPT]) removeAndPrune(join(folder, name), root);
}
