// Advice is tried before it is given: the change is made to a copy, and the planner and the kernel run again.
import { groupBy } from '@planproof/kernel';
import type { Blocker, Lift } from '../proposal.js';
import { solve } from '../propose/solve.js';
import { causeOf, isNoPlace, subjectsOf } from '../propose/symptoms.js';
import { forNodes, type ProposeInput, type Task, taskOf } from '../propose/task.js';
import { withLifts } from '../whatif/lifts.js';
import { hostsOf } from './hosts.js';
import { isMendedByNodes, nodesToAdd } from './nodes-to-add.js';

/** Beyond this many nodes, only the first few blockers of each kind get advice, which is tried on their own nodes. */
const MOST_NODES_AS_A_WHOLE = 10;
const ADVISED_OF_A_KIND = 5;

export const blockerKey = (blocker: Blocker): string => `${causeOf(blocker)} ${blocker.object}`;

const kindOf = (lift: Lift): string => (lift.change === 'policy' ? lift.line.replace(/: [^{].*/, '') : lift.change);

const blockersOf = (input: ProposeInput): Blocker[] => solve(taskOf(input)).blockers;

/** It is gone, and nothing new stops the same workloads in its place. */
export function isLifted(blocker: Blocker, before: Blocker[], after: Blocker[]): boolean {
  const [known, subjects] = [new Set(before.map(blockerKey)), subjectsOf(blocker)];
  const takesItsPlace = (other: Blocker): boolean =>
    !known.has(blockerKey(other)) && subjectsOf(other).some((subject) => subjects.includes(subject));
  return !after.some((other) => blockerKey(other) === blockerKey(blocker) || takesItsPlace(other));
}

/** Keeps the lifts that work. All lifts of one kind are tried together. */
export function withCheckedLifts(task: Task, blockers: Blocker[]): Blocker[] {
  const isLarge = task.sites.length > MOST_NODES_AS_A_WHOLE;
  const kinds = groupBy(blockers, (blocker) => `${causeOf(blocker)} ${blocker.obstacles}`).values();
  const advised = isLarge ? [...kinds].flatMap((alike) => alike.slice(0, ADVISED_OF_A_KIND)) : blockers;
  const offers = advised.flatMap((blocker) => blocker.lifts.map((lift) => ({ blocker, lift })));
  const working = new Set<Lift>();
  for (const [kind, alike] of groupBy(offers, ({ lift }) => kindOf(lift))) {
    if (kind === 'node') continue;
    const hosts = alike.map(({ blocker }) => hostsOf(task, blocker)[0]?.node.name);
    const isLocal = isLarge && !kind.startsWith('limits') && !task.request && hosts.every((host) => host !== undefined);
    const lifts = alike.map(({ lift }) => lift);
    const after = blockersOf(withLifts(isLocal ? forNodes(task, hosts) : task, lifts));
    for (const { blocker, lift } of alike) if (isLifted(blocker, blockers, after)) working.add(lift);
  }

  const crowded = blockers.filter((blocker) => isMendedByNodes(task.snapshot, blocker));
  const staysShort = (blocker: Blocker): boolean => isNoPlace(blocker) && isMendedByNodes(task.snapshot, blocker);
  const add = nodesToAdd(task, crowded, (snapshot) => {
    const after = blockersOf({ ...task, snapshot });
    return !after.some(staysShort) && crowded.every((blocker) => isLifted(blocker, blockers, after));
  });
  return blockers.map((blocker) => ({
    ...blocker,
    lifts: blocker.lifts.flatMap((lift): Lift[] => {
      if (lift.change !== 'node') return working.has(lift) ? [lift] : [];
      return add && crowded.includes(blocker) ? [{ ...lift, add }] : [];
    }),
  }));
}
