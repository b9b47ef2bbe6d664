/** Picks the moves of a run so as to hurt some victims: it keeps their pods in the way of the drains, and their room taken. */
import type { Model } from '../../oracle/model.js';
import type { Actor, Adversary } from '../../oracle/runner.js';
import { feasibleNodes } from '../../oracle/scheduler.js';
import { FIRST_REVISION, type Pod, podOf, type State } from '../../oracle/state.js';
import type { Node, Workload } from '../../oracle/world.js';
import type { Dice } from '../dice.js';

/**
 * - `chase`: every pod lands on the node that is drained next.
 * - `gather`: the teams' pods do, and all others stay out of their way, so that a workload ends up on one node.
 * - `starve`: the pods of one workload that is hard to place do, and all others fill the nodes that could take them.
 * - `random`: any node, and any order of events.
 */
export const TACTICS = ['chase', 'gather', 'starve', 'random'] as const;
export type Tactic = (typeof TACTICS)[number];

type Place = Adversary['nodeFor'];

export function adversaryOf(tactic: Tactic, dice: Dice, model: Model): Adversary {
  const pick: Adversary['pick'] = (moves) => dice.pick(moves);
  if (tactic === 'random')
    return { pick, rankOf: () => dice.between(0, 999), nodeFor: (_, feasible) => dice.pick(feasible) };

  const victims = new Set(victimsOf(tactic, dice, model.workloads));
  const drainedAt = model.nodes.map((node) =>
    model.script.findIndex((action) => action.act === 'drain' && action.nodes.includes(node)),
  );
  const nextDrain = (node: Node, { at }: State): number => {
    const time = drainedAt[node.index] ?? -1;
    return time >= at ? time : model.script.length;
  };
  const chase: Place = (_, feasible, state) => least(feasible, (node) => nextDrain(node, state));
  const flee: Place = (_, feasible, state) => least(feasible, (node) => -nextDrain(node, state));
  const [firstVictim] = victims;
  const others = tactic === 'starve' && firstVictim ? blockerOf(model, firstVictim, dice) : flee;
  return {
    pick,
    rankOf: timingOf(victims, tactic === 'starve', dice.chance(50)),
    nodeFor: (pod, feasible, state) => (victims.has(pod.workload) ? chase : others)(pod, feasible, state),
  };
}

function victimsOf(tactic: Tactic, dice: Dice, workloads: Workload[]): Workload[] {
  if (tactic === 'chase') return workloads;
  if (tactic === 'gather') return workloads.filter(({ namespace }) => namespace !== 'shop' || dice.chance(3));
  const difficulty = ({ template: { cpu, memory }, part }: Workload): number =>
    Math.max(cpu, memory / 3) *
    (part.nodeSelector ? 4 : 1) *
    (part.spread || part.near || ('volumes' in part && part.volumes) ? 3 : 1);
  const hardest = workloads.filter(({ isService }) => isService).sort((a, b) => difficulty(b) - difficulty(a));
  return hardest.slice(dice.pick([0, 0, 0, 1, 2])).slice(0, 1);
}

/** Takes the fullest node that could still hold the victim, which is the cheapest to close to it. */
function blockerOf(model: Model, victim: Workload, dice: Dice): Place {
  const ordinal = dice.between(0, victim.part.on.length - 1);
  const wanted = podOf(victim, FIRST_REVISION, ordinal, undefined, 'pending');
  return (_, feasible, state) => {
    const open = new Set(feasibleNodes(model, state, wanted));
    const free = model.nodes.map(({ cpu }) => cpu);
    for (const { node, template } of state.pods) if (node) free[node.index] = (free[node.index] ?? 0) - template.cpu;
    return least(feasible, (node) => (open.has(node) ? (free[node.index] ?? 0) : Number.MAX_SAFE_INTEGER));
  };
}

/** The plan runs ahead of the cluster, and a pod gets ready only when nothing else can happen. */
function timingOf(victims: Set<Workload>, victimsGoLast: boolean, schedulerIsQuick: boolean): Adversary['rankOf'] {
  const rankOfPod = ({ phase, node, workload }: Pod): number => {
    if (phase === 'starting') return 6;
    if (node) return 2;
    return victims.has(workload) === victimsGoLast ? 4 : 3;
  };
  return (actor: Actor) => {
    if (actor.is === 'operator') return schedulerIsQuick ? 5 : 0;
    return actor.is === 'controller' ? 1 : rankOfPod(actor.pod);
  };
}

const least = (nodes: Node[], costOf: (node: Node) => number): Node =>
  nodes.reduce((best, node) => (costOf(node) < costOf(best) ? node : best));
