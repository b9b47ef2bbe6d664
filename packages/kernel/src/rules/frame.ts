// The `frame` rule, and the part of `rollback` that is like it: what the steps may change, and must.
import { type GoalEntry, type Setting, settingKey, settingOf } from '../formats/goal.js';
import { objectOf } from '../formats/names.js';
import type { Plan, Step } from '../formats/plan.js';
import { factsOf } from '../formats/verdict.js';
import { nodeNamed, workloadNamed } from '../model/directory.js';
import type { World } from '../model/state.js';
import { isEmpty } from '../model/whereabouts.js';
import { checkImage, checkUpToDate, findNode, findWorkload } from './input.js';

type Value = GoalEntry['to'];
type Change = Setting & { to: Value };

/** What a step sets, in the terms of a goal. */
function changeOf(step: Step): Change | undefined {
  if (step.op === 'wait') return undefined;
  const object = objectOf(step);
  switch (step.op) {
    case 'cordon':
    case 'uncordon':
      return { object, field: 'unschedulable', to: step.op === 'cordon' };
    case 'drain':
    case 'maintain':
      return { object, field: 'drained', to: true };
    case 'scale':
      return { object, field: 'replicas', to: step.replicas };
    case 'set-image':
      return { object, field: 'image', container: step.container, to: step.image };
    case 'rollout-restart':
      return { object, field: 'restarted', to: true };
  }
}

/** A setting's value in the snapshot and now. Nothing if its object does not exist. */
function valuesOf(world: World, { object, field, container = '' }: Setting): { first: Value; last: Value } | undefined {
  const [node, workload] = [nodeNamed(world, object), workloadNamed(world, object)];
  const happened = world.events.has(`${field} ${object}`);
  if (node && field === 'unschedulable') return { first: node.facts.unschedulable, last: node.cordoned };
  if (node && field === 'drained') return { first: false, last: node.cordoned ? isEmpty(world, node) : happened };
  if (workload && field === 'replicas') return { first: workload.facts.replicas, last: workload.replicas };
  const [first, last] = [workload?.facts.images[container], workload?.images[container]];
  if (field === 'image') return typeof first === 'string' && last !== undefined ? { first, last } : undefined;
  return node || workload || field === 'deleted' ? { first: false, last: happened } : undefined;
}

export function checkGoalNames(world: World, goal: readonly GoalEntry[]): void {
  for (const entry of goal) {
    const { object, container } = settingOf(entry);
    if ('node' in entry) findNode(world, entry);
    else if (entry.field !== 'deleted') findWorkload(world, object, container);
    if (entry.field !== 'image') continue;
    checkImage(world, object, entry.to);
    checkUpToDate(world, workloadNamed(world, object));
  }
}

export function checkFroms(world: World, entries: readonly GoalEntry[]): void {
  for (const entry of entries.filter(({ from }) => from !== undefined)) {
    const setting = settingOf(entry);
    const found = valuesOf(world, setting)?.first ?? entry.from;
    if (found !== entry.from)
      world.findings.fail('from-differs', setting.object, { ...factsOf(setting), needed: entry.from, found });
  }
}

export function checkFrame(world: World, { goal, steps }: Plan): void {
  const { findings } = world;
  const wanted = new Map(goal.map((entry) => [settingKey(settingOf(entry)), entry.to]));
  steps.forEach((step, index) => {
    const change = changeOf(step);
    const values = change && valuesOf(world, change);
    if (!change || !values) return;
    if (step.op === 'maintain' && wanted.has(settingKey({ ...change, field: 'maintained' }))) return;
    const target = wanted.get(settingKey(change));
    const isLeftChanged = target === undefined && values.last !== values.first && change.to === values.last;
    if (!isLeftChanged && isOnTheWay(change, values.first, target ?? values.first)) return;
    findings.place = { step: index + 1 };
    findings.fail('change-not-in-goal', change.object, { ...factsOf(change), found: change.to });
  });
  findings.place = {};
  for (const entry of goal.filter(({ field }) => field !== 'downtime')) {
    const setting = settingOf(entry);
    const values = valuesOf(world, setting);
    if (!values || entry.to === values.last) continue;
    const node = entry.field === 'drained' ? nodeNamed(world, setting.object) : undefined;
    const certain = !node || node.pods.some((pod) => pod.pinned);
    const facts = { ...factsOf(setting), needed: entry.to, found: values.last, certain };
    findings.fail('goal-not-reached', setting.object, facts);
  }
}

/** On the way a plan may cordon, and add replicas, and undo both. */
function isOnTheWay({ field, to }: Change, first: Value, target: Value): boolean {
  if (field === 'replicas') return to >= first || to >= target;
  return to === first || to === target || (field === 'unschedulable' && to === true);
}

/** Call it after the rollback has run. Each of its steps must put back a first value, and all must be back. */
export function checkRestored(world: World, { steps, rollback = [] }: Plan): void {
  const { findings } = world;
  rollback.forEach((step, index) => {
    const change = changeOf(step);
    const values = change && valuesOf(world, change);
    findings.place = { step: index + 1, inRollback: true };
    if (change && values && change.to !== values.first)
      findings.fail('rollback-does-more', change.object, factsOf(change));
  });
  findings.place = { inRollback: true };
  for (const change of steps.map(changeOf)) {
    if (!change || change.field === 'drained' || change.field === 'restarted') continue;
    const { first: needed, last: found } = valuesOf(world, change) ?? {};
    if (needed !== found) findings.fail('not-restored', change.object, { ...factsOf(change), needed, found });
  }
}
