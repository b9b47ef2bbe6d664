import type { Case } from './cases.js';
import { randomCluster } from './clusters.js';
import type { Dice } from './dice.js';

/** A small cluster in which one node fails, or all those of its zone. */
export function lossCase(dice: Dice): Case {
  const parts = randomCluster(dice);
  const nodes = parts.filter((part) => part.kind === 'Node');
  const first = dice.pick(nodes);
  const isZone = dice.chance(35);
  const failed = nodes.filter((part) => part === first || (isZone && part.zone === first.zone)).map(({ name }) => name);
  return { shape: isZone ? 'a zone fails' : 'a node fails', parts, steps: [], failed };
}
