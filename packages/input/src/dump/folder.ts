import { readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { InputError, type Problem } from '../error.js';
import { type Origin, readFailure } from '../read.js';

const DUMP_FILE = /\.(jsonl?|ya?ml)(\.gz)?$/i;
const NAMED_IN_NOTICE = 5;

function filesBelow(folder: string, cwd: string): string[] {
  const entries = readdirSync(resolve(cwd, folder), { withFileTypes: true }).filter(
    ({ name }) => !name.startsWith('.'),
  );
  return entries.flatMap((entry) => {
    const path = join(folder, entry.name);
    return entry.isDirectory() ? filesBelow(path, cwd) : [path];
  });
}

function filesOfFolder(path: string, cwd: string): string[] | undefined {
  try {
    return path !== '-' && statSync(resolve(cwd, path)).isDirectory() ? filesBelow(path, cwd).sort() : undefined;
  } catch (error) {
    throw readFailure(path, error);
  }
}

/** The path itself or, for a folder, the JSON and YAML files below it. Names that start with a dot are left out. */
export function dumpFiles(path: string, { cwd = '' }: Origin, onNotice: (notice: Problem) => void): string[] {
  const all = filesOfFolder(path, cwd);
  if (!all) return [path];
  const [files, others] = [all.filter((file) => DUMP_FILE.test(file)), all.filter((file) => !DUMP_FILE.test(file))];
  if (files.length === 0) {
    throw new InputError({ file: path, cause: 'this folder has no .json or .yaml file', fix: 'Check the path.' });
  }
  if (others.length > 0) {
    const more = others.length > NAMED_IN_NOTICE ? ` and ${others.length - NAMED_IN_NOTICE} more` : '';
    const names = others.slice(0, NAMED_IN_NOTICE).join(', ') + more;
    onNotice({ file: path, cause: `only .json and .yaml files are read, so not ${names}` });
  }
  return files;
}
