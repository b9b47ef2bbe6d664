/** Some nodes fail at once, and stay down. No budget is asked, and nothing is done by hand. */
import type { Part } from '@planproof/testkit';
import { MAX_STATES, search } from './explore.js';
import { modelOf } from './model.js';
import { type Breach, healthyCount, initialState, inPhase, type Pod, type State, withNode } from './state.js';
import { nodeNamed, type Workload, worldAtRest } from './world.js';

export interface Loss {
  /** The services that lose their last ready pod. */
  down: string[];
  /** Those that, in some run, never get back as many ready pods as they had. */
  stranded: string[];
  /** Whether some run ends early, in a preemption. More may be stranded after it. */
  preempts: boolean;
}

export function exploreLoss(parts: Part[], names: string[], maxStates = MAX_STATES): Loss | 'too-large' {
  const model = { ...modelOf(worldAtRest(parts), { steps: [] }, {}), script: [] };
  const before = initialState(model);
  const failed = names.map((name) => nodeNamed(model, name));
  // pkg/controller/tainteviction deletes the pods that do not tolerate the taint. No kubelet confirms that.
  const afterFailure = (pod: Pod): Pod => {
    if (!pod.node || !failed.includes(pod.node) || pod.phase === 'leaving') return pod;
    const stays = pod.workload.staysOnNode || pod.template.spec.tolerates?.includes('*');
    return inPhase(pod, stays ? 'sick' : 'terminating');
  };
  const start: State = {
    ...before,
    dead: failed.reduce((dead, node) => withNode(dead, node, true), before.dead),
    pods: before.pods.map(afterFailure).sort((a, b) => a.code - b.code),
  };

  const services = model.workloads.filter(({ isService }) => isService);
  const stranded = new Set<Workload>();
  let preempts = false;
  const note = (breach: Breach | undefined, state: State): boolean => {
    if (breach?.rule === 'capacity') preempts = true;
    else for (const each of services) if (healthyCount(state, each) < healthyCount(before, each)) stranded.add(each);
    return false;
  };
  if (search(model, start, maxStates, note).states > maxStates) return 'too-large';
  const down = services.filter((each) => healthyCount(before, each) > 0 && healthyCount(start, each) === 0);
  const objects = (workloads: Iterable<Workload>): string[] => [...workloads].map(({ object }) => object).sort();
  return { down: objects(down), stranded: objects(stranded), preempts };
}
