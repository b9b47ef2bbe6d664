import {
  namedInWait,
  nameOf,
  nodesOf,
  objectOf,
  type Plan,
  type Policy,
  type Snapshot,
  type Step,
  type Verdict,
  waitsForAll,
} from '@planproof/kernel';
import { type CheckedScript, checkScript } from './check.js';
import type { Kuberc } from './kuberc.js';

const quoted = (word: string): string => (/^[\w./:=@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** `deployment/shop/cart` as kubectl names it. */
function argumentsFor(object: string): string[] {
  const [kind, namespace = '', name] = object.split('/');
  return [`${kind}/${name}`, '-n', namespace];
}

const isAwaitable = (object: string): boolean => /^(deployment|statefulset)\//.test(object);

/** kubectl has no maintenance, and its only assertion is the count before a scale. */
function isExpressible(step: Step): boolean {
  const asserts = [...(step.pre ?? []), ...(step.post ?? [])];
  const [first] = step.pre ?? [];
  const isCurrentCount = step.op === 'scale' && first?.field === 'replicas' && objectOf(first) === objectOf(step);
  return step.op !== 'maintain' && asserts.length === (isCurrentCount ? 1 : 0);
}

function commandOf(step: Exclude<Step, { op: 'wait' }>, deletesPods: boolean): string[] {
  switch (step.op) {
    case 'drain':
      return [
        'drain',
        ...nodesOf(step),
        '--ignore-daemonsets',
        ...(step.deleteEmptyDirData ? ['--delete-emptydir-data'] : []),
        ...(deletesPods ? ['--force'] : []),
      ];
    case 'scale':
      return [
        'scale',
        ...argumentsFor(objectOf(step)),
        `--replicas=${step.replicas}`,
        ...(step.pre ?? []).map(({ equals }) => `--current-replicas=${equals}`),
      ];
    case 'set-image':
      return ['set', 'image', ...argumentsFor(objectOf(step)), `${step.container}=${step.image}`];
    case 'rollout-restart':
      return ['rollout', 'restart', ...argumentsFor(objectOf(step))];
    default:
      return [step.op, nameOf(objectOf(step))];
  }
}

function sourceOf({ steps, goal }: Plan, verdict: Verdict): string {
  const deletesPods = goal.some(({ field }) => field === 'deleted');
  const disturbed = verdict.workloads.map(({ object }) => object).filter(isAwaitable);
  const moving = new Set<string>();
  const commands = steps.flatMap((step) => {
    if (step.op !== 'wait') {
      for (const object of step.op === 'drain' ? disturbed : [objectOf(step)].filter(isAwaitable)) moving.add(object);
      return [commandOf(step, deletesPods)];
    }
    const timeout = step.timeoutSeconds === undefined ? [] : [`--timeout=${step.timeoutSeconds}s`];
    return (waitsForAll(step) ? [...moving] : namedInWait(step)).map((object) => {
      moving.delete(object);
      return ['rollout', 'status', ...argumentsFor(object), ...timeout];
    });
  });
  const lines = commands.map((words) => ['kubectl', ...words.map(quoted)].join(' '));
  return ['#!/usr/bin/env bash', 'set -euo pipefail', '', ...lines, ''].join('\n');
}

export type WrittenScript =
  /** The first step that kubectl has no command for, counted from 1. */
  | { inexpressibleStep: number }
  /** `checked` is the script's own verdict. It can be worse than the plan's: kubectl has no `pace: floors`. */
  | { source: string; checked: CheckedScript };

/** A plan's steps as a kubectl script, without its rollback. `verdict` is the plan's, and says what its drains move. */
export function writeScript(
  plan: Plan,
  verdict: Verdict,
  snapshot: Snapshot,
  policy?: Policy,
  kuberc?: Kuberc,
): WrittenScript {
  const index = plan.steps.findIndex((step) => !isExpressible(step));
  if (index >= 0) return { inexpressibleStep: index + 1 };
  const source = sourceOf(plan, verdict);
  const request = { goal: plan.goal.filter(({ field }) => field !== 'maintained') };
  return { source, checked: checkScript({ source, name: plan.metadata.name, snapshot, policy, request, kuberc }) };
}
