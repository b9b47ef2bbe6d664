// Steps and a snapshot in the terms of a goal, for the rules that compare the two.
import { type GoalEntry, type Setting, settingKey } from '../formats/goal.js';
import { objectsOf, type Step } from '../formats/plan.js';
import type { Facts } from '../formats/verdict.js';
import { nodeFacts, type SnapshotIndex, workloadFacts } from '../state/snapshot-index.js';

export type Value = GoalEntry['to'];

export interface Change extends Setting {
  to: Value;
}

export function changesOf(step: Step): Change[] {
  const set = (field: Setting['field'], to: Value, container?: string): Change[] =>
    objectsOf(step).map((object) => ({ object, field, to, container }));
  switch (step.op) {
    case 'cordon':
      return set('unschedulable', true);
    case 'uncordon':
      return set('unschedulable', false);
    case 'drain':
    case 'maintain':
      return set('drained', true);
    case 'scale':
      return set('replicas', step.replicas);
    case 'set-image':
      return set('image', step.image, step.container);
    case 'rollout-restart':
      return set('restarted', true);
    case 'wait':
      return [];
  }
}

/** A setting's value in the snapshot, where no event has happened yet. Nothing if its object does not exist. */
export function firstValue(index: SnapshotIndex, { object, field, container = '' }: Setting): Value | undefined {
  const node = nodeFacts(index, object);
  const workload = workloadFacts(index, object);
  if (field === 'unschedulable') return node?.unschedulable;
  if (field === 'replicas') return workload?.replicas;
  if (field === 'image')
    return workload && Object.hasOwn(workload.images, container) ? workload.images[container] : undefined;
  return node || workload || field === 'deleted' ? false : undefined;
}

/** Each setting's value after these steps. */
export function valuesAfter(index: SnapshotIndex, steps: readonly Step[]): (setting: Setting) => Value | undefined {
  const values = new Map<string, Value>();
  for (const step of steps) {
    for (const change of changesOf(step)) {
      const { object, field, to } = change;
      values.set(settingKey(change), to);
      // As in the simulation, a missing cordon is one failure and no more.
      if (field === 'drained') values.set(settingKey({ object, field: 'unschedulable' }), true);
      if (step.op === 'maintain') values.set(settingKey({ object, field: 'maintained' }), true);
    }
  }
  return (setting) => {
    const first = firstValue(index, setting);
    return first === undefined ? undefined : (values.get(settingKey(setting)) ?? first);
  };
}

/** How a failure names a setting. */
export const factsOf = ({ field, container }: Setting): Facts =>
  container === undefined ? { field } : { field, name: container };
