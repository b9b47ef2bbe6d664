import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The absolute form of a path that is given from the repository's root. */
export const fromRoot = (path: string): string => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

/** The names of the modules in one of the harness's folders. A file's presence is its registration. */
export const modulesIn = (folder: 'commands' | 'tables' | 'bench/rows'): string[] =>
  readdirSync(fromRoot(`apps/harness/src/${folder}`))
    .filter((file) => file.endsWith('.ts'))
    .map((file) => basename(file, '.ts'))
    .sort();
