/** Ordinary cases, each given one or two of the things in a dump that make a plan lose data, hang or take a service down. */
import type { GoalEntry, PolicyInput, Step } from '@planproof/kernel';
import {
  barePod,
  budget,
  cordon,
  crashing,
  DEFAULTS,
  deployment,
  drain,
  isWorkload,
  maintain,
  type NodePart,
  node,
  type Part,
  placesOf,
  qualified,
  replicasOf,
  restart,
  scale,
  setImage,
  statefulSet,
  target,
  uncordon,
  type WorkloadPart,
  wait,
} from '@planproof/testkit';
import { isAtRest } from '../oracle/explore.js';
import { initialState } from '../oracle/state.js';
import { AUTOSCALER_TAINT, OS_LABEL, worldAtRest } from '../oracle/world.js';
import type { Case } from './cases.js';
import type { Dice } from './dice.js';
import { nameOf } from './plans.js';

/** A theme changes the draft in place, and says whether the case suits it. */
type Theme = (dice: Dice, draft: Draft) => boolean;
type Draft = Case & { accept: GoalEntry[]; policy: PolicyInput };

export function harmCase(dice: Dice, ordinaryCase: (dice: Dice) => Case): Case {
  const names = dice.shuffled(Object.keys(THEMES)).slice(0, dice.chance(30) ? 2 : 1);
  for (let attempt = 0; attempt < 40; attempt++) {
    // A plan that its text alone refutes would show nothing of the theme.
    const { goalSlip: _, accept = [], policy = {}, ...rest } = ordinaryCase(dice);
    const { managedNodes: _nodes, managedNamespaces: _namespaces, limits: _limits, ...excuses } = policy;
    const draft = { ...rest, accept, policy: excuses };
    if (names.every((name) => THEMES[name]?.(dice, draft)) && isAtRest(draft.parts)) return { ...draft, themes: names };
  }
  // Some pairs of themes rule each other out.
  return harmCase(dice, ordinaryCase);
}

const nodesIn = ({ parts }: Case): NodePart[] => parts.filter((part) => part.kind === 'Node');
const servicesIn = ({ parts }: Case): WorkloadPart[] =>
  parts.filter(isWorkload).filter(({ kind, name }) => ['Deployment', 'StatefulSet'].includes(kind) && name !== 'batch');
const drains = ({ steps }: Case): boolean => steps.some(({ op }) => op === 'drain');
/** More pods would make the search too long. */
const isSmall = ({ parts }: Case): boolean => parts.filter(isWorkload).flatMap(({ on }) => on).length <= 4;

type NameList = 'allowDowntime' | 'allowDataLoss';
function allow({ policy }: Draft, list: NameList, name: string): void {
  policy[list] = [...(policy[list] ?? []), qualified(name)];
}

function assume({ policy }: Draft, list: 'recreated' | 'handover', ...names: string[]): void {
  policy.assume = { ...policy.assume, [list]: [...(policy.assume?.[list] ?? []), ...names] };
}

function mayAcceptDataLoss(dice: Dice, draft: Draft, part: WorkloadPart): void {
  if (dice.chance(25)) allow(draft, 'allowDataLoss', part.name);
  else if (dice.chance(30)) draft.accept.push({ ...target(nameOf(part)), field: 'dataLoss', to: true });
}

const withService =
  (change: (dice: Dice, draft: Draft, part: WorkloadPart) => boolean | undefined): Theme =>
  (dice, draft) => {
    const part = dice.pick(servicesIn(draft));
    return !!part && change(dice, draft, part) !== false;
  };

function replaceSteps(draft: Draft, shape: string, steps: Step[]): void {
  Object.assign(draft, { shape, steps, parts: draft.parts.filter(({ kind }) => kind !== 'HorizontalPodAutoscaler') });
  draft.accept = draft.accept.filter(({ field }) => field !== 'deleted');
  delete draft.rollback;
}

/** The room that is left on each node, in millicores. */
function freeCpu(parts: Part[]): Map<string, number> {
  const world = worldAtRest(parts);
  const { pods } = initialState(world);
  const usedOn = (name: string): number =>
    pods.reduce((sum, pod) => sum + (pod.node?.part.name === name ? pod.template.cpu : 0), 0);
  return new Map(world.nodes.map(({ part, cpu }) => [part.name, cpu - usedOn(part.name)]));
}

const nodesWithRoom = (draft: Draft, cpu: number): string[] => {
  const free = freeCpu(draft.parts);
  return nodesIn(draft)
    .filter((part) => !part.taints && !part.pods && !part.labels?.[OS_LABEL] && (free.get(part.name) ?? 0) >= cpu)
    .map(({ name }) => name);
};

const OPERATOR = 'example.com/v1';

const THEMES: Record<string, Theme> = {
  'data on the node': withService((dice, draft, part) => {
    Object.assign(part, dice.pick([{ hostPath: '/mnt/data' }, { ephemeral: true }, { emptyDir: 'data' }]));
    mayAcceptDataLoss(dice, draft, part);
    return !part.on.some((place) => typeof place !== 'string' && place.state === 'pending');
  }),

  'claims that a scale-down deletes': withService((dice, draft, part) => {
    if (part.kind !== 'StatefulSet') return false;
    Object.assign(part, { deletesClaims: true, volumes: part.volumes ?? 'anywhere' });
    mayAcceptDataLoss(dice, draft, part);
    const to = (change: number): Step[] => [scale(nameOf(part), Math.max(0, replicasOf(part) + change)), wait()];
    const downAndUp = [...to(-1), ...to(dice.between(0, 1)), restart(nameOf(part)), wait()];
    if (dice.chance(70))
      replaceSteps(draft, 'scale', [
        ...dice.pick([to(-1), [...to(1), ...to(0)], downAndUp]),
        ...draft.steps.slice(0, 3),
      ]);
    return true;
  }),

  'a node being removed': (dice, draft) => {
    const marks = [{ deleting: true }, { deleting: true, cordoned: true }, { taints: [AUTOSCALER_TAINT] }];
    Object.assign(dice.pick(nodesIn(draft)), dice.pick([...marks, ...marks.slice(1)]));
    return true;
  },

  'another OS': (dice, draft) => {
    const closed = dice.pick<Partial<NodePart>>([{}, {}, { taints: ['windows'] }, { cordoned: true }]);
    draft.parts.push(node('win', { zone: 'a', labels: { [OS_LABEL]: 'windows' }, ...closed }));
    for (const part of draft.parts.filter(isWorkload))
      if (dice.chance(50)) part.nodeSelector = { ...part.nodeSelector, [OS_LABEL]: 'linux' };
    if (dice.chance(25)) draft.steps = [cordon('win'), ...draft.steps, ...(dice.chance(50) ? [uncordon('win')] : [])];
    return true;
  },

  'a node with no storage driver': withService((dice, draft, part) => {
    if (part.kind !== 'StatefulSet') return false;
    part.volumes ??= 'anywhere';
    draft.parts.push(node('bare', { zone: dice.pick(['a', 'b']), lacksDriver: true, cordoned: dice.chance(25) }));
    return true;
  }),

  'a crash-looping pod': withService((dice, _, part) => {
    const [allCrash, index] = [dice.chance(25), dice.between(0, part.on.length - 1)];
    part.on = part.on.map((place, at) =>
      typeof place === 'string' && (allCrash || at === index) ? crashing(place) : place,
    );
    return placesOf(part).some(({ state }) => state === 'crashing');
  }),

  'placeholder pods': (dice, draft) => {
    const cpu = dice.pick([300, 500, 700]);
    const on = dice.shuffled(nodesWithRoom(draft, cpu)).slice(0, dice.between(1, 2));
    const free = freeCpu(draft.parts);
    if (on.length === 0 || !isSmall(draft)) return false;
    // Their nodes have little else to spare.
    for (const part of nodesIn(draft))
      if (on.includes(part.name))
        part.cpu = (part.cpu ?? DEFAULTS.nodeCpu) - (free.get(part.name) ?? 0) + cpu + dice.pick([0, 100]);
    draft.parts.push(deployment('spare', { on, cpu, priority: dice.chance(90) ? -1 : 0 }));
    if (dice.chance(90)) allow(draft, 'allowDowntime', 'spare');
    if (dice.chance(8)) draft.parts.push(budget('spare', { minAvailable: 1 }));
    return true;
  },

  minReady: withService((dice, { policy }, part) => {
    policy.minReady = { [qualified(part.name)]: dice.pick(['majority', 'majority', 1, 2]) };
    return replicasOf(part) > 1 || dice.chance(20);
  }),

  'a count down and back': withService((dice, draft, part) => {
    const [name, replicas] = [nameOf(part), replicasOf(part)];
    const rollout = dice.pick([[restart(name)], [setImage(name, `registry.example/${part.name}:2`)], []]);
    const lower = Math.max(0, replicas - dice.pick([1, 1, 2]));
    replaceSteps(draft, 'down and back', [
      scale(name, lower),
      wait(),
      ...rollout,
      wait(),
      scale(name, replicas),
      wait(),
    ]);
    return replicas > 1 || dice.chance(20);
  }),

  'a primary that is handed over': (dice, draft) => {
    const homes = nodesWithRoom(draft, 300);
    if (!drains(draft) || !isSmall(draft) || homes.length === 0) return false;
    const count = dice.pick([1, 2, 2, 2, 3, 3]);
    const on = dice.chance(80)
      ? dice.shuffled(homes).slice(0, count)
      : Array.from({ length: count }, () => dice.pick(homes));
    const pods = { on, primary: dice.between(0, on.length - 1) };
    const owner = { apiVersion: OPERATOR, kind: 'Cluster' };
    draft.parts.push(
      dice.chance(60) ? barePod('pg', { ...pods, owner }) : statefulSet('pg', pods),
      budget('pg-primary', { apps: ['pg'], selects: { role: 'primary' }, minAvailable: 1 }),
    );
    if (on.length > 2 && dice.chance(50))
      draft.parts.push(budget('pg', { selects: { role: 'replica' }, minAvailable: 1 }));
    assume(draft, 'recreated', owner.kind);
    if (dice.chance(92)) assume(draft, 'handover', 'shop/pg-primary');
    return true;
  },

  'a pod tied to its node': (dice, draft) => {
    const homes = dice.shuffled(nodesWithRoom(draft, 100)).slice(0, dice.between(1, 3));
    if (!drains(draft) || !isSmall(draft) || homes.length === 0) return false;
    const [owner, hasBudgets] = [{ apiVersion: OPERATOR, kind: 'Manager' }, dice.chance(60)];
    for (const home of homes) {
      const name = `manager-${home}`;
      draft.parts.push(barePod(name, { on: [home], owner, labels: { node: home } }));
      if (!hasBudgets) continue;
      draft.parts.push(budget(name, { minAvailable: 1 }));
      assume(draft, 'handover', qualified(name));
    }
    assume(draft, 'recreated', owner.kind);
    return true;
  },

  'several nodes in one step': withService((dice, draft, part) => {
    const [name, replicas] = [nameOf(part), replicasOf(part)];
    const wave = (nodes: string[]): Step[] => {
      const [before, after] = dice.pick<[Step[], Step[]]>([
        [[], []],
        [[], []],
        [[restart(name), wait()], []],
        [
          [scale(name, replicas + 1), wait()],
          [scale(name, replicas), wait()],
        ],
      ]);
      const drained = { ...drain(nodes, dice.pick(['none', 'budgets', 'floors', 'floors'])), deleteEmptyDirData: true };
      const waited = dice.chance(85) ? [wait()] : [];
      return [...nodes.map(cordon), ...before, drained, ...waited, maintain(nodes), ...nodes.map(uncordon), ...after];
    };
    const nodes = dice.shuffled(nodesIn(draft).map((each) => each.name));
    replaceSteps(draft, 'waves', [
      ...wave(nodes.slice(0, 2)),
      ...(dice.chance(40) ? wave(nodes.slice(2)) : []),
      wait(),
    ]);
    return nodes.length > 2;
  }),

  'a workload that tolerates everything': withService((dice, draft, part) => {
    part.tolerates = ['*'];
    if (dice.chance(85)) allow(draft, 'allowDowntime', part.name);
    return drains(draft);
  }),
};
