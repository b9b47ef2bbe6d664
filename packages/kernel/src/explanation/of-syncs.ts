// Which failures every run of a sync has. As for a plan, this cannot change the result, and in doubt it is false.
import { at } from '../collections.js';
import type { Snapshot } from '../formats/snapshot.js';
import type { SyncFacts, WorkloadChange } from '../formats/sync.js';
import type { Breach } from '../rules/record.js';
import { timesFitting } from '../state/whereabouts.js';

const IN_THE_WRITES = ['accepted', 'input', 'scope', 'protected', 'limits'];
const IN_THE_END_STATE = ['lost-target', 'object-deleted', 'workload-deleted', 'scale-to-zero'];

/** `sync` is the one step of the check, if it is. */
export function isCertain(
  { rule, reason, object, field }: Breach,
  snapshot: Snapshot,
  sync: SyncFacts | undefined,
): boolean {
  if (IN_THE_WRITES.includes(rule) || IN_THE_END_STATE.includes(reason)) return true;
  // A port can be meant to go with a workload that served it.
  if (reason === 'no-endpoint') return field === 'port' && sync?.workloads.some(goesForGood) === false;
  const change = sync?.workloads.find(({ to }) => to.object === object);
  if (!change || change.to.unknown || change.to.autoscaler || change.to.replicas === 0) return false;
  const { rollout, kind, replicas } = change.to;
  if (reason === 'no-ready-pod') {
    const { groups } = at(snapshot.workloads, change.workload);
    const isUp = groups.some(({ pods }) => pods.some(({ state }) => state === 'ready'));
    return isUp && change.rolls && (rollout?.recreate === true || (kind === 'statefulset' && replicas === 1));
  }
  return (reason === 'no-node' || reason === 'no-room') && fitsNoEmptyNode(change, snapshot);
}

const goesForGood = ({ deletedWith, setsCount, to }: WorkloadChange): boolean =>
  deletedWith !== undefined || (setsCount && to.replicas === 0);

function fitsNoEmptyNode(
  { to, rolls, workload }: WorkloadChange,
  { shapes, pools, nodes, workloads }: Snapshot,
): boolean {
  const { pool, leastRequests } = at(shapes, at(at(to.groups, 0).revisions, 0));
  const fits = (node: number): boolean => timesFitting(leastRequests, at(nodes, node).allocatable) > 0;
  const { absent, groups } = at(workloads, workload);
  // A pod that is not Ready can hold a rollout back before it makes any.
  const makesPod = absent || (rolls && groups.every(({ pods }) => pods.every(({ state }) => state === 'ready')));
  return makesPod && !at(pools, pool).nodes.some(fits);
}
