/** The scheduler's filters, from pkg/scheduler/framework/plugins. Scores only rank nodes, so any node that passes may win. */
import type { PodTerm, SpreadTerm, Topology } from '@planproof/testkit';
import { controllerOf, has, isTerminating, type Pod, type State, templateAt } from './state.js';
import { hasLabels, type Template } from './template.js';
import type { Node, Workload, World } from './world.js';

type Filter = (node: Node) => boolean;

export const feasibleNodes = (world: World, state: State, pod: Pod): Node[] =>
  world.nodes.filter(filterFor(world, state, state.pods, pod));

/** As in the scheduler, each filter reads the other pods once, and is then asked about each node. */
function filterFor(world: World, state: State, pods: Pod[], pod: Pod): Filter {
  const filters: Filter[] = [
    (node) => isMeantFor(pod, node) && toleratesState(state, pod, node),
    hasRoom(world, pods, pod.template),
    reachesVolumes(world, state, pod),
    keepsApart(pods, pod),
    staysNear(pods, pod),
    ...(pod.template.spec.spread ?? []).map((term) => spreads(world, state, pods, pod, term)),
  ];
  return (node) => filters.every((passes) => passes(node));
}

/** Whether the pod's replacement could ever be on another node. */
export function canLeaveItsNode(world: World, state: State, pod: Pod): boolean {
  const reaches = reachesVolumes(world, state, pod);
  const { near = [], spread = [] } = pod.template.spec;
  const hasKeys: Filter = ({ domain }) => [...near, ...spread].every(({ by }) => domain[by] !== undefined);
  return world.nodes.some((node) => node !== pod.node && isMeantFor(pod, node) && reaches(node) && hasKeys(node));
}

export function nodesOfDaemonSet(world: World, state: State, workload: Workload): Node[] {
  const template = templateAt(workload, controllerOf(state, workload).revision);
  // No pod is made for a dead node, but one that is there holds a rollout up.
  const counts = (node: Node): boolean => !has(state.dead, node) || workload.part.on.includes(node.part.name);
  return world.nodes.filter((node) => accepts(template, node) && counts(node));
}

/** defaultpreemption: take all lower pods off a node, then give back each that leaves room. Those not given back die. */
export function preemptionsFor(world: World, state: State, pod: Pod): { node: Node; victims: Pod[] }[] {
  const isLower = (other: Pod): boolean => other.template.priority < pod.template.priority;
  const lowerPods = state.pods.filter(isLower);
  return world.nodes.flatMap((node) => {
    const lower = lowerPods.filter((other) => other.node === node);
    if (lower.length === 0) return [];
    const fitsBeside = (pods: Pod[]): boolean => filterFor(world, state, pods, pod)(node);
    const kept = state.pods.filter((other) => other.node !== node || !isLower(other));
    if (!fitsBeside(kept)) return [];
    // Pods of one priority are given back in any order. The worst one keeps those whose loss does no harm.
    const harmless = (other: Pod): number => (isTerminating(other) ? 2 : Number(other.workload.isPlaceholder));
    lower.sort((a, b) => b.template.priority - a.template.priority || harmless(b) - harmless(a));
    const victims: Pod[] = [];
    for (const other of lower) (fitsBeside([...kept, other]) ? kept : victims).push(other);
    return victims.every(isTerminating) ? [] : [{ node, victims }];
  });
}

const toleratesTaints = ({ spec: { tolerates } }: Template, { part: { taints = [] } }: Node): boolean =>
  !!tolerates?.includes('*') || taints.every((key) => tolerates?.includes(key));

const accepts = (template: Template, node: Node): boolean =>
  toleratesTaints(template, node) && hasLabels(node.labels, template.spec.nodeSelector);

function isMeantFor({ workload, template, ordinal }: Pod, node: Node): boolean {
  const ownNode = workload.part.kind === 'DaemonSet' ? ordinal : workload.tiedTo?.index;
  return (ownNode === undefined || ownNode === node.index) && accepts(template, node);
}

/** A cordon and a dead kubelet are taints too. A DaemonSet's pod tolerates the first. */
function toleratesState(state: State, { workload, template }: Pod, node: Node): boolean {
  if (template.spec.tolerates?.includes('*')) return true;
  return !has(state.dead, node) && (!has(state.cordoned, node) || workload.part.kind === 'DaemonSet');
}

/** noderesources and nodeports. A terminating pod still holds its share. */
function hasRoom(world: World, pods: Pod[], template: Template): Filter {
  const free = world.nodes.map(({ cpu, memory, slots }) => ({ cpu, memory, slots, hasPort: true }));
  const { hostPort } = template.spec;
  for (const other of pods) {
    const left = other.node && free[other.node.index];
    if (!left) continue;
    left.cpu -= other.template.cpu;
    left.memory -= other.template.memory;
    left.slots -= 1;
    if (hostPort && hostPort === other.template.spec.hostPort) left.hasPort = false;
  }
  const fitsIn = (wanted: number, left: number): boolean => wanted === 0 || wanted <= left;
  return ({ index }) => {
    const left = free[index];
    return !!left?.hasPort && left.slots >= 1 && fitsIn(template.cpu, left.cpu) && fitsIn(template.memory, left.memory);
  };
}

function reachesVolumes(world: World, state: State, { workload, template: { volume }, ordinal }: Pod): Filter {
  const { part } = workload;
  const reachesShared: Filter = ({ part: { name, zone } }) =>
    (!volume?.node || volume.node === name) && (!volume?.zone || volume.zone === zone);
  if (part.kind !== 'StatefulSet' || !part.volumes || part.volumes === 'anywhere') return reachesShared;
  const by = part.volumes;
  const home = world.nodes[controllerOf(state, workload).boundAt[ordinal] ?? -1]?.domain[by];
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
    for (const term of pod.template.spec.apart ?? NO_TERMS)
      if (selects(pod, term, other)) rivals.push({ at: other.node, by: term.by });
    for (const term of other.template.spec.apart ?? NO_TERMS)
      if (selects(other, term, pod)) rivals.push({ at: other.node, by: term.by });
  }
  return (node) => !rivals.some(({ at, by }) => together(at, node, by));
}
const NO_TERMS: PodTerm[] = [];

/** interpodaffinity: only a pod that matches all terms counts, and the first of a self-selecting group may go anywhere. */
function staysNear(pods: Pod[], pod: Pod): Filter {
  const terms = pod.template.spec.near;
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
  const { template } = pod;
  const isCounted: Filter = (node) =>
    !template.spec.spread?.some(({ by }) => node.domain[by] === undefined) &&
    hasLabels(node.labels, template.spec.nodeSelector) &&
    (!term.honorTaints || (toleratesTaints(template, node) && toleratesState(state, pod, node)));
  const counts = new Map(world.nodes.filter(isCounted).map(({ domain }) => [domain[term.by], 0]));
  const countAt = ({ domain }: Node): number => counts.get(domain[term.by]) ?? 0;
  for (const other of pods)
    if (other.node && selects(pod, term, other) && !isTerminating(other) && isCounted(other.node))
      counts.set(other.node.domain[term.by], countAt(other.node) + 1);
  const least = counts.size < (term.minDomains ?? 1) ? 0 : Math.min(...counts.values());
  const room = (term.maxSkew ?? 1) + least - Number(selects(pod, term, pod));
  return (node) => node.domain[term.by] !== undefined && countAt(node) <= room;
}
