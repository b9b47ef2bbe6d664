import { cordon, deployment, pending, uncordon } from '@planproof/testkit';
import { isAtRest } from '../oracle/explore.js';
import { initialState } from '../oracle/state.js';
import { worldAtRest } from '../oracle/world.js';
import type { Case } from './cases.js';
import type { Dice } from './dice.js';

/** Now and then the plan first opens an empty spare node, and a Pending pod waits for whatever room comes free. */
export function withContestedRoom(dice: Dice, original: Case): Case {
  const hasSpare = dice.chance(10);
  const result = hasSpare ? withSpare(dice, original) : original;
  return dice.chance(hasSpare ? 40 : 5) ? withPendingPod(result) : result;
}

function withSpare(dice: Dice, { parts, steps, rollback, ...rest }: Case): Case {
  const { dead: _, ...twin } = dice.pick(parts.filter((part) => part.kind === 'Node'));
  return {
    ...rest,
    parts: [...parts, { ...twin, name: 'spare', cordoned: true }],
    steps: [uncordon('spare'), ...steps],
    ...(rollback && { rollback: [...rollback, cordon('spare')] }),
  };
}

function withPendingPod(original: Case): Case {
  const world = worldAtRest(original.parts);
  const { pods } = initialState(world);
  const free = world.nodes
    .filter(({ part }) => !part.cordoned)
    .map((node) => pods.reduce((left, pod) => (pod.node === node ? left - pod.template.cpu : left), node.cpu));
  const parts = [...original.parts, deployment('batch', { on: [pending()], cpu: Math.max(0, ...free) + 50 })];
  return world.workloads.length < 8 && isAtRest(parts) ? { ...original, parts } : original;
}
