// Whether to ask the kernel about a wave whose pods may go only to nodes that are done.
import { at, sum } from '@planproof/kernel';
import { inventoryOf, zoneOf } from '../inventory.js';
import type { Task } from '../propose/task.js';

/** From this many nodes on, a wave that is refuted takes seconds to check. */
const WIDE = 10;

/** `left` has all nodes that are left to do, and `wave` those that go now. */
export function isWorthSteering(left: Task, wave: Task): boolean {
  const { nodes, resources } = left.snapshot;
  const undone = new Set(left.sites.map(({ index }) => index));
  const places = [...nodes.keys()].filter((index) => {
    const { ready, tainted, unschedulable } = at(nodes, index);
    return ready && !tainted && !unschedulable && !undone.has(index);
  });
  const cordons = left.sites.length - wave.sites.length;
  // Replicas that were apart would gather on too few nodes.
  if (places.length < wave.sites.length) return false;
  // A cordon that saves no move is churn too.
  if (cordons === 0 || cordons > sum(wave.sites, ({ residents }) => residents.size)) return false;
  if (wave.sites.length < WIDE) return true;

  // The scheduler may put all that moves in any one zone.
  const { contents } = inventoryOf(left.snapshot).index;
  const zones = new Set(places.map((index) => zoneOf(at(nodes, index)))).size;
  return resources.every((_, resource) => {
    const free = (index: number): number => at(at(contents, index).free, resource);
    const moving = sum(wave.sites, ({ node, index }) => at(node.allocatable, resource) - free(index));
    return sum(places, free) >= zones * moving;
  });
}
