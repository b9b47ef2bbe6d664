import { setTimeout as sleep } from 'node:timers/promises';
import { type GoalEntry, objectOf, type Plan, unmetGoals } from '@planproof/kernel';
import { STOPS, tell, WAITS } from '@planproof/report/messages';
import { type AuditFindings, compareWithAuditLogs } from './audit-log.js';
import { isRemovedNode } from './drift.js';
import { type Run, readHistory } from './journal.js';
import { DEFAULT_GRACE_SECONDS, type Settings } from './options.js';
import { type Session, timer } from './session.js';
import { snapshotOf } from './snapshot.js';
import { Stop } from './stop.js';
import { strayWrites } from './validate.js';

/** Throws unless the live cluster shows the goal. */
export async function confirmGoal(session: Session): Promise<void> {
  const { mirror, run, plan } = session;
  for (const isLate = timer(session.graceSeconds); ; await session.backOff(tell(WAITS.goal), 1000)) {
    await session.until(() => undefined, 0);
    const goal = plan.goal.filter((entry) =>
      'node' in entry ? !isRemovedNode(mirror, run, entry.node) : !run.deleted.has(objectOf(entry)),
    );
    const isEmptyEnough = (entry: GoalEntry): boolean =>
      entry.field === 'drained' && session.occupants(entry.node).length === 0;
    // The waits have judged the pods, and they know which were sick before the plan.
    const unmet = unmetGoals(snapshotOf(mirror), goal).filter(
      ({ entry, observable, found }) => observable && found !== 'not ready' && !isEmptyEnough(entry),
    );
    if (unmet.length === 0) return;
    const goals = unmet.map(({ entry }) => `${entry.field} of ${objectOf(entry)}`);
    if (isLate()) throw new Stop('goal-not-met', tell(STOPS.goalNotMet, { goals }));
  }
}

export interface Validation {
  /** How many writes the evidence log shows as made. */
  writes: number;
  problems: string[];
  auditLog?: Omit<AuditFindings, 'problems'>;
}

/** Checks the writes against the plan, or each run's own, from the log as it is on disk and from the API servers' logs if there are any. */
export async function validateWrites(
  { log, auditLogs = [], graceSeconds = DEFAULT_GRACE_SECONDS }: Pick<Settings, 'log' | 'auditLogs' | 'graceSeconds'>,
  runs: Run[],
  plan?: Plan,
): Promise<Validation> {
  const ids = runs.map(({ id }) => id);
  const stored = readHistory(log, runs[0]?.start.subject.cluster ?? '').runs.filter(({ id }) => ids.includes(id));
  const writes = stored.flatMap((run) => run.writes);
  const own = {
    writes: writes.filter(({ result }) => result === 'made').length,
    problems: stored.flatMap((run) => strayWrites((plan ?? run.start.plan)?.steps ?? [], run.writes)),
  };
  if (auditLogs.length === 0) return own;
  // An API server writes its log a moment after it answers.
  for (const isLate = timer(graceSeconds); ; await sleep(1000)) {
    const { problems, ...auditLog } = await compareWithAuditLogs(auditLogs, ids, writes);
    if (problems.length === 0 || isLate()) return { ...own, problems: [...own.problems, ...problems], auditLog };
  }
}
