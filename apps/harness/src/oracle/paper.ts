/** The rules that the plan's text settles, the same in every run: `scope`, `protected`, `limits`, `frame` and `rollback`. */
import type { GoalEntry, Step } from '@planproof/kernel';
import { imageOf, replicasOf } from '@planproof/testkit';
import type { Breach } from './state.js';
import { breachOfWrites } from './sync.js';
import { idOf, namesIn, nodeNamed, type Question, type World, workloadNamed } from './world.js';

export const breachOnPaper = (world: World, question: Question): Breach | undefined =>
  breachOfWrites(world, question) ??
  breachOfPolicy(world, question) ??
  breachOfFrame(world, question) ??
  breachOfRollback(world, question);

function breachOfPolicy(world: World, { plan, policy }: Question): Breach | undefined {
  const cordoned = new Set(world.nodes.filter(({ part }) => part.cordoned).map(({ part }) => part.name));
  for (const [index, step] of [...plan.steps, ...(plan.rollback ?? [])].entries()) {
    // A rollback only puts back what was there, so no limit holds it.
    const { maxReplicas = Infinity, maxUnschedulableNodes = Infinity } =
      (index < plan.steps.length && policy.limits) || {};
    if (step.op === 'wait') continue;
    if (step.op === 'cordon' || step.op === 'uncordon' || step.op === 'drain' || step.op === 'maintain') {
      for (const object of namesIn(step)) {
        if (policy.managedNodes?.includes(object) === false) return { rule: 'scope', object };
        if (step.op === 'uncordon') cordoned.delete(object);
        if (step.op === 'cordon' && !cordoned.has(object) && cordoned.add(object).size > maxUnschedulableNodes)
          return { rule: 'limits', object };
      }
      continue;
    }
    const { object, name, namespace } = workloadNamed(world, step);
    if (policy.managedNamespaces?.includes(namespace) === false) return { rule: 'scope', object };
    if (policy.protectedWorkloads?.includes(name)) return { rule: 'protected', object };
    if (step.op === 'scale' && step.replicas > maxReplicas) return { rule: 'limits', object };
  }
  return undefined;
}

type Value = string | number | boolean;
/** A field of an object, in the shape that a goal names it. */
type Field = Exclude<GoalEntry, { field: 'deleted' | 'dataLoss' }>;

function breachOfFrame(world: World, { plan }: Question): Breach | undefined {
  const writes = plan.steps.flatMap(writeOf);
  const goal = plan.goal.filter((entry): entry is Field => !['deleted', 'downtime', 'dataLoss'].includes(entry.field));
  // A goal that has a node drained also lets the plan maintain it.
  const isImplied = (write: Field): boolean =>
    write.field === 'maintained' && goal.some((entry) => entry.field === 'drained' && entry.node === write.node);
  // A count may go down and back to make room for a rollout.
  const isRolledOut = (object: string): boolean =>
    goal.some((entry) => (entry.field === 'restarted' || entry.field === 'image') && idOf(entry) === object);
  for (const field of [...goal, ...writes.filter((write) => !isImplied(write))]) {
    const object = labelOf(field);
    const before = valueBefore(world, field);
    const values = writes.filter((write) => labelOf(write) === object).map(({ to }) => to);
    const { from = before, to = before } = goal.find((entry) => labelOf(entry) === object) ?? {};
    const isOnTheWay = (value: Value): boolean =>
      value === before ||
      value === to ||
      (field.field === 'unschedulable' && value === true) ||
      (field.field === 'replicas' && (+value > Math.min(+before, +to) || isRolledOut(idOf(field))));
    if (from !== before || (values.at(-1) ?? before) !== to || !values.every(isOnTheWay))
      return { rule: 'frame', object };
  }
  return undefined;
}

function breachOfRollback(world: World, { plan: { steps, rollback } }: Question): Breach | undefined {
  if (!rollback) return undefined;
  const [done, undone] = [steps.flatMap(writeOf), rollback.flatMap(writeOf)];
  const isLeft = (write: Field): boolean =>
    ['unschedulable', 'replicas', 'image'].includes(write.field) &&
    [...done, ...undone].findLast((last) => labelOf(last) === labelOf(write))?.to !== valueBefore(world, write);
  const wrong = done.find(isLeft) ?? undone.find((write) => write.to !== valueBefore(world, write));
  return wrong && { rule: 'rollback', object: labelOf(wrong) };
}

const labelOf = (entry: Field): string => `${'node' in entry ? entry.node : idOf(entry)} ${entry.field}`;

function writeOf(step: Step): Field[] {
  switch (step.op) {
    case 'cordon':
    case 'uncordon':
      return [{ node: step.node, field: 'unschedulable', to: step.op === 'cordon' }];
    case 'drain':
    case 'maintain':
      return namesIn(step).map((node) => ({ node, field: step.op === 'drain' ? 'drained' : 'maintained', to: true }));
    case 'scale':
      return [{ ...step, field: 'replicas', to: step.replicas }];
    case 'set-image':
      return [{ ...step, field: 'image', to: step.image }];
    case 'rollout-restart':
      return [{ ...step, field: 'restarted', to: true }];
    case 'wait':
      return [];
  }
}

function valueBefore(world: World, entry: Field): Value {
  if (entry.field === 'unschedulable') return !!nodeNamed(world, entry.node).part.cordoned;
  if (entry.field === 'replicas') return replicasOf(workloadNamed(world, entry).part);
  return entry.field === 'image' && imageOf(workloadNamed(world, entry).part);
}
