import { sum } from '../collections.js';
import { containerOf, objectOf } from '../formats/names.js';
import type { Assertion, Step } from '../formats/plan.js';
import type { Node, World } from '../model/state.js';
import { cohortsOn, familiesOn } from '../model/whereabouts.js';
import { wakeAll } from '../steps/sleep.js';
import { findNode, findWorkload } from './input.js';

type Value = string | number | boolean;

/** The `assertions` rule. */
export function checkAssertions(world: World, step: Step, when: 'pre' | 'post'): void {
  for (const assertion of step[when] ?? []) {
    const { field, equals: needed } = assertion;
    const [least, most = least] = valuesOf(world, assertion);
    if (least === undefined || (least === needed && most === needed)) continue;
    const certain = least === most || needed < least || needed > (most ?? least);
    const found = least === needed ? most : least;
    world.findings.fail(`${when}-fails`, objectOf(assertion), { field, needed, found, certain });
  }
}

/** The value, or the least and the most that it can be. */
function valuesOf(world: World, assertion: Assertion): Value[] {
  if ('node' in assertion) {
    const node = findNode(world, assertion);
    return !node ? [] : assertion.field === 'unschedulable' ? [node.cordoned] : podsOnNode(world, node);
  }
  const workload = findWorkload(world, objectOf(assertion), containerOf(assertion));
  if (!workload) return [];
  if (assertion.field === 'image') return [workload.images[assertion.container] ?? ''];
  return [workload.levels[0]?.count ?? 0, workload.levels.at(-1)?.count ?? 0];
}

function podsOnNode(world: World, node: Node): number[] {
  if (familiesOn(world, node).length > 0) wakeAll(world);
  const pinned = node.pods.filter((pod) => pod.pinned).length;
  return [pinned, node.pods.length + sum(cohortsOn(world, node), (cohort) => cohort.count)];
}
