// Whether to ask the kernel about a wave whose pods may go only to nodes that are done.
import { at, sum } from '@planproof/kernel';
import type { Task } from '../propose/task.js';
import { Room } from './room.js';

/** From this many nodes on, a wave that is refuted takes seconds to check. */
const WIDE = 10;

/** `left` has all nodes that are left to do, and `wave` those that go now. */
export function isWorthSteering(left: Task, wave: Task): boolean {
  const { nodes } = left.snapshot;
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

  const room = new Room(left, left.sites);
  return wave.sites.every((site) => room.take(site));
}
