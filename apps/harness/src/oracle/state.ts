import type { Rule } from '@planproof/kernel';
import { placesOf, replicasOf, type WorkloadPart } from '@planproof/testkit';
import { hasLanded } from './forms.js';
import type { Template } from './template.js';
import { type Node, nodeNamed, type Workload, type World } from './world.js';

const PHASES = {
  pending: 0,
  starting: 1,
  ready: 2,
  /** Its controller has decided to delete it, and nobody else has seen that yet. */
  doomed: 3,
  terminating: 4,
  // The rest come only from the cluster as it was before the plan, and no wait awaits them.
  sick: 5,
  /** Pending before the plan. It takes room if it finds any, and never becomes ready. */
  stranded: 6,
  /** Terminating before the plan. */
  leaving: 7,
  crashing: 8,
  /** Made like a pod that crashes, and not yet on a node. */
  'will-crash': 9,
};
export type Phase = keyof typeof PHASES;

/** Finished pods hold nothing and are left out. Pods have no names, so equal pods are interchangeable. */
export interface Pod {
  workload: Workload;
  revision: number;
  template: Template;
  /** 0 where pods have no identity. A DaemonSet's pod has the index of its node. */
  ordinal: number;
  node: Node | undefined;
  phase: Phase;
  /** It ignored the cordon of a node that the plan has drained, and the plan allows that. */
  hasReturned: boolean;
  code: number;
}

export interface Controller {
  replicas: number;
  revision: number;
  /** The size of the ReplicaSet of each revision. Jobs count as one ReplicaSet. */
  sizes: number[];
  /** The replica count that a Deployment's ReplicaSets were last sized for. */
  sizedFor: number;
  /** A Job's evicted pods. */
  failures: number;
  /** By ordinal, the node where a StatefulSet's claim was first used, or -1 if that ties it to none. */
  boundAt: (number | undefined)[];
  /** The ordinal of the pod that an operator has made the primary. */
  primary: number | undefined;
  /** The template is no longer the one whose pods crash. */
  isMended: boolean;
  /** How many of its pods crash. */
  crashers: number;
  key: string;
}

/** A character for each node, so that a set is its own key. */
type NodeSet = string;

export const has = (set: NodeSet, node: Node): boolean => set[node.index] === '1';
export const withNode = (set: NodeSet, { index }: Node, isIn: boolean): NodeSet =>
  set.slice(0, index) + Number(isIn) + set.slice(index + 1);

export interface State {
  /** The index of the operator's next action. */
  at: number;
  /** The writes of a sync that have landed, as bits. */
  written: number;
  cordoned: NodeSet;
  dead: NodeSet;
  /** Sorted by code, and so by workload. */
  pods: Pod[];
  controllers: Controller[];
}

export interface Breach {
  rule: Rule | 'accepted' | 'references' | 'endpoints';
  object: string;
}

/** One thing that can happen next. A run ends at the first move that breaks a rule. */
export interface Move {
  event: string;
  pod: Pod | undefined;
  next: State;
  breach: Breach | undefined;
}

export const move = (event: string, pod: Pod | undefined, next: State, breach?: Breach): Move => ({
  event,
  pod,
  next,
  breach,
});

/** The revision of each template before the plan. A pod that is `old` has the one before. */
export const FIRST_REVISION = 1;

export const templateAt = (workload: Workload, revision: number): Template =>
  revision > FIRST_REVISION ? workload.nextTemplate : workload.template;

const firstCodeOf = (workload: Workload): number => workload.index * 2 ** 22;

export function podOf(
  workload: Workload,
  revision: number,
  ordinal: number,
  node: Node | undefined,
  phase: Phase,
  hasReturned = false,
): Pod {
  const place = node ? node.index + 1 : 0;
  // A DaemonSet's ordinal says no more than its node, if it has one.
  const identity = workload.part.kind === 'DaemonSet' && node ? 0 : ordinal;
  if (workload.index >= 1024 || revision >= 8 || identity >= 32 || place >= 512)
    throw new Error('the cluster is too large for the oracle');
  const own = (revision << 19) | (identity << 14) | (place << 5) | (PHASES[phase] << 1) | Number(hasReturned);
  const template = templateAt(workload, revision);
  return { workload, revision, template, ordinal, node, phase, hasReturned, code: firstCodeOf(workload) + own };
}

export const inPhase = (pod: Pod, phase: Phase, node = pod.node, hasReturned = pod.hasReturned): Pod =>
  podOf(pod.workload, pod.revision, pod.ordinal, node, phase, hasReturned);

export const isHealthy = ({ phase }: Pod): boolean => phase === 'ready' || phase === 'doomed';
export const staysHealthy = (pod: Pod): boolean => isHealthy(pod) && !pod.node?.isLeaving;
export const crashes = ({ phase }: Pod): boolean => phase === 'crashing' || phase === 'will-crash';
export const isTerminating = ({ phase }: Pod): boolean => phase === 'terminating' || phase === 'leaving';
/** As its own controller sees it. */
export const isActive = (pod: Pod): boolean => pod.phase !== 'doomed' && !isTerminating(pod);

/** The index of the first pod whose code is not below this one. */
function indexOf(pods: Pod[], code: number): number {
  let [low, high] = [0, pods.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((pods[middle] as Pod).code < code) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function podsOf({ pods }: State, workload: Workload): Pod[] {
  const own: Pod[] = [];
  for (let at = indexOf(pods, firstCodeOf(workload)); pods[at]?.workload === workload; at++) own.push(pods[at] as Pod);
  return own;
}

export const healthyCount = (state: State, workload: Workload): number =>
  podsOf(state, workload).filter(isHealthy).length;

/** Takes one pod out, puts one in, or both. */
export function swapPod(state: State, gone: Pod | undefined, come: Pod | undefined): State {
  let { pods } = state;
  if (gone) pods = pods.toSpliced(indexOf(pods, gone.code), 1);
  if (come) pods = pods.toSpliced(indexOf(pods, come.code), 0, come);
  return { ...state, pods };
}

export const controllerOf = (state: State, workload: Workload): Controller =>
  state.controllers[workload.index] as Controller;

/** The workload's spec at this moment. */
export const partOf = (state: State, { part, write }: Workload): WorkloadPart =>
  (hasLanded(state, write) && (write?.after as WorkloadPart | undefined)) || part;

export const isDeleted = (state: State, { write }: Workload): boolean => hasLanded(state, write) && !write?.after;

/** Whether it may have no ready pod at this moment. */
export const isOutOfService = (state: State, workload: Workload): boolean =>
  controllerOf(state, workload).replicas === 0 ? workload.mayScaleToZero : workload.mayHaveDowntime;

function keyed(controller: Omit<Controller, 'key'>): Controller {
  const { replicas, revision, sizes, sizedFor, failures, boundAt, primary, isMended, crashers } = controller;
  const numbers = [replicas, revision, sizedFor, failures, primary ?? 0, Number(isMended), crashers, ...sizes];
  const key = String.fromCharCode(...numbers) + boundAt.join();
  return { replicas, revision, sizes, sizedFor, failures, boundAt, primary, isMended, crashers, key };
}

export function withController(state: State, workload: Workload, change: Partial<Controller>): State {
  const controllers = state.controllers.with(workload.index, keyed({ ...controllerOf(state, workload), ...change }));
  return { ...state, controllers };
}

export function keyOf(state: State): string {
  const codes = [state.at, state.written, state.pods.length];
  for (const { code } of state.pods) codes.push(code >>> 16, code);
  let key = String.fromCharCode(...codes) + state.cordoned + state.dead;
  for (const controller of state.controllers) key += controller.key;
  return key;
}

export function initialState(world: World): State {
  const phases = { sick: 'sick', crashing: 'crashing', pending: 'stranded', terminating: 'leaving' } as const;
  const pods = world.workloads.flatMap((workload) =>
    placesOf(workload.part).flatMap(({ node: name, state, old }, index) => {
      if (state === 'finished') return [];
      const node = name === undefined ? undefined : nodeNamed(world, name);
      const phase = state ? phases[state] : node?.part.dead ? 'sick' : 'ready';
      const hasIdentity = workload.part.kind === 'StatefulSet' || workload.isRecreated;
      const ordinal = workload.part.kind === 'DaemonSet' ? (node?.index ?? 0) : hasIdentity ? index : 0;
      return podOf(workload, old ? FIRST_REVISION - 1 : FIRST_REVISION, ordinal, node, phase);
    }),
  );
  const controllers = world.workloads.map(({ part, crashing }) => {
    const replicas = replicasOf(part);
    return keyed({
      replicas,
      revision: FIRST_REVISION,
      sizes: [0, replicas],
      sizedFor: replicas,
      failures: 0,
      boundAt: 'volumes' in part ? placesOf(part).map(({ node }) => (node ? nodeNamed(world, node).index : -1)) : [],
      primary: part.primary,
      isMended: false,
      crashers: crashing.length,
    });
  });
  const nodesThatAre = (flag: 'cordoned' | 'dead'): NodeSet =>
    world.nodes.map(({ part }) => Number(!!part[flag])).join('');
  pods.sort((a, b) => a.code - b.code);
  return { at: 0, written: 0, cordoned: nodesThatAre('cordoned'), dead: nodesThatAre('dead'), pods, controllers };
}
