// The files that a script reads. The check reads them now, so one that the script writes first is not known.
import { isOpaque, MARKS } from '../opaque.js';

/** Paths are absolute, with forward slashes. A method returns nothing if there is no such file. */
export interface FileSystem {
  readFile(path: string): string | undefined;
  realPath(path: string): string | undefined;
}

export function absolute(directory: string, path: string): string | undefined {
  const whole = path.startsWith('/') ? path : `${directory}/${path}`;
  return isOpaque(whole) || path === '' ? undefined : whole;
}

/** As `cd` does it, with no look at links. */
export function normalised(path: string): string {
  const names: string[] = [];
  for (const name of path.split('/')) {
    if (name === '..') names.pop();
    else if (name !== '.' && name !== '') names.push(name);
  }
  return `/${names.join('/')}`;
}

const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

export class WrittenFiles {
  constructor(private names: ReadonlySet<string> = new Set()) {}

  copy(): WrittenFiles {
    return new WrittenFiles(this.names);
  }

  add(paths: readonly string[]): void {
    const names = paths.filter((path) => !path.startsWith('/dev/')).map(nameOf);
    if (names.some((name) => !this.names.has(name))) this.names = new Set([...this.names, ...names]);
  }

  get mayHoldManifest(): boolean {
    return [...this.names].some((name) => /\.(json|ya?ml)$/.test(name));
  }

  /** By its name alone, since two paths can lead to one folder. */
  mayHold(path: string): boolean {
    // Opaque text can hold a slash, so only what follows it is sure to be part of the name.
    const fits = (name: string): boolean =>
      isOpaque(name) ? path.endsWith(name.split(MARKS).at(-1) ?? '') : name === nameOf(path);
    return [...this.names].some(fits);
  }
}
