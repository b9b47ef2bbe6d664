import type { GoalEntry, Plan, PolicyInput, Step } from '@planproof/kernel';
import {
  autoscaler,
  cluster,
  deleted,
  downtime,
  isWorkload,
  type KubeObject,
  type Part,
  placesOf,
  plan,
  qualified,
  replicasOf,
  type WorkloadPart,
} from '@planproof/testkit';
import type fc from 'fast-check';
import type { Question } from '../oracle/world.js';
import { randomCluster } from './clusters.js';
import { Dice, LoadedDice, rolled, sampleOf, seededDice } from './dice.js';
import { harmCase } from './harms.js';
import { lossCase } from './loss.js';
import { nameOf, randomRollback, randomSteps, type Scene } from './plans.js';
import { withContestedRoom } from './room.js';
import { syncCase } from './sync/cases.js';
import { type Edit, partsAfter } from './sync/edits.js';

/** A cluster, a plan and a policy, in the form that fixtures store. The goal follows from the steps. */
export interface Case {
  shape?: string;
  /** What the generator put in on purpose. */
  themes?: string[];
  parts: Part[];
  steps: Step[];
  rollback?: Step[];
  /** Harm that the goal accepts. */
  accept?: GoalEntry[];
  /** Makes the goal differ from the steps: its first entry is left out, or has a false `from`. */
  goalSlip?: 'omit' | 'from';
  policy?: PolicyInput;
  /** In place of steps: the writes of a sync, and the objects whose deletion is accepted. */
  edits?: Edit[];
  acceptDeleted?: string[];
  /** In place of steps: the nodes that fail at once. */
  failed?: string[];
}

export interface BuiltCase extends Question {
  objects: KubeObject[];
  plan: Plan;
}

export function build(testCase: Case): BuiltCase {
  const { parts, steps, rollback, accept = [], goalSlip, policy = {}, edits, acceptDeleted = [] } = testCase;
  const objects = cluster(parts);
  const built = plan(objects, steps, { accept, ...(rollback && { rollback }) });
  const [first] = built.goal;
  if (goalSlip === 'omit') built.goal.shift();
  if (goalSlip === 'from' && first?.field === 'replicas') first.from = (first.from ?? 0) + 1;
  if (goalSlip === 'from' && first?.field === 'unschedulable') first.from = first.to;
  const sync = edits && { after: partsAfter(parts, edits), accept: acceptDeleted };
  return { parts, objects, plan: built, policy, sync };
}

const wholeCase = (dice: Dice): Case => withContestedRoom(dice, randomCase(dice));
export const anyCase: fc.Arbitrary<Case> = rolled(wholeCase);
const oddCase = rolled(wholeCase, LoadedDice);

/** Where each kind of case begins. Those before the first are plain plans. */
export const FIRST_CASE = { odd: 1_000_000_000, harm: 2_000_000_000, sync: 3_000_000_000, loss: 4_000_000_000 };

export function caseNumber(seed: number): Case {
  if (seed < FIRST_CASE.harm) return sampleOf(seed < FIRST_CASE.odd ? anyCase : oddCase, seed);
  const dice = seededDice(seed, seed % 4 === 3 ? LoadedDice : Dice);
  if (seed < FIRST_CASE.sync) return harmCase(dice, wholeCase);
  return seed < FIRST_CASE.loss ? syncCase(dice) : lossCase(dice);
}

function randomCase(dice: Dice): Case {
  const parts = randomCluster(dice);
  const workloads = parts.filter(isWorkload);
  const targets = workloads.filter(({ kind }) => kind === 'Deployment' || kind === 'StatefulSet');
  const scene = { dice, nodes: parts.filter((part) => part.kind === 'Node'), targets };
  const { shape, steps } = randomSteps(scene);
  const dropsData = workloads.some(({ emptyDir }) => emptyDir) && dice.chance(70);
  const result: Case = {
    shape,
    parts,
    steps: steps.map((step) => (step.op === 'drain' && dropsData ? { ...step, deleteEmptyDirData: true } : step)),
    accept: acceptedHarm(dice, workloads, steps),
    policy: randomPolicy(scene),
    ...(dice.chance(2) && { goalSlip: dice.pick(['omit', 'from']) }),
  };
  const rollback = dice.chance(12) ? randomRollback(scene, steps) : [];
  return { ...result, parts: [...parts, ...randomAutoscaler(scene, steps)], ...(rollback.length > 0 && { rollback }) };
}

/** People accept the harm that they can see: a lone pod, or one that nothing replaces, on a node that they drain. */
function acceptedHarm(dice: Dice, workloads: WorkloadPart[], steps: Step[]): GoalEntry[] {
  const drained = steps.flatMap((step) => (step.op === 'drain' ? [step.node] : []));
  return workloads.flatMap((part) => {
    const isHit = placesOf(part).some(({ node = '', state }) => drained.includes(node) && state !== 'finished');
    if (!isHit || replicasOf(part) > 1 || !dice.chance(60)) return [];
    if (part.kind === 'Deployment' || part.kind === 'StatefulSet') return [downtime(nameOf(part))];
    if (part.kind === 'Job' && part.backoffLimit === 0) return [deleted(`${part.name}-0`)];
    return part.kind === 'Pod' && !part.owner ? [deleted(part.name)] : [];
  });
}

function randomPolicy({ dice, nodes, targets }: Scene): PolicyInput {
  const policy: PolicyInput = {};
  const chances = { allowDowntime: 12, allowScaleToZero: 15, criticalWorkloads: 4, protectedWorkloads: 2 };
  for (const [list, chance] of Object.entries(chances)) {
    const names = targets.filter(() => dice.chance(chance)).map(({ name }) => qualified(name));
    if (names.length > 0) Object.assign(policy, { [list]: names });
  }
  if (dice.chance(1)) policy.managedNodes = nodes.slice(1).map(({ name }) => name);
  if (dice.chance(1)) policy.managedNamespaces = ['other'];
  if (dice.chance(3)) policy.limits = dice.pick([{ maxReplicas: 3 }, { maxUnschedulableNodes: 1 }]);
  return policy;
}

/** Only for a workload that the plan does not scale: the answer to that is Unknown by design. */
function randomAutoscaler({ dice, targets }: Scene, steps: Step[]): Part[] {
  const [part] = dice.shuffled(targets);
  if (!part || !dice.chance(8)) return [];
  const name = qualified(part.name);
  if (steps.some((step) => step.op === 'scale' && (step.deployment ?? step.statefulset) === name)) return [];
  const replicas = replicasOf(part);
  return [
    autoscaler(part.name, { min: Math.max(1, replicas - dice.between(0, 1)), max: replicas + dice.between(0, 2) }),
  ];
}
