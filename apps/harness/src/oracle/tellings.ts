import type { Step } from '@planproof/kernel';
import { isWorkload, qualified, replicasOf } from '@planproof/testkit';
import type { Course } from './script.js';
import { type Breach, initialState, type State } from './state.js';
import { type Question, worldAtRest } from './world.js';

/** Steps whose runs are all tried, and which of their breaches are the plan's. */
export interface Telling extends Course {
  counts(breach: Breach, state: State): boolean;
}

/**
 * The plan; the plan and then its rollback; and the plan from each count that the autoscaler of a moved workload may
 * choose. `isMoved` is asked only after the first telling has been searched.
 */
export function* tellingsOf(
  { parts, plan: { steps, rollback } }: Question,
  isMoved: (name: string) => boolean,
): Generator<Telling> {
  yield { steps, counts: () => true };
  if (rollback) yield { steps, rollback, counts: () => true };

  const strandedIn = ({ pods }: State): number => pods.filter(({ phase }) => phase === 'stranded').length;
  for (const { name, min, max } of parts.filter((part) => part.kind === 'HorizontalPodAutoscaler')) {
    if (!isMoved(qualified(name))) continue;
    const strandedAtFirst = strandedIn(initialState(worldAtRest(parts)));
    const part = parts.filter(isWorkload).find((workload) => workload.name === name);
    const target = { [part?.kind === 'StatefulSet' ? 'statefulset' : 'deployment']: qualified(name) };
    for (let replicas = min; replicas <= max; replicas++) {
      if (part && replicas === replicasOf(part)) continue;
      const prelude: Step[] = [{ op: 'scale', ...target, replicas }, { op: 'wait' }];
      // Room is promised only at today's count, so what a Pending pod does with room that another count frees is left out.
      const counts = ({ rule }: Breach, state: State): boolean =>
        state.at >= prelude.length &&
        strandedIn(state) === strandedAtFirst &&
        ['budget', 'never-zero', 'progress'].includes(rule);
      yield { steps: [...prelude, ...steps], counts };
    }
  }
}
