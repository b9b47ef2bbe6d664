import { existsSync } from 'node:fs';
import type { Environment } from '@planproof/evidence';
import { type Fingerprint, git, modeOf, type Overlay, splitPaths, type Version, versionOf } from '@planproof/runner';
import type { Runs } from '../table/runs.js';
import { versionsAt } from './commit.js';
import { Pack, type PackName, packFolderOf } from './pack.js';
import { type Arrival, arrivalsSince } from './upstream.js';

/** The workspace at one moment, with the commit that was checked out. */
export interface Kept {
  pack: PackName;
  head: string | undefined;
}

/** In the record of an activation or an amendment. */
export interface BaseData extends Kept {
  /** Where the person has accepted other tests since. */
  accepted?: Kept | undefined;
  hidden?: PackName | undefined;
  /** The digest of a workspace that the person accepted with no evidence from a copy. */
  waived?: string | undefined;
}

/** The workspace as it is now. */
export interface Work {
  root: string;
  now: Fingerprint;
}

/** What the work is compared with, as overlays on the work. */
export interface Base {
  /** Gives the code before the work. */
  original: Overlay;
  /** Gives the tests and the test config that the person sealed. */
  sealed: Overlay;
  /** What the acceptance checks gave at activation. */
  atStart: Runs;
  /** The person accepted the tests at a later time. */
  isAccepted: boolean;
  /** Commits of the main branch that the base has taken in, and the files that others changed in them. */
  arrived: number;
  moved: ReadonlySet<string>;
}

export function workVersion({ root, now }: Work, path: string): Version | undefined {
  const state = now.files.get(path);
  return state && versionOf(`${root}/${path}`, modeOf(state));
}

export const textOf = (version: Version | undefined): string => version?.read().toString() ?? '';

const isSame = (a: Version | undefined, b: Version | undefined): boolean =>
  a === undefined || b === undefined ? a === b : a.mode === b.mode && a.read().equals(b.read());

/** The base's file with the main branch's change, or undefined if the two conflict. */
async function merged(
  own?: Version,
  before?: Version,
  after?: Version,
): Promise<{ version?: Version | undefined } | undefined> {
  if (isSame(own, before) || isSame(own, after)) return { version: after };
  if (!own || !before || !after) return undefined;
  const { applyPatch, structuredPatch } = await import('diff');
  const [ownText = '', beforeText = '', afterText = ''] = [own, before, after].map((it) =>
    it.read().toString('latin1'),
  );
  const patch = structuredPatch('', '', beforeText, afterText, '', '', { context: 1, maxEditLength: 5000 });
  const text = patch && applyPatch(ownText, patch);
  return typeof text === 'string'
    ? { version: { mode: after.mode, read: () => Buffer.from(text, 'latin1') } }
    : undefined;
}

/** Adds the arrivals to an overlay, and returns the paths that they changed. */
async function takeIn(
  overlay: Map<string, Version | undefined>,
  arrivals: Arrival[],
  work: Work,
  env: Environment,
  onConflict: 'keep' | 'take-work',
): Promise<string[]> {
  const moved: string[] = [];
  for (const { from, to } of arrivals) {
    const changed = splitPaths(git(['diff-tree', '-r', '--name-only', '-z', from, to], { cwd: work.root, env }));
    const paths = changed.filter((path) => work.now.files.has(path) || !existsSync(`${work.root}/${path}`));
    const [before, after] = [from, to].map((commit) => versionsAt(work.root, env, commit, paths));
    for (const path of paths) {
      const now = workVersion(work, path);
      const result = await merged(overlay.has(path) ? overlay.get(path) : now, before?.get(path), after?.get(path));
      if (result ? isSame(result.version, now) : onConflict === 'take-work') overlay.delete(path);
      else if (result) overlay.set(path, result.version);
      moved.push(path);
    }
  }
  return moved;
}

/** The base that a task kept, with what has come from the main branch since. A conflict yields no evidence and unseals no test. */
export async function loadBase({ pack, head, accepted }: BaseData, work: Work, env: Environment): Promise<Base> {
  const folder = packFolderOf(work.root);
  const first = new Pack<Runs>(folder, pack);
  const original = first.overlayOn(work.root, work.now);
  const sealed = accepted ? new Pack(folder, accepted.pack).overlayOn(work.root, work.now) : new Map(original);
  const arrivals = arrivalsSince(head, work.root, env);
  const sinceSeal = accepted ? arrivalsSince(accepted.head, work.root, env) : arrivals;
  await takeIn(original, arrivals, work, env, 'take-work');
  const moved = await takeIn(
    sealed,
    sinceSeal.filter(({ isOthers }) => isOthers),
    work,
    env,
    'keep',
  );
  const arrived = arrivals.reduce((sum, { commits }) => sum + commits, 0);
  return { original, sealed, atStart: first.notes, isAccepted: accepted !== undefined, arrived, moved: new Set(moved) };
}
