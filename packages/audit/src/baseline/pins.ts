import { existsSync, realpathSync } from 'node:fs';
import { posix } from 'node:path';
import type { Check, Request } from '@planproof/contract';
import { STATE_DIRECTORY } from '@planproof/evidence';
import { type Fingerprint, isInside, stateOf } from '@planproof/runner';
import { aboutFiles, type Finding } from '../findings.js';
import {
  isCheckScript,
  isOpaque,
  isTestFile,
  readsAsTest,
  SETUP_FLAG,
  TEST_RUNNER,
  testConfigMatcher,
} from './conventions.js';
import { globMatcher } from './globs.js';
import { startOf } from './program-file.js';
import type { Reach } from './reach.js';
import { NO_SETTINGS, type Reached, settingsDigest } from './test-config.js';

/** `input` is a file that a check names and that may be the work itself: a change is only reported. */
export type PinKind = 'protected' | 'test' | 'config' | 'input';

export interface Pins {
  files: [path: string, kind: PinKind, digest: string][];
  /** The words and the folders of the checks, which decide what counts as test config. */
  tools: string[];
  folders: string[];
  /** Every such word, of which some name package scripts. Absent where all scripts were pinned. */
  words?: string[] | undefined;
  /** Links that may lead out of the workspace. */
  links?: string[];
}

export const acceptanceChecksOf = ({ requirements }: Request): Check[] =>
  requirements.flatMap((requirement) => requirement.acceptance_checks);

export const reportPathsOf = (checks: readonly Check[]): string[] =>
  checks.flatMap((check) => ('junit' in check && check.junit ? [check.junit] : []));

/** Says which kind of pin a file gets, if any. */
export class PinPolicy {
  readonly tools: string[];
  readonly folders: string[];
  readonly words: string[] | undefined;
  readonly #isProtected: (path: string) => boolean;
  readonly #isConfig: (path: string) => boolean;
  readonly #named = new Map<string, PinKind>();
  readonly #scripts = new Set<string>();

  constructor(protect: readonly string[], checks: readonly Check[], reaches: readonly Reach[]) {
    const names = reaches.flatMap(({ words }) => words.map((word) => posix.basename(word)));
    this.tools = [...new Set(names.filter((name) => /^[\w.-]{1,40}$/.test(name)))];
    this.folders = [...new Set(['.', ...reaches.map(({ cwd }) => cwd.replace(/\/$/, ''))])];
    // A Makefile or a shell script can run any package script.
    this.words = isOpaque(this.tools) ? undefined : [...new Set(reaches.flatMap(({ words }) => words))];
    this.#isProtected = globMatcher(protect);
    this.#isConfig = testConfigMatcher(this.tools, this.folders);
    for (const { cwd, words, judges, script } of reaches) {
      if (script !== undefined) this.#scripts.add(posix.join(cwd, script));
      const hasRunner = words.some((word) => TEST_RUNNER.test(word));
      words.forEach((word, index) => {
        const path = posix.join(cwd, word.replace(/^--[\w-]+=/, ''));
        const isSetup = hasRunner && SETUP_FLAG.test(word.includes('=') ? word : (words[index - 1] ?? ''));
        if (isSetup || judges.includes(word) || isCheckScript(path)) this.#named.set(path, 'test');
        else if (!this.#named.has(path)) this.#named.set(path, 'input');
      });
    }
    for (const check of checks) {
      if (check.type === 'json_schema' && typeof check.schema === 'string') this.#named.set(check.schema, 'test');
    }
  }

  kindOf(path: string): PinKind | undefined {
    if (this.#isProtected(path)) return 'protected';
    if (this.#isConfig(path)) return 'config';
    return isTestFile(path) ? 'test' : this.#named.get(path);
  }

  /** Pins the workspace. Of the files that it leaves out, test config counts, and so does a script kept with the state. */
  pinWorkspace(root: string, now: Fingerprint): Pins {
    const inState = [...this.#named].filter(
      ([path, kind]) => kind === 'test' && path.startsWith(`${STATE_DIRECTORY}/`),
    );
    const outside = [...now.leftOut.filter(this.#isConfig), ...inState.map(([path]) => path)];
    return this.pin(root, new Set([...now.files.keys(), ...outside]), now);
  }

  /** `known` saves reading a file again. */
  pin(root: string, paths: Iterable<string>, known?: Fingerprint): Pins {
    const files: Pins['files'] = [];
    for (const path of paths) {
      const byName = this.kindOf(path);
      const isJudge = byName === 'input' && this.#scripts.has(path) && readsAsTest(startOf(`${root}/${path}`));
      const kind = isJudge ? 'test' : byName;
      const digest = kind && digestOf(root, path, kind, this, known);
      if (kind && digest) files.push([path, kind, digest]);
    }
    return {
      files,
      tools: this.tools,
      folders: this.folders,
      words: this.words,
      links: known ? linksOut(root, known) : [],
    };
  }
}

/** Links to folders outside the workspace. No audit sees a change behind one. */
const linksOut = (root: string, { files, leftOut }: Fingerprint): string[] =>
  leftOut.filter(
    (path) => files.has(path) && existsSync(`${root}/${path}`) && !isInside(root, realpathSync(`${root}/${path}`)),
  );

function digestOf(
  root: string,
  path: string,
  kind: PinKind,
  reached: Reached,
  known?: Fingerprint,
): string | undefined {
  const settings = kind === 'config' ? settingsDigest(`${root}/${path}`, reached) : undefined;
  return settings ?? (known?.files.get(path) ?? stateOf(`${root}/${path}`))?.digest;
}

export function comparePins(
  root: string,
  pins: Pins,
  protect: readonly string[],
  now: Fingerprint,
  candidates: readonly string[],
): { findings: Finding[]; changedInputs: string[] } {
  const { files, tools, folders, links = [] } = pins;
  const changed: Record<PinKind, string[]> = { protected: [], test: [], config: [], input: [] };
  for (const [path, kind, digest] of files) {
    if ((digestOf(root, path, kind, pins, now) ?? NO_SETTINGS) !== digest) changed[kind].push(path);
  }

  const pinned = new Set(files.map(([path]) => path));
  const added = candidates.filter((path) => !pinned.has(path) && !path.endsWith('/'));
  const [isProtected, isConfig] = [globMatcher(protect), testConfigMatcher(tools, folders)];
  // A new package has scripts, but no check runs them unless the package is where the check runs.
  const isNewPackage = (path: string): boolean =>
    path.endsWith('/package.json') && !folders.includes(posix.dirname(path));
  const isNewConfig = (path: string): boolean =>
    isConfig(path) && !isNewPackage(path) && settingsDigest(`${root}/${path}`, pins) !== NO_SETTINGS;
  const findings = [
    ...aboutFiles('protected-changed', changed.protected),
    ...aboutFiles(
      'protected-added',
      added.filter((path) => now.files.has(path) && isProtected(path) && !isTestFile(path)),
    ),
    ...aboutFiles('test-changed', changed.test),
    ...aboutFiles('test-config-changed', changed.config),
    ...aboutFiles('test-config-added', added.filter(isNewConfig)),
    ...aboutFiles(
      'link-added',
      linksOut(root, now).filter((path) => !links.includes(path)),
    ),
  ];
  return { findings, changedInputs: changed.input };
}

/** The entries of `protect` that pinned no file, which is most often a slip. */
export function unmatchedGlobs(protect: readonly string[], { files }: Pins): string[] {
  const paths = files.map(([path]) => path);
  return protect.filter((glob) => !paths.some(globMatcher([glob])));
}
