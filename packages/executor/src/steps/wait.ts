import { motionOf } from '@planproof/cluster';
import { DEFAULT_WAIT_SECONDS, namedInWait, type StepOf, waitsForAll } from '@planproof/kernel';
import type { Session } from '../session.js';

/** Returns the workloads that have come to rest. */
export async function wait(session: Session, step: StepOf<'wait'>): Promise<string[]> {
  const { timeoutSeconds = DEFAULT_WAIT_SECONDS } = step;
  const { moving } = session.run;
  const workloads = waitsForAll(step) ? [...moving.keys()] : namedInWait(step);
  const motions = workloads.map((workload) => moving.get(workload) ?? motionOf(session.pods, workload));
  await session.until(() => session.unsettled(motions), timeoutSeconds);
  return workloads;
}
