// Brings the cluster to rest after a wave that did not end, whether this executor or an earlier one ran it.
// No wave is taken up again: its nodes come back or keep their cordon, and the rest of it is undone and planned anew.

import { setTimeout as sleep } from 'node:timers/promises';
import { API_VERSION, DEFAULT_WAIT_SECONDS, type Plan, type Verdict } from '@planproof/kernel';
import { STOPS, tell, WAITS } from '@planproof/report/messages';
import { targetIn } from '../fields.js';
import { type Run, record } from '../journal.js';
import { awaitCommands, declareDone, unrecorded } from '../maintenance/endings.js';
import { awaitReturns } from '../maintenance/return.js';
import { DEFAULT_GRACE_SECONDS, type Settings } from '../options.js';
import { Proof } from '../proof.js';
import { timer } from '../session.js';
import { findingsOf, whatMayPass } from '../settling.js';
import { adoptIfMade, giveBack } from '../steps/patch.js';
import { asStop, Stop } from '../stop.js';
import { type FieldChange, netChanges, reverseSteps, stillHolds, undoPlan } from '../undo.js';
import { describeChange, leftBy } from '../unfinished.js';
import type { Runner } from './runner.js';

/** Waits for the commands that still run, and for their nodes. Returns why one is not back, if it is not. */
export async function endMaintenances(
  runner: Runner,
  maintenance?: Settings['maintenance'],
): Promise<Stop | undefined> {
  let stop: Stop | undefined;
  for (const run of new Set(runner.ledger.open.map((one) => one.run))) {
    const session = runner.sessionOf(run, { maintenance });
    session.isOver = true;
    try {
      await awaitCommands(session, unrecorded(session));
      const own = runner.ledger.open.flatMap((one) => (one.run === run ? one.outcome : []));
      if (maintenance === 'done')
        declareDone(
          session,
          own.filter(({ result }) => result !== 'made'),
        );
      await awaitReturns(session);
    } catch (error) {
      stop = asStop(error);
      session.record({ type: 'apply-ended', data: { stop: { code: stop.code, message: stop.message } } });
    } finally {
      session.close();
    }
  }
  return stop;
}

/** A step that was cut off may have set its field, and not given it back to its managers. */
async function endPatch(runner: Runner, run: Run): Promise<void> {
  const [write] = run.begun;
  const target = write?.owners && targetIn(runner.site.pods.mirror, write.object);
  if (!target) return;
  const session = runner.sessionOf(run);
  session.isOver = true;
  adoptIfMade(session, target);
  await giveBack(session, target).finally(session.close);
}

/** What is to be put back. A node whose maintenance has not ended well keeps its cordon. */
function leftovers({ ledger, site, options }: Runner): FieldChange[] {
  const { mirror } = site.pods;
  const last = ledger.runs.at(-1);
  // What someone else has set since stays theirs, even if it comes to have our value again.
  for (const { object, field } of netChanges(ledger.runs).filter((change) => !stillHolds(mirror, change))) {
    if (last) record(options.log, last, { type: 'apply-yielded', data: { object, field } });
  }
  const held = ledger.open.map(({ outcome }) => outcome.object);
  return leftBy(mirror, ledger.runs).filter(({ object }) => !held.includes(object));
}

/** Undoes the cordons and temporary replicas of stopped waves, each as soon as the kernel proves that. */
export async function putBack(runner: Runner): Promise<void> {
  const { options, site, ledger } = runner;
  const { graceSeconds = DEFAULT_GRACE_SECONDS, timeoutSeconds = DEFAULT_WAIT_SECONDS } = options;
  const last = ledger.runs.at(-1);
  if (last) await endPatch(runner, last);
  const patienceIsOver = timer(timeoutSeconds + graceSeconds);
  let graceIsOver = timer(graceSeconds);
  for (let left = leftovers(runner); left.length > 0; left = leftovers(runner)) {
    const { plan, verdict } = provablePart(runner, left);
    const passing = whatMayPass(site.pods, findingsOf(verdict), timeoutSeconds);
    if (plan || passing) graceIsOver = timer(graceSeconds);
    if (graceIsOver() || patienceIsOver()) {
      const lines = [tell(STOPS.noWayBack), ...left.map(describeChange)];
      throw new Stop('not-proved', lines.join('\n  '));
    }
    if (plan) {
      const stop = await runner.carryOut(runner.sessionOf(runner.newRun(plan, verdict)));
      if (stop && !mayRecover(stop)) throw stop;
    } else {
      runner.report({ waitingFor: passing ?? tell(WAITS.wayBack) });
      await sleep(1000);
    }
  }
}

/** Whether other people's work, or a slow pod, was the cause. */
export const mayRecover = ({ code }: Stop): boolean =>
  ['not-proved', 'not-approved', 'changed-by-other', 'below-floor', 'timeout', 'goal-not-met'].includes(code);

/** The plan that undoes as many of the changes as are proved now, if there are any. */
function provablePart(runner: Runner, changes: FieldChange[]): { plan?: Plan; verdict: Verdict } {
  const { options, site, ledger } = runner;
  const frame = { apiVersion: API_VERSION, kind: 'Plan', metadata: { name: 'upgrade' } } as const;
  const { maxWaitSeconds } = options.policy.limits;
  const wait = {
    op: 'wait',
    timeoutSeconds: maxWaitSeconds && Math.min(maxWaitSeconds, DEFAULT_WAIT_SECONDS),
  } as const;
  const steps = [...reverseSteps(changes), wait];
  const plan = undoPlan({ ...frame, goal: ledger.admission.terms.accepted, steps }, steps);
  const { verdict } = new Proof(site.pods, runner.newRun(plan), plan, options.policy, steps.length);
  if (verdict.result === 'Proved') return { plan, verdict };

  const blamed = new Set(findingsOf(verdict).flatMap(({ object, related = [] }) => [object, ...related]));
  const fewer = [
    changes.filter(({ object }) => !blamed.has(object)),
    changes.filter(({ field }) => field === 'unschedulable'),
  ].find(({ length }) => length < changes.length);
  const part = fewer?.length ? provablePart(runner, fewer) : undefined;
  return part?.plan ? part : { verdict };
}
