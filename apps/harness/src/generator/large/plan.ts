import type { Pace, Step } from '@planproof/kernel';
import {
  cordon,
  drain,
  isWorkload,
  maintain,
  type Part,
  replicasOf,
  restart,
  scale,
  uncordon,
  type WorkloadPart,
  wait,
} from '@planproof/testkit';
import type { Dice } from '../dice.js';
import { nameOf } from '../plans.js';

type Round = (nodes: string[], drains: Step[]) => Step[];

const reopened = (nodes: string[]): Step[] => [...nodes.map(maintain), ...nodes.map(uncordon)];

/** What is done with each batch of nodes, and the weight of that shape. */
const ROUNDS: Record<string, [number, Round]> = {
  upgrade: [35, (nodes, drains) => [...nodes.map(cordon), ...drains, wait(), ...reopened(nodes)]],
  'upgrade, with a wait after each drain': [
    10,
    (nodes, drains) => [...nodes.map(cordon), ...drains.flatMap((step) => [step, wait()]), ...reopened(nodes)],
  ],
  'upgrade, with no wait': [15, (nodes, drains) => [...nodes.map(cordon), ...drains, ...reopened(nodes)]],
  retire: [30, (nodes, drains) => [...nodes.map(cordon), ...drains, wait()]],
  'retire, with no wait': [10, (nodes, drains) => [...nodes.map(cordon), ...drains]],
};

/** A plan over every node, in rounds. Cut after any round and given a last wait, it is still a whole plan. */
export function longPlan(dice: Dice, parts: Part[], isPaced: boolean): { shape: string; rounds: Step[][] } {
  const anyRound = (): [string, Round] =>
    dice.weighted(Object.entries(ROUNDS).map(([name, [weight, round]]) => [weight, [name, round]]));
  const [shape, usualRound] = anyRound();
  const paces: Pace[] = isPaced ? ['budgets', 'floors'] : ['none', 'budgets', 'floors'];
  const usualPace = dice.pick(paces);
  const [width, slips, changes] = [dice.pick([1, 1, 1, 2, 3, 5]), dice.pick([0, 0, 4, 12]), dice.pick([0, 0, 10, 30])];
  const [dropsData, drainsAtOnce] = [dice.chance(70), dice.chance(50)];

  const nodes = dice.shuffled(parts.filter((part) => part.kind === 'Node'));
  if (dice.chance(25)) nodes.sort((a, b) => `${a.zone}`.localeCompare(`${b.zone}`));
  const targets = parts.filter(isWorkload).filter(({ kind }) => kind === 'Deployment' || kind === 'StatefulSet');
  const unchanged = dice.shuffled(targets.filter(({ name }) => name.startsWith('team') || dice.chance(10)));

  const rounds: Step[][] = [];
  for (let first = 0; first < nodes.length; first += width) {
    const batch = nodes.slice(first, first + width).map(({ name }) => name);
    const pace = dice.chance(slips) ? dice.pick(paces) : usualPace;
    const options = dropsData && !dice.chance(slips) && { deleteEmptyDirData: true };
    const drains = (drainsAtOnce ? [batch] : batch).map((name) => ({ ...drain(name, pace), ...options }));
    const steps = (dice.chance(slips) ? anyRound()[1] : usualRound)(batch, drains);
    const target = dice.chance(changes) ? unchanged.pop() : undefined;
    rounds.push(target ? steps.toSpliced(dice.between(0, steps.length), 0, ...changeOf(dice, target)) : steps);
  }
  return { shape, rounds };
}

function changeOf(dice: Dice, part: WorkloadPart): Step[] {
  const name = nameOf(part);
  const change = dice.chance(50) ? restart(name) : scale(name, Math.max(1, replicasOf(part) + dice.pick([-1, 1, 3])));
  return dice.chance(70) ? [change, wait(name)] : [change];
}
