import { type Assertion, nodesOf, type Pace, type Step } from '@planproof/kernel';
import {
  cordon,
  drain,
  imageOf,
  maintain,
  type NodePart,
  qualified,
  replicasOf,
  restart,
  scale,
  setImage,
  target,
  uncordon,
  type WorkloadPart,
  wait,
} from '@planproof/testkit';
import type { Dice } from './dice.js';

export interface Scene {
  dice: Dice;
  nodes: NodePart[];
  /** The Deployments and StatefulSets. */
  targets: WorkloadPart[];
}

export const nameOf = (part: WorkloadPart): string =>
  part.kind === 'StatefulSet' ? `statefulset/${part.name}` : part.name;

const anyPace = (dice: Dice): Pace => dice.pick(['none', 'budgets', 'budgets', 'floors', 'floors']);
const someNodes = ({ dice, nodes }: Scene, count: number): string[] =>
  dice
    .shuffled(nodes)
    .slice(0, count)
    .map(({ name }) => name);
const anyNode = ({ dice, nodes }: Scene): string => dice.pick(nodes).name;

function rollout(dice: Dice, part: WorkloadPart): Step {
  if (dice.chance(45)) return restart(nameOf(part));
  return setImage(nameOf(part), dice.chance(4) ? imageOf(part) : `registry.example/${part.name}:2`);
}

const rescale = (dice: Dice, part: WorkloadPart): Step =>
  scale(nameOf(part), Math.max(0, replicasOf(part) + dice.pick([1, 1, 1, 2, 2, -1, -1, -2])));

/** What operators and agents write, each with its weight. */
const NODE_PLANS: Record<string, [number, (scene: Scene) => Step[]]> = {
  'drain a node': [
    16,
    (scene) => {
      const node = anyNode(scene);
      return [
        cordon(node),
        drain(node, anyPace(scene.dice)),
        wait(),
        ...(scene.dice.chance(40) ? [uncordon(node)] : []),
      ];
    },
  ],
  'upgrade nodes': [
    18,
    (scene) => {
      const pace = anyPace(scene.dice);
      const nodes = someNodes(scene, scene.dice.pick([1, 2, 2, 3, 4]));
      if (scene.dice.chance(70))
        return nodes.flatMap((node) => [cordon(node), drain(node, pace), wait(), maintain(node), uncordon(node)]);
      return [...nodes.flatMap((node) => [cordon(node), drain(node, pace), maintain(node), uncordon(node)]), wait()];
    },
  ],
  'retire two nodes': [
    7,
    (scene) => {
      const pace = anyPace(scene.dice);
      const nodes = someNodes(scene, 2);
      return [...nodes.map(cordon), ...nodes.flatMap((node) => [drain(node, pace), wait()])];
    },
  ],
  'swap a node': [
    3,
    (scene) => {
      const [node = '', other = ''] = someNodes(scene, 2);
      const spare = scene.nodes.find(({ cordoned }) => cordoned)?.name ?? other;
      return [uncordon(spare), cordon(node), drain(node, anyPace(scene.dice)), wait()];
    },
  ],
};

const WORKLOAD_PLANS: typeof NODE_PLANS = {
  'roll out': [14, ({ dice, targets }) => [rollout(dice, dice.pick(targets)), wait()]],
  'roll out several': [
    7,
    ({ dice, targets }) => {
      const parts = dice.shuffled(targets).slice(0, 2);
      if (dice.chance(50)) return [...parts.map((part) => rollout(dice, part)), wait()];
      return parts.flatMap((part) => [rollout(dice, part), wait(nameOf(part))]);
    },
  ],
  scale: [
    12,
    ({ dice, targets }) => [
      ...dice
        .shuffled(targets)
        .slice(0, dice.pick([1, 1, 2]))
        .map((part) => rescale(dice, part)),
      wait(),
    ],
  ],
  'scale, then roll out': [
    4,
    ({ dice, targets }) => {
      const part = dice.pick(targets);
      return [rescale(dice, part), wait(), rollout(dice, part), wait()];
    },
  ],
  'add a pod, then drain': [
    6,
    (scene) => {
      const node = anyNode(scene);
      const part = scene.dice.pick(scene.targets);
      const [name, replicas] = [nameOf(part), replicasOf(part)];
      return [
        cordon(node),
        scale(name, replicas + 1),
        wait(),
        drain(node, anyPace(scene.dice)),
        wait(),
        scale(name, replicas),
        wait(),
      ];
    },
  ],
  'restart off a node, then drain': [
    5,
    (scene) => {
      const node = anyNode(scene);
      return [
        cordon(node),
        restart(nameOf(scene.dice.pick(scene.targets))),
        wait(),
        drain(node, anyPace(scene.dice)),
        wait(),
      ];
    },
  ],
  'steps at random': [
    4,
    (scene) => [...Array.from({ length: scene.dice.between(2, 4) }, () => anyStep(scene)).flat(), wait()],
  ],
};

function anyStep(scene: Scene): Step[] {
  const { dice, targets } = scene;
  const [node, part] = [anyNode(scene), dice.pick(targets)];
  return dice.pick([
    [cordon(node)],
    [uncordon(node)],
    [cordon(node), drain(node, anyPace(dice))],
    [rollout(dice, part)],
    [rescale(dice, part)],
    [wait(nameOf(part))],
  ]);
}

export function randomSteps(scene: Scene): { shape: string; steps: Step[] } {
  const { dice, targets } = scene;
  const plans = Object.entries(targets.length > 0 ? { ...NODE_PLANS, ...WORKLOAD_PLANS } : NODE_PLANS);
  const choose = (): { shape: string; steps: Step[] } => {
    const { shape, write } = dice.weighted(plans.map(([shape, [weight, write]]) => [weight, { shape, write }]));
    return { shape, steps: write(scene) };
  };
  let { shape, steps } = choose();
  if (steps.length <= 5 && dice.chance(12)) [shape, steps] = ['two plans in a row', [...steps, ...choose().steps]];
  if (dice.chance(25)) steps = mutated(scene, steps);
  if (dice.chance(6)) steps = withAssertion(scene, steps);
  return { shape, steps };
}

/** The slips that people make: a wait forgotten or too narrow, a step left out, two steps swapped, one more put in. */
function mutated(scene: Scene, steps: Step[]): Step[] {
  const { dice, targets } = scene;
  const anyWait = dice.pick(steps.flatMap(({ op }, index) => (op === 'wait' ? [index] : [])));
  const index = dice.between(0, steps.length - 2);
  const slip = dice.pick(
    targets.length > 0 ? ['forget', 'forget', 'drop', 'swap', 'narrow', 'add'] : ['forget', 'drop', 'swap'],
  );
  if (slip === 'forget') return steps.toSpliced(anyWait, 1);
  if (slip === 'drop') return steps.toSpliced(index, 1);
  if (slip === 'swap') return steps.toSpliced(index, 2, ...steps.slice(index, index + 2).reverse());
  if (slip === 'narrow') return steps.with(anyWait, wait(nameOf(dice.pick(targets))));
  return steps.toSpliced(index, 0, ...anyStep(scene));
}

function withAssertion(scene: Scene, steps: Step[]): Step[] {
  const { dice, targets } = scene;
  const index = dice.between(0, steps.length - 1);
  const step = steps[index] as Step;
  const node = nodesOf(step)[0] ?? anyNode(scene);
  const assertion = dice.pick<Assertion>([
    { node, field: 'unschedulable', equals: dice.chance(50) },
    { node, field: 'podsOnNode', equals: dice.pick([0, 0, 1, 2]) },
    ...targets.slice(0, 1).flatMap((part): Assertion[] => [
      { ...target(nameOf(part)), field: 'replicas', equals: replicasOf(part) },
      { ...target(nameOf(part)), field: 'image', container: 'app', equals: imageOf(part) },
    ]),
  ]);
  return steps.with(index, { ...step, [dice.pick(['pre', 'post'])]: [assertion] });
}

/** Puts back what the steps changed, last change first. Now and then one step is missing. */
export function randomRollback({ dice, nodes, targets }: Scene, steps: Step[]): Step[] {
  const undone = steps.toReversed().flatMap((step): Step[] => {
    if (step.op === 'cordon' || step.op === 'uncordon')
      return [(nodes.some(({ name, cordoned }) => name === step.node && cordoned) ? cordon : uncordon)(step.node)];
    if (step.op !== 'scale' && step.op !== 'set-image') return [];
    const part = targets.find(({ name }) => qualified(name) === (step.deployment ?? step.statefulset)) as WorkloadPart;
    return [
      step.op === 'scale' ? scale(nameOf(part), replicasOf(part)) : setImage(nameOf(part), imageOf(part)),
      wait(),
    ];
  });
  return undone.length > 0 && dice.chance(15) ? undone.toSpliced(dice.between(0, undone.length - 1), 1) : undone;
}
