import { type Breach, controllerOf, type State } from './state.js';
import type { Workload } from './world.js';

/** What a new count breaks before any pod has gone. */
export function breachOfScale(state: State, workload: Workload, replicas: number): Breach | undefined {
  const { part, object } = workload;
  const before = controllerOf(state, workload).replicas;
  if (replicas === 0 && before > 0 && !workload.mayScaleToZero) return { rule: 'never-zero', object };
  // The claims that the change itself made hold nothing yet.
  const deletesClaims = part.kind === 'StatefulSet' && part.deletesClaims && part.volumes;
  const isLost = deletesClaims && replicas < Math.min(before, part.on.length);
  return isLost && !workload.mayLoseData ? { rule: 'local-data', object } : undefined;
}
