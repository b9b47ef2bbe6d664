/** The scheduler's filters, from pkg/scheduler/framework/plugins. Scores only rank nodes, so any node that passes may win. */
import { type PodTerm, placesOf, type SpreadTerm, type Topology } from '@planproof/testkit';
import { controllerOf, isTerminating, type Pod, type State } from './state.js';
import type { Node, Workload, World } from './world.js';

export function feasibleNodes(world: World, state: State, pod: Pod): Node[] {
  return world.nodes.filter((node) => fits(world, state, state.pods, pod, node));
}

function fits(world: World, state: State, pods: Pod[], pod: Pod, node: Node): boolean {
  const { workload } = pod;
  return (
    toleratesNode(state, workload, node) &&
    matchesSelector(workload, node) &&
    hasRoom(pods, workload, node) &&
    reachesVolumes(world, state, pod, node) &&
    keepsApart(pods, pod, node) &&
    staysNear(pods, pod, node) &&
    (workload.part.spread?.every((term) => spreads(world, state, pods, pod, node, term)) ?? true)
  );
}

/** defaultpreemption: take all lower pods off a node, then give back each that leaves room. Those not given back die. */
export function canPreempt(world: World, state: State, pod: Pod): boolean {
  return world.nodes.some((node) => {
    const lower = state.pods.filter((other) => other.node === node && other.workload.priority < pod.workload.priority);
    if (lower.length === 0) return false;
    const kept = state.pods.filter((other) => !lower.includes(other));
    if (!fits(world, state, kept, pod, node)) return false;
    // Pods of one priority are given back in any order. The worst one keeps those that are leaving anyway.
    lower.sort((a, b) => b.workload.priority - a.workload.priority || +isTerminating(b) - +isTerminating(a));
    for (const other of lower) {
      if (fits(world, state, [...kept, other], pod, node)) kept.push(other);
      else if (!isTerminating(other)) return true;
    }
    return false;
  });
}

function toleratesNode(state: State, { part: { tolerates } }: Workload, node: Node): boolean {
  if (tolerates?.includes('*')) return true;
  if ((state.cordoned | state.dead) & node.bit) return false;
  return node.part.taints?.every((key) => tolerates?.includes(key)) ?? true;
}

function matchesSelector({ part: { nodeSelector } }: Workload, node: Node): boolean {
  for (const key in nodeSelector) if (node.part.labels?.[key] !== nodeSelector[key]) return false;
  return true;
}

/** noderesources and nodeports. A terminating pod still holds its share. */
function hasRoom(pods: Pod[], workload: Workload, node: Node): boolean {
  let { cpu, memory, slots } = node;
  for (const other of pods) {
    if (other.node !== node) continue;
    if (workload.part.hostPort && workload.part.hostPort === other.workload.part.hostPort) return false;
    cpu -= other.workload.cpu;
    memory -= other.workload.memory;
    slots -= 1;
  }
  return (
    slots >= 1 && (workload.cpu === 0 || workload.cpu <= cpu) && (workload.memory === 0 || workload.memory <= memory)
  );
}

function reachesVolumes(world: World, state: State, { workload, ordinal }: Pod, node: Node): boolean {
  const { part, volume } = workload;
  if (volume?.node && volume.node !== node.part.name) return false;
  if (volume?.zone && volume.zone !== node.part.zone) return false;
  if (part.kind !== 'StatefulSet' || !part.volumes || part.volumes === 'anywhere') return true;
  const boundAt = controllerOf(state, workload).boundAt[ordinal];
  const firstNode = placesOf(part)[ordinal]?.node;
  const home = world.nodes.find(({ index, part }) => index === boundAt || part.name === firstNode);
  return home?.domain[part.volumes] === undefined || together(home, node, part.volumes);
}

const together = (a: Node | undefined, b: Node, by: Topology): boolean =>
  a?.domain[by] !== undefined && a.domain[by] === b.domain[by];

/** Whether a term of `owner` selects `other`. */
function selects(owner: Pod, term: PodTerm, other: Pod): boolean {
  if (other.workload.app !== (term.app ?? owner.workload.app)) return false;
  if (other.workload.namespace !== owner.workload.namespace) return false;
  return !term.perRevision || (other.workload === owner.workload && other.revision === owner.revision);
}

/** interpodaffinity: the terms of the pods that are already there count too. */
function keepsApart(pods: Pod[], pod: Pod, node: Node): boolean {
  for (const other of pods) {
    for (const term of pod.workload.part.apart ?? NO_TERMS)
      if (selects(pod, term, other) && together(other.node, node, term.by)) return false;
    for (const term of other.workload.part.apart ?? NO_TERMS)
      if (selects(other, term, pod) && together(other.node, node, term.by)) return false;
  }
  return true;
}
const NO_TERMS: PodTerm[] = [];

/** interpodaffinity: only a pod that matches all terms counts, and the first of a self-selecting group may go anywhere. */
function staysNear(pods: Pod[], pod: Pod, node: Node): boolean {
  const terms = pod.workload.part.near;
  if (!terms) return true;
  if (terms.some(({ by }) => node.domain[by] === undefined)) return false;
  const partners = pods.filter(
    (other) => terms.some(({ by }) => other.node?.domain[by]) && terms.every((term) => selects(pod, term, other)),
  );
  if (partners.length === 0) return terms.every((term) => selects(pod, term, pod));
  return terms.every(({ by }) => partners.some((other) => together(other.node, node, by)));
}

/** podtopologyspread: full and cordoned nodes count as domains, and terminating pods do not count. */
function spreads(world: World, state: State, pods: Pod[], pod: Pod, node: Node, term: SpreadTerm): boolean {
  const counts = new Map<string | undefined, number>();
  for (const each of world.nodes) {
    if (pod.workload.part.spread?.some(({ by }) => each.domain[by] === undefined)) continue;
    if (!matchesSelector(pod.workload, each) || (term.honorTaints && !toleratesNode(state, pod.workload, each)))
      continue;
    let count = counts.get(each.domain[term.by]) ?? 0;
    for (const other of pods) if (other.node === each && !isTerminating(other) && selects(pod, term, other)) count++;
    counts.set(each.domain[term.by], count);
  }
  if (node.domain[term.by] === undefined) return false;
  const least = counts.size < (term.minDomains ?? 1) ? 0 : Math.min(...counts.values());
  return (counts.get(node.domain[term.by]) ?? 0) + +selects(pod, term, pod) - least <= (term.maxSkew ?? 1);
}
