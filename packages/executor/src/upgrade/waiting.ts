import { isFinished, type PodIndex } from '@planproof/cluster';
import { DEFAULT_WAIT_SECONDS } from '@planproof/kernel';
import type { BlockedNode } from '@planproof/planner';
import { tell, WAITS } from '@planproof/report/messages';
import type { Settings } from '../options.js';
import { whatMayPass } from '../settling.js';

/** In words, work under way whose end may let one of these nodes be drained: a rollout, a pod that starts, a Job. */
export function whatMayUnblock(
  { timeoutSeconds = DEFAULT_WAIT_SECONDS }: Pick<Settings, 'timeoutSeconds'>,
  pods: PodIndex,
  blocked: BlockedNode[],
): string | undefined {
  const blockers = blocked.flatMap((one) => one.blockers);
  const job = blockers
    .flatMap((blocker) => [blocker.object, ...('related' in blocker ? (blocker.related ?? []) : [])])
    .find((object) => object.startsWith('job/') && !pods.ofWorkload(object).every(isFinished));
  return whatMayPass(pods, blockers, timeoutSeconds) ?? (job && tell(WAITS.job, { job }));
}
