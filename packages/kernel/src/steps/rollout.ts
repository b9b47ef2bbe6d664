import { at } from '../collections.js';
import { isLosingPods, maxUnavailable, recordReady, startPods } from '../model/movement.js';
import { charge, occupantsOf, resize } from '../model/pods.js';
import type { Level, Workload, World } from '../model/state.js';
import { readyAtMost } from '../rules/availability.js';
import { checkOrder, noteDataLoss } from '../rules/evictable.js';
import { checkQuota } from '../rules/quota.js';
import { beginChange, checkOwners, checkRemoval, release } from './change.js';

export function setImage(world: World, workload: Workload, container: string, image: string): void {
  if (workload.images[container] === image) return;
  const { lastImage, facts } = workload;
  workload.images = { ...workload.images, [container]: image };
  checkOwners(world, workload);
  // Steps in a row that set other containers make one rollout. Only a Parallel StatefulSet could lose more by it.
  const joins = lastImage?.at === world.now - 1 && !lastImage.containers.includes(container) && facts.ordered !== false;
  workload.lastImage = { at: world.now, containers: [container, ...(joins ? lastImage.containers : [])] };
  if (joins) chargeReplicaSet(world, workload);
  else if (isUndo(workload)) undo(world, workload);
  else rollOut(world, workload);
}

const isUndo = ({ facts, images, history }: Workload): boolean =>
  !history && facts.undo !== undefined && Object.keys(images).every((name) => images[name] === facts.undo?.[name]);

/** The controller treats all other ReplicaSets as old, so going back from a failed rollout is one more rollout. */
function undo(world: World, workload: Workload): void {
  const group = at(workload.groups, 0);
  workload.unknown = workload.facts.unknown;
  for (const pod of group.pods) release(world, pod, true);
  resize(world, group, workload.replicas);
  // The failed rollout can have made more pods since the snapshot.
  startPods(world, group, { revision: 0, count: group.size, surely: false, replacing: true }).since = 0;
  rollOut(world, workload);
  for (const cohort of group.cohorts) cohort.surelyMovingSince = undefined;
}

export function rollOut(world: World, workload: Workload): void {
  const { object, rollout } = workload.facts;
  if (rollout?.blockedBy && (workload.replicas > 0 || ['paused', 'partition'].includes(rollout.blockedBy))) {
    // Another step can remove the pods that no rollout does.
    const certain = workload.pinnedReady > 0 && workload.movers === 1;
    world.findings.fail(rollout.blockedBy, object, { certain: certain && rollout.blockedBy !== 'sick-pod-blocks' });
  } else if (isLosingPods(workload)) {
    world.findings.unknown(object, { trigger: 'overlapping-rollouts' });
  } else {
    const plain = workload.movingSince === undefined && workload.sick === 0 && readyAtMost(world, workload) < Infinity;
    checkOrder(world, workload, workload.replicas);
    beginChange(world, workload, 'rolling');
    chargeReplicaSet(world, workload);
    replaceAllPods(world, workload);
    lowerReady(world, workload, plain);
  }
}

function chargeReplicaSet(world: World, workload: Workload): void {
  const charges = workload.facts.rollout?.charges ?? [];
  checkQuota(world, workload, charges, 1);
  charge(world, charges, 1);
}

function replaceAllPods(world: World, workload: Workload): void {
  const revision = ++workload.revision;
  for (const group of workload.groups.filter(({ size, isExtra }) => size > 0 || isExtra)) {
    noteDataLoss(world, occupantsOf(group));
    for (const pod of group.pods) release(world, pod, pod.pinned);
    group.unplaced += maxUnavailable(workload, group.size);
    startPods(world, group, { revision, count: group.size, surely: true, replacing: false });
  }
}

/**
 * A Deployment keeps its floor of available pods, by a status that can still count evicted ones: rolling.go.
 * A Parallel StatefulSet takes a ready pod even while a lower one is down: kubernetes/kubernetes#96218.
 */
function lowerReady(world: World, workload: Workload, plain: boolean): void {
  const { kind, rollout, ordered } = workload.facts;
  const fewest = ({ count, ready, evicted }: Level): number => (ordered === false ? ready : count - evicted);
  const left = new Map(workload.levels.map((one) => [one, fewest(one) - maxUnavailable(workload, one.count)]));
  const leaves = (level: Level): number => Math.max(0, left.get(level) ?? 0);
  for (const level of workload.levels) level.ready = Math.min(level.ready, leaves(level));
  recordReady(workload, world.now);
  const downAtLeast = rollout?.recreate ? workload.replicas : Number(kind === 'statefulset');
  const leavesAtMost = (member: Workload): number =>
    member === workload && plain ? workload.replicas - downAtLeast : Infinity;
  if (workload.levels.some(({ count }) => count > workload.sick))
    checkRemoval(world, { workload, leaves, leavesAtMost });
}
