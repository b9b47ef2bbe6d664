// Small plans that docs/verdicts.md shows. Each is checked when its table is made.
import { type CheckInput, check, type Plan, type Step, type Verdict } from '@planproof/kernel';
import { toSnapshot } from '@planproof/snapshot';
import { cluster, plan } from '@planproof/testkit';

export type Parts = Parameters<typeof cluster>;

/** The goal follows from the steps, unless it is given. `accept` adds to it. */
export interface Example extends Pick<CheckInput, 'policy' | 'request'>, Partial<Pick<Plan, 'goal' | 'rollback'>> {
  steps: Step[];
  accept?: Plan['goal'];
}

export function verdictOn(parts: Parts, { steps, policy, request, ...fields }: Example): Verdict {
  const objects = cluster(...parts);
  return check({ snapshot: toSnapshot(objects), plan: plan(objects, steps, fields), policy, request });
}

const inline = (value: unknown): string => `\`${JSON.stringify(value).replaceAll('"', '').replace(/[:,]/g, '$& ')}\``;

function stepText({ op, ...keys }: Step): string {
  const isOperand = (key: string): boolean => ['node', 'deployment', 'statefulset', 'replicas', 'image'].includes(key);
  const entries = Object.entries(keys).filter(([key]) => key !== 'container');
  const operands = entries.filter(([key]) => isOperand(key)).map(([, value]) => `${value}`.replace(/^shop\//, ''));
  const options = entries.filter(([key]) => !isOperand(key));
  return [op, ...operands, ...(options.length > 0 ? [inline(Object.fromEntries(options))] : [])].join(' ');
}

export function exampleText({ steps, rollback, accept, goal, policy, request }: Example): string {
  const notes = Object.entries({ Goal: goal, 'Goal adds': accept, Policy: policy, Request: request?.goal });
  return [
    steps.map(stepText).join(', '),
    ...(rollback ? [`Rollback: ${rollback.map(stepText).join(', ')}`] : []),
    ...notes.filter(([, value]) => value).map(([label, value]) => `${label}: ${inline(value)}`),
  ].join('. ');
}
