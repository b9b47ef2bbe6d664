// Small generated clusters, each with a goal and no plan.
import type { GoalEntry, Snapshot } from '@planproof/kernel';
import { goalForNodes } from '@planproof/planner';
import { toSnapshot } from '@planproof/snapshot';
import { cluster, isWorkload, type Part, qualified, replicasOf } from '@planproof/testkit';
import { randomCluster } from '../generator/clusters.js';
import { type Dice, rolled, sampleOf } from '../generator/dice.js';

export const PUZZLE_KINDS = [
  'drain one node',
  'retire two nodes',
  'upgrade one or two nodes',
  'upgrade every node',
  'change a workload',
  'change a workload and drain a node',
] as const;

export interface Puzzle {
  kind: (typeof PUZZLE_KINDS)[number];
  parts: Part[];
  snapshot: Snapshot;
  goal: GoalEntry[];
}

function randomChange(dice: Dice, parts: Part[]): GoalEntry[] {
  const [part] = dice.shuffled(parts.filter(isWorkload).filter(({ kind }) => /^(Deployment|StatefulSet)$/.test(kind)));
  if (!part) return [];
  const target = { [part.kind.toLowerCase()]: qualified(part.name) };
  const image: GoalEntry = { ...target, field: 'image', container: 'app', to: 'registry.example/next:2' };
  const scale: GoalEntry = { ...target, field: 'replicas', to: Math.max(1, replicasOf(part) + dice.pick([-1, 1, 2])) };
  return dice.pick<GoalEntry[]>([[image], [image], [scale], [image, scale]]);
}

function randomPuzzle(dice: Dice): Puzzle {
  const parts = randomCluster(dice);
  const snapshot = toSnapshot(cluster(parts));
  const nodes = dice.shuffled(snapshot.nodes);
  const goals: Record<Puzzle['kind'], () => GoalEntry[]> = {
    'drain one node': () => goalForNodes('drain', nodes.slice(0, 1)),
    'retire two nodes': () => goalForNodes('retire', nodes.slice(0, 2)),
    'upgrade one or two nodes': () => goalForNodes('upgrade', nodes.slice(0, dice.between(1, 2))),
    'upgrade every node': () => goalForNodes('upgrade', nodes),
    'change a workload': () => randomChange(dice, parts),
    'change a workload and drain a node': () => [
      ...randomChange(dice, parts),
      ...goalForNodes('drain', nodes.slice(0, 1)),
    ],
  };
  const kind = dice.pick(PUZZLE_KINDS);
  return { kind, parts, snapshot, goal: goals[kind]() };
}

export const puzzleNumber = (seed: number): Puzzle => sampleOf(rolled(randomPuzzle), seed);
