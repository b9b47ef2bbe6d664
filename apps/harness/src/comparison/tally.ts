import { isWorkload, placesOf } from '@planproof/testkit';
import { type Case, caseNumber } from '../generator/cases.js';
import { type Examined, examine } from './examine.js';

/** The cases that CI runs. */
export const CI_CASES = 4000;

export interface Tally {
  /** The number of cases for each `GROUP/NAME/OUTCOME`. */
  counts: Record<string, number>;
  /** The first few case numbers for each `OUTCOME/CAUSE`. */
  examples: Record<string, number[]>;
}

const KEPT_EXAMPLES = 20;

export function tallyCases(from: number, count: number, maxStates?: number): Tally {
  const tally: Tally = { counts: {}, examples: {} };
  for (let seed = from; seed < from + count; seed++) {
    const testCase = caseNumber(seed);
    let comparison: Examined;
    try {
      comparison = examine(testCase, maxStates);
    } catch (cause) {
      throw new Error(`case ${seed} cannot be compared`, { cause });
    }
    const { outcome, cause } = comparison;
    for (const label of labelsOf(testCase, comparison)) addCount(tally, `${label}/${outcome}`, 1);
    addExamples(tally, `${outcome}/${cause}`, [seed]);
  }
  return tally;
}

export function mergeTallies(tallies: Tally[]): Tally {
  const total: Tally = { counts: {}, examples: {} };
  for (const { counts, examples } of tallies) {
    for (const [key, count] of Object.entries(counts)) addCount(total, key, count);
    for (const [key, seeds] of Object.entries(examples)) addExamples(total, key, seeds);
  }
  return total;
}

function addCount({ counts }: Tally, key: string, count: number): void {
  counts[key] = (counts[key] ?? 0) + count;
}

function addExamples({ examples }: Tally, key: string, seeds: number[]): void {
  examples[key] = [...(examples[key] ?? []), ...seeds].slice(0, KEPT_EXAMPLES);
}

function labelsOf(testCase: Case, { labels, cause }: Examined): string[] {
  return [
    'all/cases',
    ...labels,
    `cause/${cause}`,
    `shape/${testCase.shape}`,
    ...(testCase.themes ?? []).map((theme) => `theme/${theme}`),
    ...[...new Set(featuresOf(testCase))].map((feature) => `feature/${feature}`),
  ];
}

const FEATURE_OF_OPTION: Record<string, string> = {
  apart: 'anti-affinity',
  near: 'affinity',
  spread: 'topology spread',
  nodeSelector: 'node selector',
  taints: 'taint',
  tolerates: 'toleration',
  hostPort: 'host port',
  priority: 'priority',
  emptyDir: 'emptyDir',
  volumes: 'volume for each pod',
  sidecarCpu: 'injected sidecar',
  recreate: 'Recreate',
  parallel: 'Parallel',
  paused: 'paused, OnDelete or partition',
  onDelete: 'paused, OnDelete or partition',
  partition: 'paused, OnDelete or partition',
  apps: 'shared budget',
  cordoned: 'cordoned node',
  dead: 'dead node',
};

function featuresOf({ parts, steps, rollback, accept }: Case): string[] {
  return [
    ...steps.flatMap((step) => (step.op === 'drain' ? `drain, pace ${step.pace ?? 'none'}` : step.op)),
    ...(steps.some(({ pre, post }) => pre || post) ? ['assertion'] : []),
    ...(rollback ? ['rollback'] : []),
    ...(accept?.length ? ['accepted harm'] : []),
    ...parts.flatMap((part) => [
      ...(part.kind === 'Node' ? [] : [part.kind === 'Pod' ? 'bare or static pod' : part.kind]),
      ...Object.keys(part).flatMap((option) => FEATURE_OF_OPTION[option] ?? []),
      ...(isWorkload(part) ? placesOf(part).flatMap(({ state }) => (state ? `${state} pod` : [])) : []),
    ]),
  ];
}
