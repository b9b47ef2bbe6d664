import { nodesOf, objectOf, type Step } from '@planproof/kernel';
import { remainderOf } from './drift.js';
import { isWorkloadStep } from './fields.js';
import type { Session } from './session.js';
import { drain } from './steps/drain.js';
import { maintain } from './steps/maintain.js';
import { awaitTaints, patch } from './steps/patch.js';
import { wait } from './steps/wait.js';

/** Runs the steps that are not done. Each starts when the one before it has ended. */
export async function runSteps(session: Session): Promise<void> {
  for (const step of session.plan.steps.slice(session.run.stepsDone)) {
    let settled: string[] | undefined;
    while (!settled) settled = await attemptStep(session, step);
    if (step.op === 'cordon' || step.op === 'uncordon') await awaitTaints(session, step.op);
    session.record({ type: 'apply-step', data: { step: session.number, settled } });
  }
}

/** Returns the workloads that have come to rest, or nothing if someone else's change came between proof and write. */
async function attemptStep(session: Session, whole: Step): Promise<string[] | undefined> {
  const { run, mirror } = session;
  const remainder = (): Step | undefined => remainderOf(mirror, run, whole);
  session.guard();
  if (remainder() && needsProof(session, whole)) await session.proveAgain();
  const step = remainder();
  // A node that is under maintenance may be absent, and is awaited all the same.
  if (whole.op === 'maintain') await maintain(session, step ? nodesOf(step) : []);
  else if (step?.op === 'wait') return wait(session, step);
  else if (step?.op === 'drain') await drain(session, step);
  else if (step && step.op !== 'maintain' && !(await patch(session, step))) return undefined;
  return [];
}

function needsProof({ run, plan, pods, proof, stale, number }: Session, step: Step): boolean {
  if (step.op === 'wait' || run.begun.some(({ result }) => result === 'made')) return false;
  if (stale || !proof || number > proof.through) return true;
  if (run.begun.length > 0) return false;
  if (run.moving.size > 0) {
    return isWorkloadStep(step) && pods.readyCount(objectOf(step)) < proof.floor(objectOf(step), number - 1);
  }
  // The plan is at rest. A row of cordons, or of uncordons, takes a moment and shares one proof.
  const isInRow = step.op.endsWith('cordon') && plan.steps[number - 2]?.op === step.op;
  return !isInRow;
}
