import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '@planproof/evidence';
import { InputError } from '@planproof/input';
import { git, type Mode, Scratch, splitPaths, type Version, versionOf } from '@planproof/runner';

const SUBMODULE = '160000';
const MODES: Record<string, Mode> = { '120000': 'l', '100755': 'x' };

/** The files of a commit, through an index and a folder of its own. The user's are not touched. */
export class CommitFiles {
  readonly #scratch = new Scratch();
  /** Where `checkOut` puts files. */
  readonly folder = join(this.#scratch.path, 'tree');
  readonly modes = new Map<string, Mode>();
  readonly submodules: string[] = [];

  constructor(
    readonly root: string,
    readonly env: Environment,
    readonly commit: string,
  ) {
    mkdirSync(this.folder);
    this.#git(['read-tree', commit]);
    for (const entry of splitPaths(this.#git(['ls-files', '--stage', '-z']))) {
      const [mode, path] = [entry.slice(0, 6), entry.slice(entry.indexOf('\t') + 1)];
      if (mode === SUBMODULE) this.submodules.push(path);
      else this.modes.set(path, MODES[mode] ?? '-');
    }
  }

  /** Git's own checkout applies the line ends and filters that the work tree got. A path that it lacks is passed over. */
  checkOut(paths: readonly string[]): void {
    const present = paths.filter((path) => this.modes.has(path));
    this.#git(['checkout-index', '--force', `--prefix=${this.folder}/`, '-z', '--stdin'], present.join('\0'));
  }

  /** These outlive the folder. */
  versionsOf(paths: readonly string[]): Map<string, Version | undefined> {
    this.checkOut(paths);
    const loaded = (path: string, mode: Mode): Version => {
      const content = versionOf(join(this.folder, path), mode).read();
      return { mode, read: () => content };
    };
    return new Map(
      paths.map((path) => [path, this.modes.has(path) ? loaded(path, this.modes.get(path) as Mode) : undefined]),
    );
  }

  /** The commit's files that differ in the work tree. */
  changedPaths(): string[] {
    this.#git(['update-index', '-q', '--ignore-submodules', '--refresh']);
    return splitPaths(this.#git(['diff-files', '--name-only', '--ignore-submodules', '-z']));
  }

  close(): void {
    this.#scratch.remove();
  }

  #git(args: string[], input = ''): string {
    const call = { cwd: this.root, env: this.env, input, index: join(this.#scratch.path, 'index') };
    const output = git(['-c', 'core.splitIndex=false', '-c', 'core.sparseCheckout=false', ...args], call);
    if (output !== undefined) return output;
    this.close();
    const fix = 'Fetch that commit with all its files.';
    throw new InputError({ cause: `git cannot read the files of commit ${this.commit}`, fix });
  }
}

export function versionsAt(
  root: string,
  env: Environment,
  commit: string,
  paths: string[],
): Map<string, Version | undefined> {
  const files = new CommitFiles(root, env, commit);
  try {
    return files.versionsOf(paths);
  } finally {
    files.close();
  }
}
