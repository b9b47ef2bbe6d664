// Plans as an operator writes them, with no help from the planner.
import { groupBy, type Plan, type Step } from '@planproof/kernel';
import { cordon, drain, maintain, plan, uncordon, wait } from '@planproof/testkit';

export interface UpgradeStyle {
  /** Only the first so many nodes. */
  nodes?: number;
  /** Go round the zones, where the order of the names finishes one zone before the next. */
  interleaved?: boolean;
  atOnce?: number;
  /** Maintain each node as soon as it is empty, and wait for the pods only at the end. */
  noWaits?: boolean;
}

function roundTheZones(names: string[]): string[] {
  const zones = [...groupBy(names, (name) => name.split('-')[1]).values()];
  return (zones[0] ?? []).flatMap((_, index) => zones.flatMap((zone) => zone[index] ?? []));
}

/** Four steps for each node: cordon, drain as kubectl does, wait or maintain, uncordon. */
export function upgrade(allNames: string[], { nodes, interleaved, atOnce = 1, noWaits }: UpgradeStyle = {}): Plan {
  const names = (interleaved ? roundTheZones(allNames) : allNames).slice(0, nodes);
  const steps: Step[] = [];
  for (let first = 0; first < names.length; first += atOnce) {
    const batch = names.slice(first, first + atOnce);
    steps.push(
      ...batch.map(cordon),
      ...batch.map((name) => drain(name, 'budgets')),
      ...(noWaits ? batch.map(maintain) : [wait()]),
      ...batch.map(uncordon),
    );
  }
  return plan([], noWaits ? [...steps, wait()] : steps);
}

export const drainOne = (name: string): Plan => plan([], [cordon(name), drain(name, 'budgets'), wait()]);
