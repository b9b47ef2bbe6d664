import { inspect } from 'node:util';
import type { Step, Verdict } from '@planproof/kernel';
import type { Case } from '../generator/cases.js';
import { type Answer, describeRun } from '../oracle/explore.js';
import type { Comparison } from './compare.js';

export const inline = (value: unknown): string => inspect(value, { depth: null, breakLength: Infinity, compact: true });
const describeStep = (step: Step): string =>
  Object.entries(step)
    .map(([key, value]) =>
      typeof value === 'object' || typeof value === 'boolean' ? `${key}=${inline(value)}` : value,
    )
    .join(' ');

const describeSteps = (steps: Step[]): string =>
  steps.map((step, index) => `${index + 1} ${describeStep(step)}`).join('; ');

export function describeCase({ parts, steps, rollback, shape: _, themes: __, ...rest }: Case): string[] {
  return [
    ...parts.map(({ kind, name, ...options }) => `${kind} ${name} ${inline(options)}`.replace(/ \{\}$/, '')),
    ...(steps.length > 0 ? [`plan: ${describeSteps(steps)}`] : []),
    ...(rollback ? [`rollback: ${describeSteps(rollback)}`] : []),
    ...Object.entries(rest).map(([key, value]) => `${key}: ${inline(value)}`),
  ];
}

const lows = (workloads: { object: string; lowestReady: number }[]): string =>
  workloads.map(({ object, lowestReady }) => `${object} ≥ ${lowestReady}`).join(', ');

function describeVerdict({ result, failures, unknowns, workloads, harms = [] }: Verdict): string[] {
  return [
    `kernel: ${result} ${lows(workloads)}`,
    ...[...failures, ...unknowns, ...harms].map((finding) => `  ${inline(finding)}`),
  ];
}

function describeAnswer(answer: Answer): string {
  if (answer.found === 'safe') return `safe ${lows(answer.workloads)}`;
  return answer.found === 'unsafe' ? `breaks ${answer.breach.rule} for ${answer.breach.object}` : 'too many states';
}

export function describeComparison(testCase: Case, { verdict, answer, witness }: Comparison): string {
  const run = witness ?? (answer.found === 'unsafe' ? answer.run : []);
  const label = answer.found === 'unsafe' && run === answer.run ? 'run' : 'clean run';
  return [
    ...describeCase(testCase),
    ...describeVerdict(verdict),
    `oracle: ${describeAnswer(answer)}`,
    ...(run.length > 0 ? [`  ${label}: ${describeRun(run).join('; ')}`] : []),
  ].join('\n');
}
