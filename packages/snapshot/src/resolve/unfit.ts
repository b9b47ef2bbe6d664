// Nodes that pass the scheduler's filters for a pod, and on which it never runs.
import type { Shape } from '@planproof/kernel';
import type { Blueprint } from './drafts.js';
import type { Node, Nodes } from './nodes.js';
import type { Pools } from './pools.js';

type Unfit = NonNullable<Shape['unfit']>[number];

/**
 * The systems on which the pod's images run. The scheduler reads neither them nor `spec.os`: the kubelet refuses the
 * pod, or fails to pull. With nothing to go by, a system that the pod picks is taken to suit it, and else Linux.
 */
function systemsFor({ specs, group }: Blueprint, nodes: Nodes, offered: string[]): string[] {
  if (specs[0]?.os) return [specs[0].os];
  const siblings = group.workload.groups.flatMap(({ live }) => live.flatMap(({ pods = [] }) => pods));
  const shown = siblings.filter(({ state }) => state === 'ready').map(({ node }) => nodes.all[node]?.os ?? '');
  if (shown.length > 0) return shown;
  const { nodeSelector = {}, nodeAffinity } = specs[0] ?? {};
  const picksNodes = Object.keys(nodeSelector).length > 0 || nodeAffinity !== undefined;
  return offered.length === 1 && picksNodes ? offered : ['linux'];
}

export function unfitNodes(blueprint: Blueprint, pool: number, drivers: string[], nodes: Nodes, pools: Pools): Unfit[] {
  const unfit: Unfit[] = [];
  const among = (key: string, test: (node: Node) => boolean): number =>
    pools.narrow(pool, [{ key, cause: 'selector', accepts: { test } }]);
  const isAny = (part: number): boolean => pools.nodesOf(part).length > 0;
  const add = (cause: Unfit['cause'], name: string | undefined, test: (node: Node) => boolean): void => {
    const part = among(`${cause} ${name}`, test);
    if (isAny(part)) unfit.push(name === undefined ? { cause, pool: part } : { cause, name, pool: part });
  };

  if (nodes.systems.length > 1 || blueprint.specs[0]?.os) {
    const offered = nodes.systems.filter((system) => isAny(among(`other-os ${system}`, ({ os }) => os === system)));
    const suitable = systemsFor(blueprint, nodes, offered);
    for (const system of offered) if (!suitable.includes(system)) add('other-os', system, ({ os }) => os === system);
  }
  // The scheduler lets a node with no such driver pass, and the attach or the mount then fails: nodevolumelimits/csi.go.
  for (const driver of new Set(drivers)) add('no-driver', driver, (node) => nodes.lacksDriver(node, driver));
  if (nodes.anyIsLeaving) add('node-leaving', undefined, ({ leaving }) => leaving);
  return unfit;
}
