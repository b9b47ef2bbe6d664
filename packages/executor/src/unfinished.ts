// A new plan takes the cluster as it finds it, so it would keep an earlier run's cordons and extra replicas for good.

import { hostname } from 'node:os';
import type { Mirror } from '@planproof/cluster';
import type { EvidenceLog } from '@planproof/evidence';
import { tell, UNFINISHED } from '@planproof/report/messages';
import type { History, Run } from './journal.js';
import type { Lease, OpenRun } from './lease.js';
import { Stop } from './stop.js';
import { type FieldChange, netChanges, stillHolds } from './undo.js';

const MAX_LINES = 12;

export const openRunOf = (log: EvidenceLog, id: string, name: string): OpenRun => ({
  id,
  name,
  log: `${hostname()}:${log.workspace}`,
});

/** The last run, with those that belong to it: the run that it rolls back, or the other waves of its upgrade. */
export function lastUndertaking(runs: Run[]): Run[] {
  const last = runs.at(-1);
  if (!last) return [];
  const { upgrade, undo } = last.start;
  if (upgrade) return runs.filter(({ start }) => start.upgrade === upgrade);
  const origin = undo?.run ?? last.id;
  return runs.filter(({ id, start }) => id === origin || start.undo?.run === origin);
}

/** What runs that belong together have changed and neither finished nor put back. */
export function leftBy(mirror: Mirror, runs: Run[]): FieldChange[] {
  const isRetired = ({ object }: FieldChange): boolean =>
    runs.some((run) => run.start.upgrade && retiredBy(run).includes(object.replace(/^node\//, '')));
  const open = runs.some(({ start }) => start.upgrade) ? runs : runs.slice(runs[0]?.finished ? 1 : 0);
  if (open.every(({ finished }) => finished)) return [];
  return netChanges(open).filter((change) => stillHolds(mirror, change) && !isRetired(change));
}

/** The nodes that a wave has taken out of service for good. */
export const retiredBy = ({ start, finished, maintained }: Run): string[] =>
  start.retires?.filter((node) => finished || maintained.has(node)) ?? [];

export const describeChange = ({ object, field, from, to }: FieldChange): string =>
  field === 'unschedulable'
    ? tell(UNFINISHED.cordon, { object, to: to === true })
    : tell(UNFINISHED.field, { field, object, to: String(to), from: String(from) });

function refuse(head: string, left: FieldChange[], advice: string): never {
  const lines = left.slice(0, MAX_LINES).map((change) => `  ${describeChange(change)}`);
  if (left.length > MAX_LINES) lines.push(`  ${tell(UNFINISHED.more, { count: left.length - MAX_LINES })}`);
  throw new Stop('unfinished-run', [head, ...lines, `${advice} ${tell(UNFINISHED.abandon)}`].join('\n'));
}

/** Throws if an earlier run on this cluster has left changes behind, whichever evidence log it had. */
export function requireNothingLeft(mirror: Mirror, { runs }: History, { openRun }: Lease): void {
  const own = lastUndertaking(runs);
  const left = leftBy(mirror, own);
  const { name = '', upgrade } = own[0]?.start ?? {};
  if (left.length > 0) {
    if (upgrade) refuse(tell(UNFINISHED.upgrade), left, tell(UNFINISHED.resumeUpgrade));
    refuse(tell(UNFINISHED.run, { name }), left, tell(UNFINISHED.resumeRun));
  }
  if (!openRun || runs.some(({ id, start }) => id === openRun.id || start.upgrade === openRun.id)) return;
  const advice = tell(UNFINISHED.elsewhere, { log: openRun.log });
  if (!openRun.left) refuse(tell(UNFINISHED.died, { name: openRun.name }), [], advice);
  const standing = openRun.left.filter((change) => stillHolds(mirror, change));
  if (standing.length > 0) refuse(tell(UNFINISHED.run, { name: openRun.name }), standing, advice);
}
