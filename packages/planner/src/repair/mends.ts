// Small edits that may mend one finding. Any may be wrong: the kernel checks the result.
import {
  type Failure,
  type GoalEntry,
  nameOf,
  nodesOf,
  objectOf,
  objectsOf,
  type Plan,
  type Reason,
  type Step,
  type StepOf,
  type Trigger,
  waitsForAll,
} from '@planproof/kernel';
import { targetOf } from '@planproof/translate';
import { isAcceptedLoss, lossByDrains } from '../propose/data-loss.js';
import { optionsOf } from '../propose/moves.js';
import { startsPods, waitStep } from '../propose/steps.js';
import { causeOf, type Finding, subjectsOf } from '../propose/symptoms.js';
import { forNodes, type Task, taskOf } from '../propose/task.js';

/** A finding, the steps that gave it, and the position of its step: their length if it has none. */
interface Fault {
  task: Task;
  steps: Step[];
  index: number;
  finding: Finding;
}
type Mend = (fault: Fault) => Step[][];

/** An assertion is the author's own claim, so no edit drops one. */
export const asserts = ({ pre = [], post = [] }: Step): boolean => pre.length + post.length > 0;

const isOn = (step: Step, object: string): boolean => step.op !== 'wait' && objectsOf(step).includes(object);
const indexesWhere = (steps: Step[], test: (step: Step, index: number) => boolean): number[] =>
  [...steps.keys()].filter((index) => test(steps[index] as Step, index));
const moved = (steps: Step[], from: number, to: number): Step[] =>
  steps.toSpliced(from, 1).toSpliced(to, 0, ...steps.slice(from, from + 1));

/** On the drain at fault, or on every drain. */
const setOnDrain =
  (setting: Partial<StepOf<'drain'>>): Mend =>
  ({ steps, index }) =>
    [(other: number) => other === index, () => true].map((applies) =>
      steps.map((step, other) => (step.op === 'drain' && applies(other) ? { ...step, ...setting } : step)),
    );

/** Only if someone has accepted each loss that the flag would let through. */
const deleteData: Mend = (fault) =>
  setOnDrain({ deleteEmptyDirData: true })(fault).filter((steps) => {
    const flagged = steps.flatMap((step) => (step.op === 'drain' && step.deleteEmptyDirData ? nodesOf(step) : []));
    const losses = [...lossByDrains(taskOf(forNodes(fault.task, flagged))).values(), fault.finding as Failure];
    return losses.every((loss) => isAcceptedLoss(fault.task, loss));
  });

const addWait: Mend = ({ task, steps, index }) => {
  const wait = waitStep(task.policy);
  const starts = indexesWhere(steps.slice(0, index), startsPods).slice(-3).reverse();
  const partial = indexesWhere(steps.slice(0, index + 1), (step) => step.op === 'wait' && !waitsForAll(step)).slice(-2);
  const widened = (step: Step): Step => {
    const { deployments: _, statefulsets: __, ...rest } = step as StepOf<'wait'>;
    return rest;
  };
  return [
    ...starts.filter((start) => !waitsForAll(steps[start + 1])).map((start) => steps.toSpliced(start + 1, 0, wait)),
    steps.toSpliced(index, 0, wait),
    ...partial.map((position) => steps.with(position, widened(steps[position] as Step))),
    steps.flatMap((step, other) => (step.op === 'drain' && !waitsForAll(steps[other + 1]) ? [step, wait] : [step])),
  ];
};

/** Temporary replicas, from the step at fault until the next wait for all, or until the last. */
const addSpares: Mend = ({ task, steps, index, finding }) => {
  const wait = waitStep(task.policy);
  const waits = indexesWhere(steps, (step, other) => other > index && waitsForAll(step));
  return subjectsOf(finding).flatMap((object) => {
    const workload = task.workloads.get(object);
    if (!workload) return [];
    const scales = steps.slice(0, index).filter((step) => step.op === 'scale');
    const replicas = scales.findLast((step) => isOn(step, object))?.replicas ?? workload.replicas;
    const scale = (added: number): Step => ({ op: 'scale', ...targetOf(object), replicas: replicas + added });
    const endings = [...new Set([waits[0], waits.at(-1)])].map((end) =>
      end === undefined ? [...steps, wait, scale(0)] : steps.toSpliced(end + 1, 0, scale(0)),
    );
    const counts = optionsOf(task, workload).live.filter((move) => typeof move === 'number');
    return counts.flatMap((count) => endings.map((ending) => ending.toSpliced(index, 0, scale(count), wait)));
  });
};

/** Opens a node sooner, closes one sooner so that no pod moves twice, or waits until a node is back. */
const reorder: Mend = ({ steps, index }) => {
  const cause = Math.max(0, steps.slice(0, index + 1).findLastIndex(startsPods));
  const firstStart = Math.max(0, steps.findIndex(startsPods));
  const later = indexesWhere(steps, (_, other) => other > cause).slice(0, 6);
  const cordons = indexesWhere(steps, ({ op }, other) => op === 'cordon' && other > firstStart && other <= index);
  return [
    ...cordons.slice(-2).map((from) => moved(steps, from, firstStart)),
    ...later.map((from) => moved(steps, from, cause)),
    ...later.map((to) => moved(steps, index, to)),
  ];
};

const removeStep: Mend = ({ steps, index }) => {
  const step = steps[index];
  return step && steps.length > 1 && !asserts(step) ? [steps.toSpliced(index, 1)] : [];
};

const nodeOf = ({ steps, index, finding }: Fault): string => {
  const step = steps[index];
  const named = step ? nodesOf(step) : [];
  return named.find((node) => `node/${node}` === finding.object) ?? named[0] ?? nameOf(finding.object);
};

const cordonFirst: Mend = (fault) => {
  const { steps, index, finding } = fault;
  const late = steps.findIndex((step, other) => other > index && step.op === 'cordon' && isOn(step, finding.object));
  const early = steps.slice(0, index).findLastIndex((step) => step.op === 'uncordon' && isOn(step, finding.object));
  return [
    steps.toSpliced(index, 0, { op: 'cordon', node: nodeOf(fault) }),
    ...(late < 0 ? [] : [moved(steps, late, index)]),
    ...(early < 0 ? [] : [moved(steps, early, index)]),
  ];
};

const drainFirst: Mend = (fault) => [
  fault.steps.toSpliced(fault.index, 0, { op: 'drain', node: nodeOf(fault), pace: 'budgets' }),
];

function stepFor(entry: GoalEntry): Step[] {
  const target = targetOf(objectOf(entry));
  switch (entry.field) {
    case 'unschedulable':
      return [{ op: entry.to ? 'cordon' : 'uncordon', node: entry.node }];
    case 'drained':
      return [{ op: 'drain', node: entry.node, pace: 'budgets' }];
    case 'maintained':
      return [{ op: 'maintain', node: entry.node }];
    case 'replicas':
      return [{ op: 'scale', ...target, replicas: entry.to }];
    case 'image':
      return [{ op: 'set-image', ...target, container: entry.container, image: entry.to }];
    case 'restarted':
      return [{ op: 'rollout-restart', ...target }];
    default:
      return [];
  }
}

/** Makes the setting end as the goal says, or as it was if the goal is silent. */
const reachGoal: Mend = ({ task, steps, finding }) => {
  const { object, field, name } = finding as Failure;
  const asked = task.goal.find(
    (entry) =>
      objectOf(entry) === object && entry.field === field && (!('container' in entry) || entry.container === name),
  );
  const node = task.snapshot.nodes.find((one) => `node/${one.name}` === object);
  const workload = task.workloads.get(object);
  const asItWas: GoalEntry | undefined =
    node && field === 'unschedulable'
      ? { node: node.name, field, to: node.unschedulable }
      : workload && field === 'replicas'
        ? { ...targetOf(object), field, to: workload.replicas }
        : undefined;
  const entry = asked ?? asItWas;
  return (entry ? stepFor(entry) : []).flatMap((step) => {
    const last = steps.findLastIndex((other) => isOn(other, object));
    const same = steps.findLastIndex((other) => isOn(other, object) && other.op === step.op);
    const positions = new Set([steps.length, steps.findLastIndex(waitsForAll), last + 1, last]);
    return [
      ...(same >= 0 && nodesOf(step).length === 0 ? [steps.with(same, { ...steps[same], ...step })] : []),
      ...[...positions].filter((position) => position >= 0).map((position) => steps.toSpliced(position, 0, step)),
    ];
  });
};

const shortenWaits: Mend = ({ steps, finding }) => {
  const timeoutSeconds = Math.max(1, Number((finding as Failure).needed));
  const isLong = (step: Step): boolean => step.op === 'wait' && (step.timeoutSeconds ?? Infinity) > timeoutSeconds;
  return [steps.map((step) => (isLong(step) ? { ...step, timeoutSeconds } : step))];
};

const FOR_PODS = [addWait, setOnDrain({ pace: 'budgets' }), setOnDrain({ pace: 'floors' }), reorder, addSpares];
const FOR_ROOM = [addWait, reorder];

const MENDS: Partial<Record<Reason | Trigger, Mend[]>> = {
  'not-cordoned': [cordonFirst],
  'not-empty': [drainFirst, reorder],
  'empty-dir': [reorder, deleteData],
  'not-awaited': [({ task, steps }) => [[...steps, waitStep(task.policy)]], addWait],
  'below-minimum': FOR_PODS,
  'no-ready-pod': FOR_PODS,
  'budget-blocks': [reorder, addSpares],
  'floor-blocks': [reorder, addSpares],
  'no-node': FOR_ROOM,
  'no-room': FOR_ROOM,
  preempts: FOR_ROOM,
  'quota-exceeded': FOR_ROOM,
  'overlapping-rollouts': FOR_ROOM,
  'job-out-of-retries': [reorder],
  'max-unschedulable': [reorder],
  'min-schedulable': [reorder],
  'max-wait': [shortenWaits],
  'goal-not-reached': [reachGoal],
  'change-not-in-goal': [reachGoal, removeStep],
};

/** Lists of steps that may not have this finding, the likeliest first. */
export function mendsFor(task: Task, { steps }: Plan, finding: Finding): Step[][] {
  const index = (finding.step ?? steps.length + 1) - 1;
  const mends = MENDS[causeOf(finding)] ?? [];
  return mends.flatMap((mend) => mend({ task, steps, index, finding }));
}
