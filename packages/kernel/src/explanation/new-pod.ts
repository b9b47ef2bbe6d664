// The new pods that every run of a plan makes, and whether one has no node in any.
import { at, sum } from '../collections.js';
import { type GroupFacts, NO_DOMAIN, type Shape, type WorkloadFacts } from '../formats/snapshot.js';
import { maxUnavailable } from '../state/motion.js';
import { timesFitting } from '../state/whereabouts.js';
import { type History, podsOfWorkload, type SnapshotPod } from './history.js';

interface Start {
  step: number;
  shape: Shape;
  /** The workload's own pods that stay until the new one is ready. */
  held: SnapshotPod[];
  /** No other step before the failure moves a pod, and none was Pending or terminating. */
  isAlone: boolean;
}

/** The workload's one change up to a step, or else the last drain that is sure to evict one of its pods. */
export function sureStartOf(history: History, object: string, upTo: number): Start | undefined {
  const workload = history.steady(object);
  if (!workload) return undefined;
  const pods = podsOfWorkload(workload);
  const changes = history.changesOf(object).filter((step) => step <= upTo);
  const evictions = pods.map((pod) => history.evictedAt(pod)).filter((step) => step <= upTo);
  const moves = [...history.steps].filter(([number, { op }]) => number <= upTo && MOVES_PODS.includes(op));
  // No wait is for the successor of a tied or a crashing pod, so its share of a quota can stay free.
  const { snapshot, unsettled } = history.index;
  const mayStayAway = ({ tiedToNode, pods }: GroupFacts): boolean =>
    tiedToNode || pods.some(({ crashing }) => crashing);
  const isAlone =
    moves.length === 1 && unsettled.length === 0 && !snapshot.workloads.some(({ groups }) => groups.some(mayStayAway));
  const start = (step: number, revisions: readonly number[] | undefined, held: SnapshotPod[]): Start | undefined =>
    revisions && { step, shape: at(history.index.snapshot.shapes, at(revisions, 0)), held, isAlone };

  if (changes.length === 0) {
    const step = evictions.reduce((last, one) => Math.max(last, one), 0);
    const group = workload.groups.find((one) => one.pods.some((pod) => history.evictedAt(pod) === step));
    return start(step, group?.revisions, []);
  }
  if (changes.length > 1 || pods.some(({ state }) => state !== 'ready')) return undefined;
  const step = at(changes, 0);
  const written = history.steps.get(step);
  const stay = pods.filter((pod) => history.evictedAt(pod) > upTo);
  const last = workload.groups.at(-1)?.revisions;
  if (written?.op === 'scale')
    return written.replicas > workload.replicas ? start(step, workload.laterOrdinals ?? last, stay) : undefined;
  if (workload.rollout?.blockedBy || workload.replicas === 0) return undefined;
  const surges = maxUnavailable(workload, workload.replicas) === 0 && evictions.length === 0;
  return start(step, last && last.length > 1 ? last.slice(1) : last, surges ? stay : []);
}

const MOVES_PODS = ['drain', 'scale', 'set-image', 'rollout-restart'];

/** A wait is for a pod that each node refuses: by a cordon, or by pods that no step has moved. */
export function hasNoNode(history: History, { object, step }: { object: string; step: number }): boolean {
  const start = sureStartOf(history, object, step);
  if (!start || !history.isWaitFor(object, step) || history.lastPauseBefore(step) > start.step) return false;
  const { snapshot } = history.index;
  const { shape } = start;
  const staysOf = (workload: WorkloadFacts): SnapshotPod[] =>
    workload.object === object && !history.isUnchanged(object, step) ? start.held : history.podsBefore(workload, step);
  const shapeOf = (pod: SnapshotPod): Shape => at(snapshot.shapes, pod.shape);

  const closedDomains = shape.conflicts.map(({ topology, marks }) => {
    const owners = new Set(marks.flatMap((mark) => history.index.workloadsWithMark.get(mark) ?? []));
    const pods = [...owners].flatMap((owner) => staysOf(at(snapshot.workloads, owner)));
    const conflicting = pods.filter((pod) => marks.some((mark) => shapeOf(pod).marks.includes(mark)));
    const domains = at(snapshot.topologies, topology);
    const closed = new Set(conflicting.map(({ node }) => at(domains, node)));
    return (node: number): boolean => at(domains, node) !== NO_DOMAIN && closed.has(at(domains, node));
  });
  const lacksRoom = (node: number): boolean => {
    const { workloads, fixedWorkloads } = at(history.index.contents, node);
    const owners = [...new Set([...workloads, ...fixedWorkloads])].map((owner) => at(snapshot.workloads, owner));
    const pods = owners.flatMap(staysOf).filter((pod) => pod.node === node);
    const room = at(snapshot.nodes, node).allocatable.map((amount, resource) => {
      return amount - sum(pods, (pod) => at(shapeOf(pod).requests, resource));
    });
    return timesFitting(shape.requests, room) < 1;
  };
  const staysCordoned = (node: number): boolean => {
    const { name, unschedulable } = at(snapshot.nodes, node);
    const writes = history.changesOf(`node/${name}`).filter((number) => number <= step);
    const opens = (number: number): boolean => history.steps.get(number)?.op === 'uncordon';
    const lastBefore = writes.findLast((number) => number < start.step);
    const wasCordoned = lastBefore === undefined ? unschedulable : !opens(lastBefore);
    return wasCordoned && !shape.toleratesCordon && !writes.some((number) => number > start.step && opens(number));
  };
  const refuses = (node: number): boolean =>
    staysCordoned(node) || closedDomains.some((isClosed) => isClosed(node)) || lacksRoom(node);
  return at(snapshot.pools, shape.pool).nodes.every(refuses);
}
