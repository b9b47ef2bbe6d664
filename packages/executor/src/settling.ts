// What is worth waiting for: the pods that a run set moving, and other people's work that stands in a proof's way.

import {
  describePod,
  isFinished,
  isReady,
  isTerminating,
  type Pod,
  type PodIndex,
  parseWorkload,
  scalableOf,
  whyUnsettled,
} from '@planproof/cluster';
import type { Verdict } from '@planproof/kernel';
import { tell, WAITS } from '@planproof/report/messages';
import { isCrashing } from '@planproof/snapshot';
import type { Moving } from './journal.js';
import type { Session } from './session.js';

const ageSeconds = ({ metadata }: Pod): number => (Date.now() - Date.parse(String(metadata.creationTimestamp))) / 1000;
const isStarting = (pod: Pod): boolean => !isReady(pod) && !isTerminating(pod) && !isFinished(pod);

/** What a wait for this workload still waits for, or undefined if it may end. */
export function whyStillMoving(session: Session, motion: Moving): string | undefined {
  const { pods, mirror, graceSeconds } = session;
  const { workload, unready, tiedTo = [] } = motion;
  const isDeleted = parseWorkload(workload).kind && !scalableOf(pods, workload);
  const awaitsUncordon = tiedTo.some(
    (node) => mirror.get('Node', node)?.spec?.unschedulable ?? !mirror.get('Node', node),
  );
  if (isDeleted || awaitsUncordon || session.allows('preempted', workload)) return undefined;
  if (unready.length === 0 || motion.rolled) return whyUnsettled(pods, motion);

  // The replacement of a pod that was not ready may be no better. The steps after the wait are proved with it as it is.
  const own = pods.ofWorkload(workload);
  const replaced = unready.filter((uid) => !own.some((pod) => pod.metadata.uid === uid && !isTerminating(pod)));
  const noBetter = own
    .filter((pod) => isStarting(pod) && !unready.includes(pod.metadata.uid))
    .filter((pod) => isCrashing(pod) || session.allows('crash-loop', workload) || ageSeconds(pod) > graceSeconds)
    .slice(0, replaced.length);
  return whyUnsettled(pods, { ...motion, unready: [...unready, ...noBetter.map(({ metadata }) => metadata.uid)] });
}

export interface Finding {
  object: string;
  related?: string[] | undefined;
}

export const findingsOf = ({ failures, unknowns }: Verdict): Finding[] => [...failures, ...unknowns];

/** Work under way on the workloads that these findings name, after which they may be gone. In words, if there is any. */
export function whatMayPass(pods: PodIndex, findings: Finding[], seconds: number): string | undefined {
  for (const workload of new Set(findings.flatMap(({ object, related = [] }) => [object, ...related]))) {
    const own = pods.ofWorkload(workload);
    // A pod with no node may be waiting for the very steps that are held up.
    const busy = own.find((pod) =>
      isTerminating(pod)
        ? Date.parse(String(pod.metadata.deletionTimestamp)) + seconds * 1000 > Date.now()
        : isStarting(pod) && pod.spec?.nodeName && !isCrashing(pod) && ageSeconds(pod) < seconds,
    );
    if (busy) return tell(WAITS.notAtRest, { workload, pod: describePod(busy) });
  }
  return undefined;
}
