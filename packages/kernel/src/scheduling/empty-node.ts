// A proof by an empty node. While all that moves comes from one node, an empty node that is as large takes all of it,
// in any order. The node that an upgrade has just put back is one, so this holds at loads where counting fails.
import { at } from '../collections.js';
import { type Conflict, PER_NODE, type Shape, type Spread } from '../formats/snapshot.js';
import { poolAt } from '../state/lookup.js';
import type { State } from '../state/state.js';
import { ceilingOf, pendingCohorts, shareDomain } from '../state/whereabouts.js';
import type { Moment } from './attempt.js';

export function fitsEmptyNode(state: State, shape: Shape, moment: Moment): boolean {
  const { vacated, emptyNodes } = state.motion;
  if (!vacated || shape.affinity) return false;

  return [...emptyNodes].some((node) => {
    const sharesOldDomain = (topology: number): boolean => shareDomain(state, topology, node, vacated.node);
    // No pod conflicted with it in its old domain. Once its own old self is gone, only a Pending one can have come.
    const staysClear = (topology: number): boolean =>
      moment === 'in the end' &&
      sharesOldDomain(topology) &&
      pendingCohorts(state).every((pending) => pending.shape.conflicts.length === 0);
    const isFreeOf = ({ obeyed, topology }: Conflict): boolean =>
      obeyed && (topology === PER_NODE || staysClear(topology));
    // Where the spread is even, a pod can always go back to its domain.
    const isWithin = (spread: Spread): boolean =>
      spread.topology === PER_NODE
        ? ceilingOf(state, spread) <= spread.maxSkew
        : ceilingOf(state, spread) < Infinity && sharesOldDomain(spread.topology);
    const hasRoom = (amount: number, resource: number): boolean =>
      amount === 0 || at(vacated.load, resource) <= at(node.free, resource);

    const isAccepted = poolAt(state, shape.pool).members.has(node);
    return (
      isAccepted && shape.requests.every(hasRoom) && shape.conflicts.every(isFreeOf) && shape.spreads.every(isWithin)
    );
  });
}
