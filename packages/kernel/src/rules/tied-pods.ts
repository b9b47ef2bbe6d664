// A pod that is tied to its node finds its room and quota at the uncordon. Its operator makes it before the next step,
// so only pods that wait for a node by then, or that ignore the cordon, can be there first.
import { at, sum } from '../collections.js';
import { poolAt } from '../state/lookup.js';
import { isMoving } from '../state/motion.js';
import type { Node, State } from '../state/state.js';
import { checkLimit } from './quota.js';
import { fail, type Rule } from './rule.js';

export const tiedPods: Rule = {
  *begins({ step, nodes }, state) {
    if (step.op !== 'uncordon') return;
    for (const { node, group, variant } of nodes.flatMap(({ awayPods }) => awayPods)) {
      const { object } = group.workload.facts;
      if (mayFillUp(state, node)) yield fail('no-room', object, { refusals: [{ cause: 'resource', nodes: 1 }] });
      // The quotas were charged for it all along.
      for (const { quota } of variant.shape.charges) yield* checkLimit(state, object, quota, 0);
    }
  },
};

/** `node.free` is the room beside the tied pods. */
function mayFillUp(state: State, node: Node): boolean {
  const early = [...state.loose.followed].filter(
    ({ shape, until }) => (until === Infinity || shape.toleratesCordon) && poolAt(state, shape.pool).members.has(node),
  );
  const isOver = (free: number, resource: number): boolean =>
    sum(early, ({ shape, count }) => count * at(shape.requests, resource)) > Math.max(0, free);
  return node.free.some(isOver) || [...state.classes.values()].some(isMoving);
}
