// What a script has done so far, which decides whether a wait can end.
import type { ClusterFacts } from './facts.js';
import { Unaccounted } from './unaccounted.js';

export interface Progress {
  replicas: number;
  /** Its template has changed at some time, so each of its pods is or will be new. */
  renewed: boolean;
  /** What it has started since its last wait. */
  moving: Set<'rollout' | 'scale-up' | 'scale-down'>;
}

export interface WaitContext {
  cluster: ClusterFacts;
  drained: ReadonlySet<string>;
  namespace(): string;
  /** The workloads in the files of `-f`. */
  inFiles(): string[];
  progressOf(object: string): Progress;
}

export const neverEnds = (object: string): Unaccounted => new Unaccounted('script-never-ends', object);

/** Whether none of the pods that the workload had at the start is left, once it has settled. */
export const losesItsPods = ({ renewed, replicas }: Progress): boolean => renewed || replicas === 0;

/** kubectl waits for every pod, also one that was not Ready before. The kernel waits only for those that move. */
export function checkEnds(object: string, { cluster, progressOf }: WaitContext): void {
  if (cluster.workloads.get(object)?.allReady === false && !losesItsPods(progressOf(object))) throw neverEnds(object);
}
