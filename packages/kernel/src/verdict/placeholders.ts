// Placeholder pods hold room for others, which preempt them. If a plan lacks room, it is proved again without theirs.
//
// That is sound where each pod that the plan starts may preempt them and the scheduler picks no other victim. It picks
// the node whose victims have the lowest priority, from a sample of at least 100 nodes: plugins/defaultpreemption.
import { at, smallest } from '../collections.js';
import { objectsOf, type Step } from '../formats/plan.js';
import { dataVolumesOf } from '../formats/policy.js';
import type { Shape, Snapshot, WorkloadFacts } from '../formats/snapshot.js';
import { type Failure, type Harm, RULE_OF, type Verdict, type WorkloadOutcome } from '../formats/verdict.js';
import { inOrderOfGravity } from '../rules/record.js';
import { downtimeAcceptedBy, type Givens, hasScale, minReadyAt } from '../state/givens.js';
import { indexSnapshot, readyInSnapshot } from '../state/snapshot-index.js';

const SAMPLED_NODES = 100;

const lacksRoom = ({ reason }: Failure): boolean => RULE_OF[reason] === 'capacity';

export function provePreempting(givens: Givens, steps: readonly Step[], prove: (givens: Givens) => Verdict): Verdict {
  const first = prove(givens);
  const placeholders = first.failures.some(lacksRoom) ? placeholdersOf(givens, steps) : [];
  if (placeholders.length === 0) return first;
  const snapshot = withoutRoomFor(givens.snapshot, placeholders);
  const second = prove({ ...givens, snapshot, index: indexSnapshot(snapshot) });
  if (second.failures.some(lacksRoom)) return first;

  const objects = new Set(placeholders.map(({ object }) => object));
  const isOther = ({ object }: { object: string }): boolean => !objects.has(object);
  const harms = [...objects].map(
    (object): Harm => ({ kind: 'preempted', object, acceptedBy: downtimeAcceptedBy(givens, object) }),
  );
  return {
    ...second,
    workloads: [...second.workloads.filter(isOther), ...placeholders.map(outcomeOf)],
    harms: inOrderOfGravity([...(second.harms ?? []).filter(isOther), ...harms]),
  };
}

function outcomeOf(facts: WorkloadFacts): WorkloadOutcome {
  const timeline = [{ step: 1, ready: 0 }];
  return {
    object: facts.object,
    readyBefore: readyInSnapshot(facts),
    lowestReady: 0,
    floor: 0,
    timeline,
    losesData: [],
  };
}

function placeholdersOf(givens: Givens, steps: readonly Step[]): WorkloadFacts[] {
  const { snapshot, policy } = givens;
  const shapesAt = (indexes: readonly number[]): Shape[] => indexes.map((index) => at(snapshot.shapes, index));
  const newShapes = ({ groups, laterOrdinals = [] }: WorkloadFacts): Shape[] =>
    shapesAt([...groups.flatMap(({ revisions }) => revisions), ...laterOrdinals]);
  const allShapes = (workload: WorkloadFacts): Shape[] => [
    ...newShapes(workload),
    ...shapesAt(workload.groups.flatMap(({ pods }) => pods.map(({ shape }) => shape))),
  ];
  const named = new Set(
    steps.flatMap((step) => (step.op === 'cordon' || step.op === 'uncordon' ? [] : objectsOf(step))),
  );
  const isMoved = ({ object, kind, groups }: WorkloadFacts): boolean =>
    named.has(object) ||
    (kind !== 'fixed' &&
      groups.some(
        ({ pods, pending }) =>
          pending > 0 || pods.some(({ node }) => named.has(`node/${at(snapshot.nodes, node).name}`)),
      ));
  // Nothing else may depend on such a pod. One of ordinary priority that the plan moves must find a node as any other.
  const isExpendable = (workload: WorkloadFacts): boolean =>
    hasScale(workload) &&
    downtimeAcceptedBy(givens, workload.object) !== undefined &&
    !named.has(workload.object) &&
    !workload.webhook &&
    minReadyAt(givens, workload, workload.replicas) === 0 &&
    allShapes(workload).every(
      (shape) =>
        shape.budgets.length + shape.marks.length + dataVolumesOf(policy, workload.object, shape).length === 0 &&
        !shape.toleratesCordon &&
        !shape.unfit &&
        (shape.priority < 0 || !isMoved(workload)),
    );

  const expendable = new Set(snapshot.workloads.filter(isExpendable));
  if (expendable.size === 0) return [];
  const others = snapshot.workloads.filter((workload) => !expendable.has(workload));
  const lowest = smallest(others.flatMap(allShapes), ({ priority }) => priority);
  const placeholders = [...expendable].filter((one) => allShapes(one).every(({ priority }) => priority < lowest));
  const started = snapshot.workloads.filter((one) => !placeholders.includes(one) && isMoved(one)).flatMap(newShapes);
  // The scheduler tries a node with all its pods of a lower priority gone, and an affinity may need one of those.
  const takesOnlyThem = ({ preempts, priority, affinity }: Shape): boolean =>
    preempts && (priority === lowest || (snapshot.nodes.length <= SAMPLED_NODES && !affinity));
  return started.every(takesOnlyThem) ? placeholders : [];
}

/** Their pods ask for nothing, are nobody's victims, and can be gone and come back on any open node at any time. */
function withoutRoomFor(snapshot: Snapshot, placeholders: readonly WorkloadFacts[]): Snapshot {
  const shapes = [...snapshot.shapes];
  const nothing = snapshot.resources.map(() => 0);
  const weightless = (index: number): number => {
    const changes = { requests: nothing, leastRequests: nothing, charges: [], priority: Infinity, preempts: false };
    return shapes.push({ ...at(shapes, index), ...changes }) - 1;
  };
  const workloads = snapshot.workloads.map((workload): WorkloadFacts => {
    if (!placeholders.includes(workload)) return workload;
    const groups = workload.groups.map(({ pods, pending, revisions }) => ({
      revisions: revisions.map(weightless),
      pods: pods.map((pod) => ({ ...pod, shape: weightless(pod.shape), state: 'terminating' as const })),
      pending: pending + pods.length,
    }));
    return { ...workload, groups, ordered: undefined };
  });
  return { ...snapshot, shapes, workloads };
}
