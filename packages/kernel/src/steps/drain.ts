// kubectl's pkg/drain: every pod but DaemonSet and mirror pods is evicted, and the step ends when they are gone.
import { addTo, at, groupBy, smallest, sum } from '../collections.js';
import { PER_NODE } from '../formats/snapshot.js';
import { isRecreated, mayBeDeleted } from '../state/givens.js';
import { podsOn } from '../state/lookup.js';
import { isAtRest, recordReady, setMoving } from '../state/motion.js';
import { addPod, addUnawaited, podObject, remove, resize, sendAway, unpin } from '../state/pods.js';
import { isStaying } from '../state/snapshot-index.js';
import type { Cohort, Node, Pod, Pods, State, Workload } from '../state/state.js';
import { classesOn, cohortsOn, mostRoomOn, mostTakenBy, mostTogether, timesFitting } from '../state/whereabouts.js';
import { createPods } from './create.js';
import type { DrainOptions, Effects, Eviction } from './effects.js';
import { askBudgets, lowerBounds, mayBeReady } from './evict.js';
import { handOver } from './handover.js';
import { awaitPods } from './wait.js';

/** All that can be on one of the drained nodes. */
interface Contents {
  node: Node;
  cohorts: Cohort[];
}

/** With the most of each pod or cohort that the drain can find. */
interface CountedEviction extends Eviction {
  counts: Map<Pods, number>;
}

/** The nodes are drained at the same time, under one pace. */
export function* drain(state: State, nodes: readonly Node[], options: DrainOptions): Effects {
  const contents = nodes.map((node) => ({ node, cohorts: cohortsOn(state, node) }));
  const evictions = evictionsFrom(state, contents);
  noteVacated(state, contents);
  yield { kind: 'drains', nodes, pods: contents.flatMap(({ node, cohorts }) => [...podsOn(state, node), ...cohorts]) };

  const { asked, handedOver } = askBudgets(state, evictions);
  const standbys = yield* handOver(state, nodes, evictions, options);
  for (const { workload } of evictions) setMoving(state, workload);
  yield { kind: 'evicts', evictions, options, asked, handedOver };
  for (const eviction of evictions) yield* replace(state, eviction);
  for (const { node, cohorts } of contents) addTerminating(state, node, cohorts.filter(isInTheWay));
  const awaited = yield* lowerBounds(state, evictions, asked, options);
  for (const { workload } of evictions) recordReady(workload, state.clock.now);

  // In mid-drain each pod is either still on its node, or replaced elsewhere.
  yield { kind: 'schedules', inDrain: true };
  yield* awaitPods(state, [...awaited, ...standbys]);

  for (const node of nodes) {
    for (const pod of [...podsOn(state, node)]) remove(state, pod);
    node.openSince = Infinity;
    node.drainedAt = state.clock.now;
  }
  yield { kind: 'drained', nodes };
}

/** The pods of summarised workloads are left to the summary. */
function evictionsFrom(state: State, contents: readonly Contents[]): CountedEviction[] {
  const shares = new Map<Workload, { node: Node; pods: Pods[] }[]>();
  for (const { node, cohorts } of contents) {
    const staying = podsOn(state, node).filter((pod) => isStaying(pod.state));
    const followed = staying.filter(({ group }) => group.workload.summarisedAt === undefined);
    for (const [workload, pods] of groupBy([...followed, ...cohorts], ({ group }) => group.workload))
      addTo(shares, workload, { node, pods });
  }

  return [...shares].map(([workload, onNodes]) => {
    const counts = new Map<Pods, number>();
    for (const { node, pods } of onNodes) {
      for (const one of pods) counts.set(one, Math.min(one.count, (counts.get(one) ?? 0) + mostOn(state, one, node)));
    }
    const pods = [...counts.keys()];
    const countOf = (one: Pods): number => counts.get(one) ?? 0;
    const count = sum(pods, countOf);
    const readyByNode = sum(onNodes, (share) => mostReadyOn(state, share.pods, share.node));
    const ready = Math.min(readyByNode, sum(pods.filter(mayBeReady), countOf));
    return { workload, pods, counts, count, ready, isReplaced: isReplaced(state, workload, pods, count) };
  });
}

function mostOn(state: State, pods: Pods, node: Node): number {
  return pods.node ? 1 : Math.min(pods.count, mostTakenBy(state, pods, node));
}

/** Loose pods are bounded three ways: each by itself, by the constraints among them, and by the room. */
function mostReadyOn(state: State, pods: readonly Pods[], node: Node): number {
  const ready = pods.filter(mayBeReady);
  const loose = ready.filter(({ pinned }) => !pinned);
  if (loose.length === 0) return ready.length;
  const cohorts = loose.filter((one) => !one.node);
  const least = node.free.map((_, resource) => smallest(cohorts, ({ shape }) => at(shape.leastRequests, resource)));
  const byRoom = loose.length - cohorts.length + Math.max(0, timesFitting(least, mostRoomOn(state, node)));
  const byItself = sum(loose, (one) => mostOn(state, one, node));
  return ready.length - loose.length + Math.min(byItself, mostTogether(state, loose), byRoom);
}

/** Each eviction counts against a Job's backoffLimit: job_controller.go. */
function isReplaced(state: State, { facts, evictions }: Workload, pods: readonly Pods[], count: number): boolean {
  if (facts.kind === 'bare') return false;
  if (facts.kind !== 'other') return count <= Math.max(0, (facts.retries ?? Infinity) - evictions);
  // Unless the goal gives the pods up, the verdict is Unknown, and the plan goes on as if they came back.
  return isRecreated(state, facts) || !pods.every((one) => mayBeDeleted(state, facts, podObject(one)));
}

function* replace(state: State, { workload, counts, count, isReplaced }: CountedEviction): Effects {
  workload.evictions += count;
  for (const pod of counts.keys()) {
    if (!pod.node) continue;
    if (!isReplaced) giveUp(state, pod);
    else if (isTied(pod)) sendAway(pod);
    else evict(state, pod);
  }
  if (!isReplaced) return;

  // During a scale-down, the controller can replace a pod before it acts on the new count.
  const purpose = workload.change === 'scale-down' ? 'additions' : 'replacements';
  for (const [pods, evicted] of counts) {
    if (pods.crashing || isTied(pods)) continue;
    yield* createPods(state, pods.group, pods.variant, evicted, purpose);
    pods.group.unplaced += evicted;
  }
}

const isTied = ({ group, pinned }: Pods): boolean => group.tiedToNode && pinned;

/** Its replacement is taken to become Ready even if it was not, unless it crashes. */
function evict(state: State, pod: Pod): void {
  const { workload } = pod.group;
  const wasLeaving = pod.state === 'ready' && pod.node.facts.leaving === true && workload.leaving > 0;
  const wasUnready = wasLeaving || (pod.pinned && pod.state !== 'ready');
  unpin(state, pod);
  if (wasLeaving) workload.leaving--;
  if (pod.crashing) addUnawaited(state, pod, state.clock.now);
  else if (wasUnready) workload.unready = Math.max(0, workload.unready - 1);
}

function giveUp(state: State, pod: Pod): void {
  const wasPinned = pod.pinned;
  if (!wasPinned || pod.state === 'ready') pod.group.workload.unready++;
  unpin(state, pod);
  if (wasPinned) resize(state, pod.group, pod.group.size - 1);
}

/** Until it is gone, an evicted pod counts for affinity and anti-affinity in its zone, and holds room that one which ignores the cordon may want. */
const isInTheWay = ({ shape }: Cohort): boolean =>
  shape.toleratesCordon ||
  shape.affinity !== undefined ||
  shape.conflicts.some(({ topology }) => topology !== PER_NODE);

function addTerminating(state: State, node: Node, cohorts: readonly Cohort[]): void {
  for (const cohort of cohorts) {
    const { group, variant, shape } = cohort;
    const count = Math.max(1, mostOn(state, cohort, node));
    addPod(state, { name: '', group, variant, shape, node, count, state: 'terminating', pinned: false });
  }
}

/** If nothing else moves, notes the most room that the pods of one node need: scheduling/empty-node.ts. */
function noteVacated(state: State, contents: readonly Contents[]): void {
  const occupied = contents.filter(
    ({ node, cohorts }) =>
      podsOn(state, node).some((pod) => isStaying(pod.state)) || cohorts.length + classesOn(state, node).length > 0,
  );
  if (occupied.length === 0) return;
  if (occupied.length > 1 || !isAtRest(state)) {
    state.motion.vacated = undefined;
    return;
  }
  const { node, cohorts } = at(occupied, 0);
  // Cohorts can have taken only the room that the pinned pods left.
  const mayBeFull = cohorts.some(({ count }) => count > 0) || classesOn(state, node).length > 0;
  const load = node.free.map((free, resource) => {
    const named = sum(podsOn(state, node), (pod) => (isTied(pod) ? 0 : at(pod.variant.shape.requests, resource)));
    return named + (mayBeFull ? Math.max(0, free) : 0);
  });
  state.motion.vacated = { node, load };
}
