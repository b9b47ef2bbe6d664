import { isAtRest } from '../model/movement.js';
import { weightOf } from '../model/pods.js';
import type { Cohort, Node, World } from '../model/state.js';
import { isEmpty, pendingCohorts, timesFitting } from '../model/whereabouts.js';

export function cordon(world: World, node: Node): void {
  if (node.cordoned) return;
  node.cordoned = true;
  node.closedAt = world.now;
  world.holes.delete(node);
  world.roomSpent += weightOf(world, node.facts.allocatable);
  world.findings.assume('cordon-is-seen');
}

export function uncordon(world: World, node: Node): void {
  if (!node.cordoned) return;
  if (isEmpty(world, node) && !isWanted(world, node)) world.holes.add(node);
  // A proof from before the cordon has its node back.
  const weight = weightOf(world, node.facts.allocatable);
  for (const family of world.families.values()) if (family.triedAt < node.closedAt) family.provedUntil += weight;
  node.cordoned = false;
  node.openSince = Math.min(node.openSince, world.now);
  node.closedAt = Infinity;
}

/** Whether a pod that has waited since before the plan could take room on the node. */
function isWanted(world: World, node: Node): boolean {
  const fits = ({ shape }: Cohort): boolean =>
    world.poolAt(shape.pool).members.has(node) && timesFitting(shape.leastRequests, node.free) > 0;
  return pendingCohorts(world).some(fits) || node.fixedPods.some((pod) => !pod.pinned);
}

/** The `cordon-first` rule. The plan then goes on as if it had been kept, so that one slip is one failure. */
export function requireCordon(world: World, node: Node): void {
  if (!node.cordoned) world.findings.fail('not-cordoned', `node/${node.facts.name}`);
  cordon(world, node);
}

export function maintain(world: World, node: Node): void {
  const object = `node/${node.facts.name}`;
  const pinned = node.pods.filter((pod) => pod.pinned).length;
  if (!isEmpty(world, node))
    world.findings.fail('not-empty', object, { found: Math.max(pinned, 1), certain: pinned > 0 });
  world.findings.assume('node-comes-back');
  // A node that comes back is in no pool, so no proof sees what a moving or Pending pod does there.
  const mayHarm = ({ shape }: Cohort): boolean => shape.preempts || world.events.has(`maintained ${object}`);
  if (!node.facts.ready && (!isAtRest(world) || pendingCohorts(world).some(mayHarm)))
    world.findings.unknown(object, { trigger: 'unmodelled-field', name: 'Ready' });
  if (!node.facts.ready) world.revived = object;
  world.events.add(`drained ${object}`).add(`maintained ${object}`);
  world.pausedAt = world.now;
}
