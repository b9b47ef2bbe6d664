import { type Pod, type PodIndex, staysOnNode } from '@planproof/cluster';
import {
  type Assertion,
  acceptsHarm,
  checkSteps,
  nodesOf,
  objectOf,
  type Plan,
  type Policy,
  type Snapshot,
  type Step,
  type Verdict,
  waitsForAll,
} from '@planproof/kernel';
import { isRemovedNode, remainderOf } from './drift.js';
import { imageField, targetsOf, withNodes } from './fields.js';
import type { Run } from './journal.js';
import { snapshotOf } from './snapshot.js';

/** Proving all that remains at each rest would take time quadratic in the plan's length. */
const WINDOW_STEPS = 50;

type Numbered = { step: Step; number: number };

/** The verdict on the coming steps, from the cluster as it is now. Step numbers are those of the whole plan. */
export class Proof {
  readonly verdict: Verdict;
  /** The last step that it covers. */
  readonly through: number;
  readonly #workloads: Map<string, Verdict['workloads'][number]>;
  readonly #evictable: Set<string>;
  readonly #tied: Set<string>;

  constructor(pods: PodIndex, run: Run, plan: Plan, policy: Policy, length = WINDOW_STEPS) {
    const { mirror } = pods;
    this.through = Math.min(run.stepsDone + length, plan.steps.length);
    while (this.through < plan.steps.length && !waitsForAll(plan.steps[this.through - 1])) this.through++;

    const window = withReturnedPods(pods, comingSteps(pods, run, plan.steps.slice(run.stepsDone, this.through)));
    // A plan cannot be empty, and a run can be resumed with no step left.
    const steps: Step[] = window.length > 0 ? window.map(({ step }) => step) : [{ op: 'wait', timeoutSeconds: 1 }];
    const goal = plan.goal.filter(
      (entry) => acceptsHarm(entry) && (entry.field !== 'deleted' || mirror.get('Pod', entry.pod)),
    );
    const coming = { ...plan, snapshot: undefined, rollback: undefined, goal, steps };
    const snapshot = snapshotOf(mirror);
    this.#tied = tiedPodsOf(snapshot);
    const verdict = checkSteps({ snapshot, plan: coming, policy }, 0);
    this.verdict = renumbered(verdict, (step) => window[step - 1]?.number ?? this.through + 1);
    this.#workloads = new Map(this.verdict.workloads.map((workload) => [workload.object, workload]));
    const drained = steps.flatMap((step) =>
      step.op === 'drain' ? nodesOf(step).flatMap((node) => pods.onNode(node)) : [],
    );
    this.#evictable = new Set(drained.map((pod) => pod.metadata.uid));
  }

  /** The fewest ready pods that the kernel predicts for a workload during a step. */
  floor(workload: string, step: number): number {
    const predicted = this.#workloads.get(workload);
    return predicted?.timeline.findLast((entry) => entry.step <= step)?.ready ?? predicted?.readyBefore ?? 0;
  }

  /** Whether the coming steps move this workload's pods. */
  moves(workload: string): boolean {
    return this.#workloads.has(workload);
  }

  /** Whether an operator makes this pod, given as `NAMESPACE/NAME`, only for its node. */
  isTied(pod: string): boolean {
    return this.#tied.has(pod);
  }

  /** Whether the kernel saw this pod on a node that the coming steps drain. */
  covers(uid: string): boolean {
    return this.#evictable.has(uid);
  }
}

const tiedPodsOf = ({ workloads }: Snapshot): Set<string> =>
  new Set(
    workloads.flatMap(({ object, groups }) =>
      groups.flatMap(({ tiedToNode, pods }) =>
        tiedToNode ? pods.map(({ name }) => `${object.split('/')[1]}/${name}`) : [],
      ),
    ),
  );

/** Leaves out what is done of the step under way, and what others have taken over or away. */
function comingSteps({ mirror }: PodIndex, run: Run, steps: Step[]): Numbered[] {
  const applies = (assertion: Assertion): boolean =>
    'node' in assertion
      ? !isRemovedNode(mirror, run, assertion.node)
      : !run.yielded.has(
          `${objectOf(assertion)} ${assertion.field === 'image' ? imageField(assertion.container) : 'replicas'}`,
        );
  return steps.flatMap((whole, index) => {
    const begun = index === 0 ? run.begun : [];
    const made = new Set(begun.filter(({ result }) => result === 'made').map(({ object }) => object));
    let step = remainderOf(mirror, run, whole);
    if (step?.op === 'maintain')
      step = withNodes(
        step,
        nodesOf(step).filter((node) => !made.has(`node/${node}`)),
      );
    if (!step || targetsOf(step).some((object) => made.has(object))) return [];
    const pre = begun.length > 0 ? undefined : step.pre?.filter(applies);
    return { step: { ...step, pre, post: step.post?.filter(applies) }, number: run.stepsDone + index + 1 };
  });
}

const toleratesCordon = ({ spec }: Pod): boolean =>
  !!spec?.tolerations?.some(({ key }) => !key || key === 'node.kubernetes.io/unschedulable');

/**
 * A pod that tolerates the cordon may have come back since its node's drain. The kernel allows for that only from a
 * drain on, so it is shown the drain again. It then either allows for the pod's return, or refuses.
 */
function withReturnedPods(pods: PodIndex, window: Numbered[]): Numbered[] {
  const drained = new Set(window.flatMap(({ step }) => (step.op === 'drain' ? nodesOf(step) : [])));
  const hasReturned = (node: string): boolean =>
    !drained.has(node) && pods.onNode(node).some((pod) => !staysOnNode(pod) && toleratesCordon(pod));
  return window.flatMap(({ step, number }) => {
    const nodes = step.op === 'maintain' ? nodesOf(step).filter(hasReturned) : [];
    const again: Step[] = nodes.length > 0 ? [{ op: 'drain', nodes, pace: 'floors' }, { op: 'wait' }] : [];
    return [...again, step].map((one) => ({ step: one, number }));
  });
}

function renumbered(verdict: Verdict, numberOf: (step: number) => number): Verdict {
  const moved = <Item extends { step?: number | undefined }>(item: Item): Item =>
    item.step ? { ...item, step: numberOf(item.step) } : item;
  return {
    ...verdict,
    failures: verdict.failures
      .map(moved)
      .map((found) => ({ ...found, causedBy: found.causedBy && numberOf(found.causedBy) })),
    unknowns: verdict.unknowns.map(moved),
    workloads: verdict.workloads.map((workload) => ({ ...workload, timeline: workload.timeline.map(moved) })),
  };
}
