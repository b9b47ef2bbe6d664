// kubectl's pkg/drain: every pod but DaemonSet and mirror pods is evicted, and the step ends when they are gone.
import { amountOf, groupBy, smallest, sum } from '../collections.js';
import { PER_NODE } from '../formats/snapshot.js';
import { isAtRest, recordReady, setMoving, startPods } from '../model/movement.js';
import { addPod, isStaying, occupantsOf, remove, resize, shapeOfNew, unpin } from '../model/pods.js';
import type { DrainOptions, Group, Node, Occupant, Workload, World } from '../model/state.js';
import { cohortsOn, familiesOn, mostRoomOn, mostTogether, roomFor, timesFitting } from '../model/whereabouts.js';
import { checkAwaited, checkNoPreemption } from '../placement/judge.js';
import { checkEvictable, checkOrder, checkReplaced, noteDataLoss, podObject } from '../rules/evictable.js';
import { askBudgets, evict, type Hit } from './evict.js';
import { evictSleeper, isAtEase, reviewSleepers, sleepWherePossible, wake } from './sleep.js';

/** With the most pods of each occupant that can be on the node. */
type Eviction = Hit & { counts: Map<Occupant, number> };

export function drain(world: World, node: Node, options: DrainOptions): void {
  if (world.loose.size > world.awakeLimit) sleepWherePossible(world);
  for (const pod of node.pods) if (!isAtEase(pod)) wake(world, pod.group.workload);
  checkPodsCanStop(world, node);
  const cohorts = cohortsOn(world, node);
  for (const { group } of [...node.pods, ...cohorts])
    if (isRaced(group)) world.findings.unknown(group.workload.facts.object, { trigger: 'overlapping-rollouts' });
  const families = familiesOn(world, node);
  const leaving = node.pods.filter(({ state }) => isStaying(state));
  const isAsleep = ({ group }: Occupant): boolean => group.workload.asleepSince !== undefined;
  const byWorkload = groupBy([...leaving.filter((pod) => !isAsleep(pod)), ...cohorts], (one) => one.group.workload);
  const hits = [...byWorkload].map(([workload, own]) => hitOn(world, node, workload, own));
  if (leaving.length + cohorts.length + families.length > 0) {
    const load = loadOf(world, node, sum(cohorts, ({ count }) => count) + families.length > 0);
    world.vacated = isAtRest(world) ? { node, load } : undefined;
  }
  world.drainTimes.push(world.now);
  // Only a goal that gives a pod up asks for this.
  if (world.accepted.size > 0) for (const pod of leaving) world.events.add(`deleted ${podObject(pod)}`);
  for (const family of families) family.until = Infinity;
  for (const pod of leaving.filter(isAsleep)) evictSleeper(world, pod);
  if (families.length > 0 || leaving.some(isAsleep)) world.pausedAt = world.now;

  for (const { workload } of hits) setMoving(world, workload);
  const byBudget = askBudgets(world, hits);
  for (const hit of hits) replace(world, node, hit, options);
  const awaited = evict(world, hits, byBudget, options.pace);
  for (const { workload } of hits) recordReady(workload, world.now);

  // In mid-drain each pod is either still on the node or replaced elsewhere.
  reviewSleepers(world);
  checkNoPreemption(world);
  checkAwaited(world, awaited);

  for (const pod of [...node.pods]) remove(world, pod);
  node.openSince = Infinity;
  node.drainedAt = world.now;
  for (const { group } of cohortsOn(world, node)) {
    const related = [`node/${node.facts.name}`];
    world.findings.fail('pod-returns', group.workload.facts.object, { related, certain: false });
  }
  world.events.add(`drained node/${node.facts.name}`);
}

function checkPodsCanStop(world: World, node: Node): void {
  // Only the kubelet confirms that a pod is gone.
  if (!node.facts.ready && node.pods.length > 0) world.findings.fail('node-not-ready', `node/${node.facts.name}`);
  for (const pod of node.pods)
    if (pod.state === 'stuck') world.findings.fail('pod-stuck', podObject(pod), { certain: false });
}

/** A scale-down picks pods by ordinal or by health. If a drain evicts one first, others can go in their place. */
const isRaced = (group: Group): boolean =>
  group.workload.change === 'shrinking' && occupantsOf(group).some(({ state }) => state !== 'ready' && state !== 'new');

function hitOn(world: World, node: Node, workload: Workload, occupants: Occupant[]): Eviction {
  const mostOn = (one: Occupant): number => (one.node ? 1 : Math.min(one.count, roomFor(world, one, node)));
  const counts = new Map(occupants.map((one) => [one, mostOn(one)]));
  const pinnedReady = occupants.filter(({ pinned, state }) => pinned && state === 'ready').length;
  const loose = occupants.filter(({ pinned, state }) => !pinned && state !== 'sick' && state !== 'starting');
  const looseReady = sum(loose, (one) => counts.get(one) ?? 0);
  const cohorts = loose.filter((one) => !one.node);
  const least = node.free.map((_, r) => smallest(cohorts, ({ shape }) => amountOf(shape.leastRequests, r)));
  const byRoom = loose.length - cohorts.length + Math.max(0, timesFitting(least, mostRoomOn(node)));
  const ready = pinnedReady + Math.min(looseReady, mostTogether(world, loose), byRoom);
  return { workload, occupants, counts, pinnedReady, ready };
}

/** The most room that the replacements need: loose pods can have taken only what the pinned ones left. */
function loadOf(world: World, node: Node, hasCohorts: boolean): number[] {
  const sizes = node.pods.map((pod) => shapeOfNew(world, pod.group, pod.revision).requests);
  return node.free.map((free, r) => (hasCohorts ? Math.max(0, free) : 0) + sum(sizes, (size) => amountOf(size, r)));
}

function replace(world: World, node: Node, eviction: Eviction, options: DrainOptions): void {
  const { workload, occupants, counts } = eviction;
  checkEvictable(world, eviction, options);
  noteDataLoss(world, occupants);
  const evicted = sum([...counts], ([, count]) => count);
  const replaced = checkReplaced(world, eviction, evicted);
  const pinned = new Set(occupants.filter((one) => one.pinned));
  for (const pod of occupants.filter((one) => one.node !== undefined)) {
    const sick = pod.pinned && pod.state !== 'ready';
    unpin(world, pod);
    if (pinned.has(pod) && !replaced) resize(world, pod.group, pod.group.size - 1);
    if (!replaced && !sick) workload.sick++;
    if (replaced && sick) workload.sick = Math.max(0, workload.sick - 1);
  }
  for (const [occupant, count] of replaced ? counts : [])
    startAgain(world, node, occupant, count, pinned.has(occupant));
}

function startAgain(world: World, node: Node, occupant: Occupant, count: number, surely: boolean): void {
  const { group, revision } = occupant;
  const { groups, sick, change } = group.workload;
  const replacing = change !== 'shrinking';
  const { shape } = startPods(world, group, { revision, count, surely: surely && replacing, replacing });
  group.unplaced += count;
  if (sick > 0) checkOrder(world, group.workload, groups.indexOf(group));
  // Until it is gone, an evicted pod keeps its rivals out of the node's zone.
  if (!occupant.node && shape.conflicts.some(({ topology }) => topology !== PER_NODE)) {
    addPod(world, { name: '', group, revision, shape, node, count: 1, state: 'terminating', pinned: false });
  }
}
