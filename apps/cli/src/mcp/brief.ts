import { nameOf, type Snapshot } from '@planproof/kernel';

/** Enough to plan with, and small enough for an agent's context. */
const MAX_ROWS = 200;

/** The facts of a cluster in brief, for one namespace or one node if given. */
export function briefOf(
  snapshot: Snapshot,
  only: { namespace?: string | undefined; node?: string | undefined },
): object {
  const podCounts = snapshot.nodes.map(() => 0);
  const all = snapshot.workloads.map(({ object, replicas, images, groups, rollout, autoscaler, gitops, operator }) => {
    const pods = groups.flatMap((group) => group.pods);
    for (const { node } of pods) podCounts[node] = (podCounts[node] ?? 0) + 1;
    return {
      object,
      replicas,
      ready: pods.filter(({ state }) => state === 'ready').length,
      nodes: [...new Set(pods.flatMap(({ node }) => snapshot.nodes[node]?.name ?? []))],
      images,
      recreate: rollout?.recreate || undefined,
      ownedBy: autoscaler?.name ?? gitops ?? operator,
    };
  });
  const workloads = all.filter(
    ({ object, nodes }) =>
      (only.namespace === undefined || nameOf(object).startsWith(`${only.namespace}/`)) &&
      (only.node === undefined || nodes.includes(only.node)),
  );
  const shown = new Set(workloads.map(({ object }) => object));
  const budgets = snapshot.budgets
    .map(({ object, bound, amount, members }) => ({
      object,
      rule: `${bound} ${amount.value}${amount.percent ? '%' : ''}`,
      workloads: members.flatMap(({ workload }) => all[workload]?.object ?? []),
    }))
    .filter((budget) => budget.workloads.some((object) => shown.has(object)));
  const nodes = snapshot.nodes
    .map(({ name, ready, unschedulable, tainted, labels }, index) => ({
      name,
      ready,
      unschedulable,
      tainted,
      pods: podCounts[index] ?? 0,
      labels,
    }))
    .filter(({ name }) => only.node === undefined || name === only.node);

  const listed = workloads.slice(0, MAX_ROWS);
  const lists = [nodes, workloads, budgets, ...listed.map((workload) => workload.nodes)];
  return {
    digest: snapshot.digest,
    nodes: nodes.slice(0, MAX_ROWS),
    workloads: listed.map((workload) => ({ ...workload, nodes: workload.nodes.slice(0, MAX_ROWS) })),
    budgets: budgets.slice(0, MAX_ROWS),
    leftOut: lists.reduce((sum, list) => sum + Math.max(0, list.length - MAX_ROWS), 0),
  };
}
