/** The scheduler's filters, from pkg/scheduler/framework/plugins. Scores only rank nodes, so any node that passes may win. */
import { type PodTerm, placesOf, type SpreadTerm, type Topology } from '@planproof/testkit';
import { controllerOf, has, isTerminating, type Pod, type State } from './state.js';
import type { Node, Workload, World } from './world.js';

type Filter = (node: Node) => boolean;

export const feasibleNodes = (world: World, state: State, pod: Pod): Node[] =>
  world.nodes.filter(filterFor(world, state, state.pods, pod));

/** As in the scheduler, each filter reads the other pods once, and is then asked about each node. */
function filterFor(world: World, state: State, pods: Pod[], pod: Pod): Filter {
  const { workload } = pod;
  const filters: Filter[] = [
    (node) => toleratesNode(state, workload, node) && matchesSelector(workload, node),
    hasRoom(world, pods, workload),
    reachesVolumes(world, state, pod),
    keepsApart(pods, pod),
    staysNear(pods, pod),
    ...(workload.part.spread ?? []).map((term) => spreads(world, state, pods, pod, term)),
  ];
  return (node) => filters.every((passes) => passes(node));
}

/** defaultpreemption: take all lower pods off a node, then give back each that leaves room. Those not given back die. */
export function canPreempt(world: World, state: State, pod: Pod): boolean {
  const isLower = (other: Pod): boolean => other.workload.priority < pod.workload.priority;
  const lowerPods = state.pods.filter(isLower);
  return world.nodes.some((node) => {
    const lower = lowerPods.filter((other) => other.node === node);
    if (lower.length === 0) return false;
    const fitsBeside = (pods: Pod[]): boolean => filterFor(world, state, pods, pod)(node);
    const kept = state.pods.filter((other) => other.node !== node || !isLower(other));
    if (!fitsBeside(kept)) return false;
    // Pods of one priority are given back in any order. The worst one keeps those that are leaving anyway.
    lower.sort((a, b) => b.workload.priority - a.workload.priority || +isTerminating(b) - +isTerminating(a));
    for (const other of lower) {
      if (fitsBeside([...kept, other])) kept.push(other);
      else if (!isTerminating(other)) return true;
    }
    return false;
  });
}

function toleratesNode(state: State, { part: { tolerates } }: Workload, node: Node): boolean {
  if (tolerates?.includes('*')) return true;
  if (has(state.cordoned, node) || has(state.dead, node)) return false;
  return node.part.taints?.every((key) => tolerates?.includes(key)) ?? true;
}

function matchesSelector({ part: { nodeSelector } }: Workload, node: Node): boolean {
  for (const key in nodeSelector) if (node.part.labels?.[key] !== nodeSelector[key]) return false;
  return true;
}

/** noderesources and nodeports. A terminating pod still holds its share. */
function hasRoom(world: World, pods: Pod[], workload: Workload): Filter {
  const free = world.nodes.map(({ cpu, memory, slots }) => ({ cpu, memory, slots, hasPort: true }));
  const { hostPort } = workload.part;
  for (const other of pods) {
    const left = other.node && free[other.node.index];
    if (!left) continue;
    left.cpu -= other.workload.cpu;
    left.memory -= other.workload.memory;
    left.slots -= 1;
    if (hostPort && hostPort === other.workload.part.hostPort) left.hasPort = false;
  }
  const fitsIn = (wanted: number, left: number): boolean => wanted === 0 || wanted <= left;
  return ({ index }) => {
    const left = free[index];
    return !!left?.hasPort && left.slots >= 1 && fitsIn(workload.cpu, left.cpu) && fitsIn(workload.memory, left.memory);
  };
}

function reachesVolumes(world: World, state: State, { workload, ordinal }: Pod): Filter {
  const { part, volume } = workload;
  const reachesShared: Filter = ({ part: { name, zone } }) =>
    (!volume?.node || volume.node === name) && (!volume?.zone || volume.zone === zone);
  if (part.kind !== 'StatefulSet' || !part.volumes || part.volumes === 'anywhere') return reachesShared;
  const by = part.volumes;
  const boundAt = controllerOf(state, workload).boundAt[ordinal];
  const firstNode = placesOf(part)[ordinal]?.node;
  const home = world.nodes.find(({ index, part }) => index === boundAt || part.name === firstNode)?.domain[by];
  return (node) => reachesShared(node) && (home === undefined || home === node.domain[by]);
}

/** Whether a term of `owner` selects `other`. */
function selects(owner: Pod, term: PodTerm, other: Pod): boolean {
  if (other.workload.app !== (term.app ?? owner.workload.app)) return false;
  if (other.workload.namespace !== owner.workload.namespace) return false;
  return !term.perRevision || (other.workload === owner.workload && other.revision === owner.revision);
}

const together = (a: Node | undefined, b: Node, by: Topology): boolean =>
  a?.domain[by] !== undefined && a.domain[by] === b.domain[by];

/** interpodaffinity: the terms of the pods that are already there count too. */
function keepsApart(pods: Pod[], pod: Pod): Filter {
  const rivals: { at: Node | undefined; by: Topology }[] = [];
  for (const other of pods) {
    for (const term of pod.workload.part.apart ?? NO_TERMS)
      if (selects(pod, term, other)) rivals.push({ at: other.node, by: term.by });
    for (const term of other.workload.part.apart ?? NO_TERMS)
      if (selects(other, term, pod)) rivals.push({ at: other.node, by: term.by });
  }
  return (node) => !rivals.some(({ at, by }) => together(at, node, by));
}
const NO_TERMS: PodTerm[] = [];

/** interpodaffinity: only a pod that matches all terms counts, and the first of a self-selecting group may go anywhere. */
function staysNear(pods: Pod[], pod: Pod): Filter {
  const terms = pod.workload.part.near;
  if (!terms) return () => true;
  const partners = pods.filter(
    (other) => terms.some(({ by }) => other.node?.domain[by]) && terms.every((term) => selects(pod, term, other)),
  );
  const isFirst = partners.length === 0 && terms.every((term) => selects(pod, term, pod));
  return (node) =>
    terms.every(
      ({ by }) => node.domain[by] !== undefined && (isFirst || partners.some((one) => together(one.node, node, by))),
    );
}

/** podtopologyspread: full and cordoned nodes count as domains, and terminating pods do not count. */
function spreads(world: World, state: State, pods: Pod[], pod: Pod, term: SpreadTerm): Filter {
  const { workload } = pod;
  const isCounted: Filter = (node) =>
    !workload.part.spread?.some(({ by }) => node.domain[by] === undefined) &&
    matchesSelector(workload, node) &&
    (!term.honorTaints || toleratesNode(state, workload, node));
  const counts = new Map(world.nodes.filter(isCounted).map(({ domain }) => [domain[term.by], 0]));
  const countAt = ({ domain }: Node): number => counts.get(domain[term.by]) ?? 0;
  for (const other of pods)
    if (other.node && selects(pod, term, other) && !isTerminating(other) && isCounted(other.node))
      counts.set(other.node.domain[term.by], countAt(other.node) + 1);
  const least = counts.size < (term.minDomains ?? 1) ? 0 : Math.min(...counts.values());
  const room = (term.maxSkew ?? 1) + least - Number(selects(pod, term, pod));
  return (node) => node.domain[term.by] !== undefined && countAt(node) <= room;
}
