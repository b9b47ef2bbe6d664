import { verdictOf } from '../comparison/compare.js';
import type { LabCase } from './generated.js';
import type { Trial } from './trial.js';

/** How a real run did worse than the oracle promised, or than the kernel did for what the API server held. */
export function brokenPromises({ built, promised }: LabCase, { dump, observed, harms }: Trial): string[] {
  const { result, workloads } = verdictOf({ ...built, objects: dump });
  const lows = promised.flatMap(({ object, readyBefore, lowestReady }) => {
    // A workload that the verdict leaves out is promised to stay as it is.
    const byKernel = workloads.find((listed) => listed.object === object)?.lowestReady ?? readyBefore;
    const floor = Math.max(lowestReady, result === 'Proved' ? byKernel : 0);
    return (observed.lowestReady[object] ?? 0) < floor ? `${object} went below ${floor}` : [];
  });
  return [...harms, ...lows];
}
