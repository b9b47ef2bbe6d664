import { motionOf } from '@planproof/cluster';
import { namedInWait, type StepOf, waitsForAll } from '@planproof/kernel';
import type { Session } from '../session.js';

/** Returns the workloads that have come to rest. */
export async function wait(session: Session, step: StepOf<'wait'>): Promise<string[]> {
  const { timeoutSeconds = session.timeoutSeconds } = step;
  const { moving } = session.run;
  const workloads = waitsForAll(step) ? [...moving.keys()] : namedInWait(step);
  const motions = workloads.map((workload) => moving.get(workload) ?? motionOf(session.pods, workload));
  await session.until(() => session.unsettled(motions), timeoutSeconds);
  return workloads;
}
