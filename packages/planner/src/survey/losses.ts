// What the loss of a node or a zone takes with it.
import {
  checkLoss,
  compareText,
  groupBy,
  matchesAny,
  mayHaveDowntime,
  type NodeFacts,
  nameOf,
  type WorkloadFacts,
} from '@planproof/kernel';
import { inventoryOf, zoneOf } from '../inventory.js';
import type { Obstacle } from '../proposal.js';
import { optionsOf } from '../propose/moves.js';
import { taskOf } from '../propose/task.js';
import { withLifts } from '../whatif/lifts.js';
import type { Setting } from './drains.js';
import type { Loss } from './format.js';

const MOST_SECOND_REPLICAS = 30;

export function lossOf({ snapshot, policy }: Setting, domain: string, nodes: string[]): Loss {
  const { down, stranded } = checkLoss({ snapshot, policy, nodes }, { index: inventoryOf(snapshot).index });
  return { domain, down, stranded };
}

/** Each zone that holds one of these nodes fails as a whole. */
export function zoneLosses(setting: Setting, nodes: readonly NodeFacts[], onProgress: (share: number) => void): Loss[] {
  const wanted = new Set(nodes.map(zoneOf));
  const zones = [...groupBy(setting.snapshot.nodes, zoneOf)].filter(([zone]) => zone !== undefined && wanted.has(zone));
  return zones
    .map(([zone, members], index) => {
      // One zone of a large cluster takes seconds, so it is announced.
      onProgress(index / zones.length);
      const names = members.map(({ name }) => name);
      return lossOf(setting, `zone/${zone}`, names);
    })
    .sort((a, b) => compareText(a.domain, b.domain));
}

/** Those of one replica that a second one would keep up through the loss of their node. Critical ones are first. */
export function secondReplicas(setting: Setting, nodeLosses: Loss[]): string[] {
  const task = taskOf({ ...setting, goal: [] });
  const isCritical = (object: string): number => Number(matchesAny(task.policy.criticalWorkloads, nameOf(object)));
  const canRunTwo = (workload: WorkloadFacts | undefined): boolean =>
    workload?.replicas === 1 &&
    !mayHaveDowntime(task.policy, [], workload.object) &&
    !optionsOf(task, workload).obstacles.some((one) => ASKS_FOR_ONE_POD.includes(one));
  const candidates = nodeLosses
    .flatMap(({ domain, down }) => down.map((object) => ({ domain, object })))
    .filter(({ object }) => canRunTwo(task.workloads.get(object)))
    .sort((a, b) => isCritical(b.object) - isCritical(a.object))
    .slice(0, MOST_SECOND_REPLICAS);
  if (candidates.length === 0) return [];
  const { snapshot } = withLifts(
    task,
    candidates.map(({ object }) => ({ change: 'replicas', object, to: 2 })),
  );
  return [...groupBy(candidates, ({ domain }) => domain)].flatMap(([domain, own]) => {
    const { down } = lossOf({ ...setting, snapshot }, domain, [nameOf(domain)]);
    return own.map(({ object }) => object).filter((object) => !down.includes(object));
  });
}

/** A second pod of these is a second writer, or holds other data. */
const ASKS_FOR_ONE_POD: Obstacle[] = ['recreate', 'one-pod-statefulset', 'single-writer', 'loses-data'];
