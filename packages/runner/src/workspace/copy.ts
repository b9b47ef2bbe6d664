import {
  constants,
  copyFileSync,
  type Dirent,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
  type Stats,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { execaSync } from 'execa';
import { isInside } from '../checks/paths.js';
import { type Fingerprint, type Mode, modeOf } from './fingerprint.js';
import { type Environment, git } from './git.js';
import { removeAbandonedScratch, Scratch } from './scratch.js';

/** One version of a file. The content of a link is where it points. */
export interface Version {
  mode: Mode;
  read(): Buffer;
}

/** Files in which another state of the workspace differs. Undefined stands for a file that it does not have. */
export type Overlay = ReadonlyMap<string, Version | undefined>;

/** Tools make these again, and what they hold was made from the workspace's code. */
const CACHE = /^(?:__pycache__|\.(?:cache|vite|vite-temp|vitest|turbo|nx|gradle|nyc_output|\w+_cache)|\.?worktrees)$/;
const INSTALLED = /^(?:\.(?:pnpm|bun|store|tox|nox|yarn|terraform|pixi)|site-packages)$/;
const MAX_NEIGHBOURS = 200;
const LARGE_BYTES = 2 ** 20;

/** Node's own copy truncates the new file, which makes ext4 write it to the disk. Many small files are then slow to delete. */
function copyFile(from: string, to: string, { size, mode }: Pick<Stats, 'size' | 'mode'>): void {
  if (size > LARGE_BYTES) copyFileSync(from, to, constants.COPYFILE_FICLONE);
  else writeFileSync(to, readFileSync(from), { flag: 'wx', mode });
}

export const versionOf = (file: string, mode: Mode): Version => ({
  mode,
  read: () => (mode === 'l' ? readlinkSync(file, 'buffer') : readFileSync(file)),
});

/**
 * The workspace in a temporary folder, where files can be swapped. Ignored files are copied too, since a build may write
 * to them. Installed packages are linked, and each link that led into the workspace leads into the copy.
 */
export class WorkspaceCopy {
  readonly #scratch = new Scratch();
  readonly root: string;
  #laid: string[] = [];

  constructor(
    readonly original: string,
    readonly state: Fingerprint,
    env: Environment,
  ) {
    removeAbandonedScratch();
    this.root = join(this.#scratch.path, 'copy', basename(original));
    try {
      for (const folder of state.folders.keys()) mkdirSync(join(this.root, folder), { recursive: true });
      // These come first, so that a build finds each source newer than its output.
      for (const path of state.leftOut) if (!state.files.has(path)) this.#mirrorIgnored(path.replace(/\/$/, ''));
      for (const path of state.files.keys()) this.#restore(path);
      this.#linkNeighbours();
      this.#lendHistory(env);
    } catch (error) {
      this.remove();
      throw error;
    }
  }

  /** Makes the copy the workspace with this overlay, and no earlier one. */
  lay(overlay: Overlay): void {
    for (const path of [...this.#laid, ...overlay.keys()]) this.#clear(path);
    for (const path of this.#laid)
      if (!overlay.has(path) && this.state.files.has(path)) this.#restore(this.#makeWayFor(path));
    for (const [path, version] of overlay) {
      if (!version) continue;
      const [file, content] = [join(this.root, this.#makeWayFor(path)), version.read()];
      if (version.mode === 'l') this.#link(path, content.toString());
      else writeFileSync(file, content, { mode: version.mode === 'x' ? 0o755 : 0o644 });
    }
    this.#laid = [...overlay.keys()];
  }

  remove(): void {
    // For many files, rm(1) takes half the time of Node's own.
    execaSync('/bin/rm', ['-rf', '--', this.#scratch.path], { reject: false });
    this.#scratch.remove();
  }

  /** Whether a link is among the folders above a path. A write through one could reach the user's files. */
  #linkAbove(path: string): string | undefined {
    const names = path.split('/').slice(0, -1);
    return names
      .map((_, at) => join(this.root, ...names.slice(0, at + 1)))
      .find((folder) => lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() === false);
  }

  #clear(path: string): void {
    if (!this.#linkAbove(path)) rmSync(join(this.root, path), { recursive: true, force: true });
  }

  #makeWayFor(path: string): string {
    const obstacle = this.#linkAbove(path);
    if (obstacle) rmSync(obstacle);
    mkdirSync(dirname(join(this.root, path)), { recursive: true });
    return path;
  }

  #restore(path: string): void {
    const state = this.state.files.get(path);
    // A tracked file in an ignored folder came with that folder.
    if (!this.state.folders.has(path.slice(0, path.lastIndexOf('/') + 1))) this.#clear(this.#makeWayFor(path));
    if (state && modeOf(state) === 'l') this.#link(path, readlinkSync(`${this.original}/${path}`));
    else if (state) copyFile(`${this.original}/${path}`, `${this.root}/${path}`, state.stats);
  }

  #link(path: string, target: string): void {
    const named = resolve(this.original, dirname(path), target);
    const goal = !isInside(this.original, named) && existsSync(named) ? realpathSync(named) : named;
    const file = join(this.root, path);
    if (!isInside(this.original, goal)) symlinkSync(goal, file);
    else
      symlinkSync(
        goal === named && !target.startsWith('/') ? target : join(this.root, relative(this.original, goal)),
        file,
      );
  }

  #mirrorIgnored(path: string, known?: Dirent): void {
    const [from, to, name] = [join(this.original, path), join(this.root, path), basename(path)];
    try {
      const kind: Dirent | Stats = known ?? lstatSync(from);
      if (kind.isSymbolicLink()) this.#link(path, readlinkSync(from));
      else if (kind.isFile()) copyFile(from, to, lstatSync(from));
      else if (!kind.isDirectory() || CACHE.test(name)) return;
      else if (isInstalled(path, from)) symlinkSync(from, to);
      else if (!existsSync(join(from, 'CACHEDIR.TAG')) && !this.#isInCache(path)) {
        mkdirSync(to, { recursive: true });
        for (const entry of readdirSync(from, { withFileTypes: true }))
          this.#mirrorIgnored(`${path}/${entry.name}`, entry);
      }
    } catch (error) {
      // What we cannot read, no check can.
      if (!['EACCES', 'ENOENT'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
    }
  }

  /** The scope leaves out what a tagged cache holds, and not the cache itself. A virtual environment can have the tag. */
  #isInCache(path: string): boolean {
    const has = (name: string): boolean => existsSync(join(this.original, dirname(path), name));
    return has('CACHEDIR.TAG') && !has('pyvenv.cfg');
  }

  /** A project can name a folder beside it, and Node looks for packages in each folder above. */
  #linkNeighbours(): void {
    const parent = dirname(this.original);
    try {
      const names = readdirSync(parent).filter((name) => name !== basename(this.original));
      for (const name of names.length > MAX_NEIGHBOURS ? names.filter((it) => it === 'node_modules') : names) {
        symlinkSync(join(parent, name), join(dirname(this.root), name));
      }
    } catch {
      // The folder above cannot be listed.
    }
    for (let folder = dirname(parent); folder !== dirname(folder); folder = dirname(folder)) {
      if (!existsSync(join(folder, 'node_modules'))) continue;
      symlinkSync(join(folder, 'node_modules'), join(this.#scratch.path, 'node_modules'));
      return;
    }
  }

  /** Tests and builds ask git for a version or a list of files. This repository only reads the user's objects. */
  #lendHistory(env: Environment): void {
    if (!existsSync(join(this.original, '.git'))) return;
    const clone = ['clone', '--quiet', '--bare', '--shared', '--template=', '--', this.original, '.git'];
    const call = { cwd: this.root, env };
    if (git(clone, call) === undefined) return;
    git(['config', 'core.bare', 'false'], call);
    git(['remote', 'remove', 'origin'], call);
    const index = git(['rev-parse', '--git-path', 'index'], { cwd: this.original, env })?.trim() ?? '';
    const file = resolve(this.original, index);
    if (index && existsSync(file)) copyFileSync(file, join(this.root, '.git', 'index'));
  }
}

/** A package in node_modules, a package store or a virtual environment: large, and not written by a test run. */
const isInstalled = (path: string, folder: string): boolean =>
  /(?:^|\/)node_modules\/(?:@[^/]+\/)?[^@./][^/]*$/.test(path) ||
  INSTALLED.test(basename(path)) ||
  existsSync(join(folder, 'pyvenv.cfg'));
