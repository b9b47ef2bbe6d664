import { cluster } from '@planproof/testkit';
import { toSnapshot } from '../src/index.js';

export * from '../../kernel/test/support.js';

export const snapshotOf = (...parts) => toSnapshot(cluster(...parts));

export const workloadIn = (snapshot, object = 'deployment/shop/web') =>
  snapshot.workloads.find((workload) => workload.object === object);

/** A shape, with names in place of its indexes. */
export function described(snapshot, index) {
  const shape = snapshot.shapes[index];
  const named = (amounts) =>
    Object.fromEntries(snapshot.resources.map((name, r) => [name, amounts[r]]).filter(([, amount]) => amount > 0));
  return {
    ...shape,
    requests: named(shape.requests),
    leastRequests: named(shape.leastRequests),
    nodes: snapshot.pools[shape.pool].nodes.map((node) => snapshot.nodes[node].name),
    budgets: shape.budgets.map((budget) => snapshot.budgets[budget].object),
    charges: Object.fromEntries(shape.charges.map(({ quota, amount }) => [snapshot.quotas[quota].resource, amount])),
  };
}

/** The next pod that a workload's controller would make. */
export const newPodIn = (snapshot, object = undefined) =>
  described(snapshot, workloadIn(snapshot, object).groups[0].revisions[0]);

export const newPod = (...parts) => newPodIn(snapshotOf(...parts));

export const container = (name, requests, limits = undefined, fields = {}) => ({
  name,
  image: `${name}:1`,
  resources: { requests, limits },
  ...fields,
});

export const resource = (apiVersion, kind, name, fields = {}) => {
  const [bare, namespace] = name.split('/').reverse();
  return { apiVersion, kind, ...fields, metadata: { name: bare, namespace, ...fields.metadata } };
};
