// Each new pod of a DaemonSet is admitted, and finds room on its own node, whatever else has moved there first.
import { at, groupBy, largest, sum } from '../collections.js';
import { PER_NODE, type Shape } from '../formats/snapshot.js';
import type { Refusal } from '../formats/verdict.js';
import { spend } from '../state/effort.js';
import { podsWithMarks, poolAt } from '../state/lookup.js';
import type { Node, Pod, Pods, State, Workload } from '../state/state.js';
import { timesFitting, wasOpenTo } from '../state/whereabouts.js';
import { assume, type Findings, fail, type Rule, unknown } from './rule.js';

export const daemonPlacement: Rule = {
  *awaits({ workloads }, state) {
    for (const workload of workloads) {
      const [first] = workload.newDaemons ?? [];
      if (first) yield* check(state, workload, first.shape, workload.newDaemons ?? []);
    }
  },
};

function* check(state: State, { facts: { object } }: Workload, shape: Shape, pods: readonly Pod[]): Findings {
  yield assume('pods-become-ready');
  if (shape.refused) {
    const { reason, ...facts } = shape.refused;
    return yield fail(reason, object, facts);
  }
  const spansNodes =
    shape.affinity || shape.spreads.length > 0 || shape.conflicts.some(({ topology }) => topology !== PER_NODE);
  const claim = shape.singleWriter?.claim ?? shape.newClaim?.claim;
  const cause =
    shape.unknown ??
    (claim
      ? ({ trigger: 'volume', name: claim } as const)
      : spansNodes && ({ trigger: 'unmodelled-field', name: 'affinity' } as const));
  if (cause) return yield unknown(object, cause);

  for (const { node } of pods) if (!node.facts.ready) yield fail('node-not-ready', node.object);
  for (const { cause, name, pool } of shape.unfit ?? []) {
    const related = pods.filter(({ node }) => poolAt(state, pool).members.has(node)).map(({ node }) => node.object);
    if (related.length > 0 && cause !== 'node-leaving') yield fail(cause, object, { related, ...(name && { name }) });
  }

  const loose = [...state.loose.all].filter(stays);
  const onNode = groupBy(loose, ({ node }) => node);
  const rivals = shape.conflicts.map(({ marks, cause }) => ({
    cause,
    byNode: groupBy(podsWithMarks(state, marks).filter(stays), ({ node }) => node),
  }));
  const near = (byNode: Map<Node | undefined, Pods[]>, { node }: Pod): Pods[] => [
    ...(byNode.get(node) ?? []),
    ...(byNode.get(undefined) ?? []).filter((cohort) => !cohort.node && wasOpenTo(state, cohort, node)),
  ];
  spend(state, (pods.length * (onNode.get(undefined)?.length ?? 1)) / 4);
  const objections = pods.flatMap((pod): Omit<Refusal, 'nodes'>[] => {
    const rival = rivals.find(({ byNode }) => near(byNode, pod).some((other) => other !== pod));
    const short = rival ? undefined : shortResource(state, pod, near(onNode, pod));
    return rival ? [{ cause: rival.cause }] : short ? [{ cause: 'resource', name: short }] : [];
  });
  const refusals = [...groupBy(objections, ({ cause, name }) => `${cause} ${name}`).values()].map((alike) => ({
    ...at(alike, 0),
    nodes: alike.length,
  }));
  if (refusals.length > 0)
    yield fail(refusals.some(({ cause }) => cause === 'resource') ? 'no-room' : 'no-node', object, { refusals });
}

/** A terminating pod is gone in the end. The old pod of a DaemonSet that surges stays until the new one is ready. */
function stays({ state, count, group: { workload } }: Pods): boolean {
  const surges = workload.newDaemons !== undefined && (workload.facts.rollout?.maxSurge.value ?? 0) > 0;
  return count > 0 && (state !== 'terminating' || surges);
}

/** Loose pods can have come while the node had no pod of any DaemonSet that rolls, so they are not capped by its room now. */
function shortResource({ snapshot }: State, { node, shape }: Pod, others: readonly Pods[]): string | undefined {
  // A pod of the snapshot is there, even if the scheduler would not put it there now.
  const most = (pods: Pods): number =>
    Math.min(pods.count, pods.node ? Infinity : timesFitting(pods.shape.leastRequests, node.facts.allocatable));
  const taken = (resource: number): number =>
    sum([...groupBy(others, ({ group }) => group)], ([{ size, pinned, workload }, own]) => {
      const amountOf = (pods: Pods): number => at(pods.shape.requests, resource);
      const all = sum(own, (pods) => most(pods) * amountOf(pods));
      return workload.facts.kind === 'fixed' ? all : Math.min(all, (size - pinned) * largest(own, amountOf));
    });
  // The node's room is already less this pod.
  return snapshot.resources.find(
    (_, resource) => at(shape.requests, resource) > 0 && taken(resource) > at(node.free, resource),
  );
}
