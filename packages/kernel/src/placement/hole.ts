// A proof by a hole. While all that moves comes from one node, an empty node that is as large takes all of it, in
// any order. The node that an upgrade has just put back is such a hole, so this holds at loads where counting fails.
import { at } from '../collections.js';
import { type Conflict, PER_NODE, type Shape, type Spread } from '../formats/snapshot.js';
import type { World } from '../model/state.js';
import { ceilingOf, pendingCohorts, shareDomain } from '../model/whereabouts.js';
import type { Moment } from './scene.js';

export function fitsHole(world: World, shape: Shape, moment: Moment): boolean {
  const { vacated } = world;
  if (!vacated || shape.affinity) return false;
  const mayBeRaced = (): boolean => pendingCohorts(world).some((one) => one.shape.conflicts.length > 0);
  return [...world.holes].some((hole) => {
    const isBeside = (topology: number): boolean => shareDomain(world, topology, hole, vacated.node);
    // The pod had no rival in its old domain, and once its own old self is gone, only a Pending one can have come.
    const isFreeOf = ({ obeyed, topology }: Conflict): boolean =>
      obeyed && (topology === PER_NODE || (moment === 'in the end' && isBeside(topology) && !mayBeRaced()));
    // Where the spread is even, a pod can always go back to its domain.
    const isWithin = (spread: Spread): boolean =>
      spread.topology === PER_NODE
        ? ceilingOf(world, spread) <= spread.maxSkew
        : ceilingOf(world, spread) < Infinity && isBeside(spread.topology);
    const fits = shape.requests.every((amount, r) => amount === 0 || at(vacated.load, r) <= at(hole.free, r));
    const isAccepted = world.poolAt(shape.pool).members.has(hole);
    return fits && isAccepted && shape.conflicts.every(isFreeOf) && shape.spreads.every(isWithin);
  });
}
