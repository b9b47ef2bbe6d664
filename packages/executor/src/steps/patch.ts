import { backoffMs, describeRefusal, hasCordonTaint, type Motion, motionOf } from '@planproof/cluster';
import { nodesOf, objectOf } from '@planproof/kernel';
import { STOPS, tell, WAITS } from '@planproof/report/messages';
import { reconcile } from '../drift.js';
import { effectOf, fieldsOf, type PatchStep, specPatch, type Target } from '../fields.js';
import type { Write } from '../journal.js';
import { OUTAGE_SECONDS, type Session, timer } from '../session.js';
import { Stop } from '../stop.js';
import { attempt, mayPass, pathOfTarget, readTarget, resultOf, untilWatched } from './calls.js';
import { givenBack, listOf, ownersToRestore } from './ownership.js';

/**
 * cordon, uncordon, scale, set-image and rollout-restart: each sets one field, if the object is still as it was read.
 * Returns false, with nothing written, if someone else has changed the object since the proof.
 */
export async function patch(session: Session, step: PatchStep): Promise<boolean> {
  const object = objectOf(step);
  session.changing = object;
  const { target, isSet } = await setField(session, step, object);
  await untilWatched(session, object, isSet ? await giveBack(session, target) : target);
  session.changing = undefined;
  return isSet;
}

async function setField(
  session: Session,
  step: PatchStep,
  object: string,
): Promise<{ target: Target | undefined; isSet: boolean }> {
  const { run } = session;
  // A restart keeps the time of its first try, by which a try with no answer can be recognised.
  const { field, to = run.begun[0]?.to ?? new Date().toISOString() } = effectOf(step);
  const from = run.expected.get(object)?.[field];
  for (const retry = retries(session); ; ) {
    const target = await readTarget(session, object);
    if (!target) return { target, isSet: true };
    adoptIfMade(session, target);
    if (run.begun[0]?.result === 'made') return { target, isSet: true };
    if (reconcile(session, object, target)) return { target, isSet: false };
    if (from === to) return { target, isSet: true };

    const owners = ownersToRestore(target, field);
    const write: Write = { step: session.number, object, field, from, to, owners };
    const { resourceVersion } = target.metadata;
    const body = { metadata: { resourceVersion }, spec: specPatch(field, to, listOf(target, field)) };
    const changed = await retry(write, body, motionsOf(session, step));
    if (changed) return { target: changed, isSet: true };
  }
}

/** Returns the object as it is once its former managers have the field again. */
export async function giveBack(session: Session, changed: Target | undefined): Promise<Target | undefined> {
  const [made] = session.run.begun;
  if (made?.result !== 'made' || !made.owners) return changed;
  const write: Write = { step: made.step, object: made.object, field: 'managedFields', to: made.field };
  const retry = retries(session);
  for (let target = changed; target; target = await readTarget(session, made.object)) {
    const managedFields = givenBack(target, made.field, made.owners);
    if (!managedFields) return target;
    const given = await retry(write, { metadata: { resourceVersion: target.metadata.resourceVersion, managedFields } });
    if (given) return given;
  }
  return undefined;
}

/** Each call tries a write once. It returns the changed object, or nothing if the caller must read and try again. */
function retries(session: Session): (write: Write, body: object, motions?: Motion[]) => Promise<Target | undefined> {
  const isLate = timer(OUTAGE_SECONDS);
  let failures = 0;
  return async (write, body, motions = []) => {
    const { object, field } = write;
    const isGivingBack = field === 'managedFields';
    // The two writes of a step belong together, so what would stop the run does not come between them.
    if (!isGivingBack || failures > 5) await session.clearToWrite();
    session.record({ type: 'apply-intent', data: { writes: [write], motions } });
    const answer = await attempt<Target>(session, { method: 'PATCH', path: pathOfTarget(object), body });
    const outcomes = [{ ...write, result: resultOf(answer), status: answer.status }];
    const now = answer.ok && !isGivingBack ? { [object]: fieldsOf(answer.body) } : {};
    session.record({ type: 'apply-outcome', data: { outcomes, now } });
    if (answer.ok) return answer.body;
    const reason = tell(WAITS.cannotSet, { field, object, answer: describeRefusal(answer) });
    if (!(mayPass(answer) || answer.status === 404) || isLate())
      throw new Stop('write-refused', tell(STOPS.callFails, { reason }));
    if (answer.status !== 409 || failures > 5)
      await session.backOff(reason, answer.status === 409 ? 20 : backoffMs(failures, answer));
    failures++;
    return undefined;
  };
}

/** A row of cordons, or of uncordons, is awaited once, at its last. */
export async function awaitTaints(session: Session, op: 'cordon' | 'uncordon'): Promise<void> {
  const { plan, number, mirror } = session;
  if (plan.steps[number]?.op === op) return;
  const first = plan.steps.slice(0, number).findLastIndex((step) => step.op !== op) + 1;
  const row = plan.steps.slice(first, number).flatMap((step) => (step.op === op && 'node' in step ? step.node : []));
  await session.until(() => {
    const late = row.find((name) => {
      const node = mirror.get('Node', name);
      return node && hasCordonTaint(node) !== (op === 'cordon');
    });
    return late && tell(WAITS.taints, { object: `node/${late}`, op });
  }, session.timeoutSeconds);
}

/** Settles a write whose answer was lost, if the object shows its value. */
export function adoptIfMade(session: Pick<Session, 'run' | 'record'>, target: Target): void {
  const [write] = session.run.begun;
  if (!write || write.result === 'made' || fieldsOf(target)[write.field] !== write.to) return;
  const now = { [write.object]: { ...session.run.expected.get(write.object), [write.field]: write.to } };
  session.record({ type: 'apply-outcome', data: { outcomes: [{ ...write, result: 'made', status: undefined }], now } });
}

function motionsOf({ run, pods }: Session, step: PatchStep): Motion[] {
  if (nodesOf(step).length > 0) return [];
  const motion = run.moving.get(objectOf(step)) ?? motionOf(pods, objectOf(step));
  return [step.op === 'scale' ? { ...motion, scaled: true } : { ...motion, rolled: true }];
}
