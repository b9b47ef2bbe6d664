import { check, policySchema, type Verdict } from '@planproof/kernel';
import { toSnapshot } from '@planproof/snapshot';
import type { Part } from '@planproof/testkit';
import { type CheckedWrites, checkManifests } from '@planproof/translate';
import { type BuiltCase, build, type Case } from '../generator/cases.js';
import { releasesOf } from '../generator/sync/manifests.js';
import { type Answer, cleanRun, explore } from '../oracle/explore.js';
import type { Move } from '../oracle/state.js';

/** The ways in which the kernel can be wrong. A refusal of a safe plan is a loss too, but one that is measured. */
export const DEFECTS = ['unsound', 'wrong-certain'] as const;

export interface Comparison {
  outcome: (typeof DEFECTS)[number] | 'refused-safe' | 'proved-safe' | 'refused-unsafe' | 'too-large';
  /** What groups like outcomes: the rule that the oracle saw broken, or the kernel's first reason. */
  cause: string;
  verdict: Verdict;
  answer: Answer;
  /** The run that shows the kernel wrong. */
  witness?: Move[];
}

export const isDefect = ({ outcome }: Pick<Comparison, 'outcome'>): boolean =>
  DEFECTS.some((defect) => defect === outcome);

type Input = Pick<BuiltCase, 'objects' | 'plan' | 'policy'>;
export const inputOf = ({ objects, plan, policy }: Input): Parameters<typeof check>[0] => ({
  snapshot: toSnapshot(objects),
  plan,
  policy: policySchema.parse(policy),
});
export const verdictOf = (input: Input): Verdict => check(inputOf(input));

export function checkedSync(
  { parts, objects, policy }: BuiltCase,
  { after, accept }: NonNullable<BuiltCase['sync']>,
): CheckedWrites {
  // An object that stays as it is costs a merge and writes nothing. The lab's syncs have whole releases.
  const changed = (some: Part[], others: Part[]): Part[] =>
    some.filter((one) => one.kind === 'Node' || !others.includes(one));
  const release = releasesOf(changed(parts, after), changed(after, parts), objects);
  return checkManifests({ live: objects, ...release, policy, accept });
}

/** Only a drain that follows some other movement of pods can find a workload to summarise. */
function canSummarise({ plan: { steps, rollback = [] } }: Input): boolean {
  const moves = [...steps, ...rollback].filter(({ op }) =>
    ['drain', 'scale', 'set-image', 'rollout-restart'].includes(op),
  );
  return moves.slice(1).some(({ op }) => op === 'drain');
}

export function compare(testCase: Case, maxStates?: number): Comparison {
  const built = build(testCase);
  // What the executor waits for depends on what the verdict announces.
  const answers = new Map<string, Answer>();
  const judged = (verdict: Verdict): Comparison => {
    const harms = verdict.harms?.filter(({ kind }) => kind === 'preempted' || kind === 'returns');
    const key = JSON.stringify(harms ?? []);
    const answer = answers.get(key) ?? explore({ ...built, harms }, { maxStates });
    answers.set(key, answer);
    return { verdict, answer, ...judge({ ...built, harms }, verdict, answer, maxStates) };
  };
  if (built.sync) return judged(checkedSync(built, built.sync).verdict);
  const input = inputOf(built);
  const plain = judged(check(input));
  if (isDefect(plain) || !canSummarise(built)) return plain;
  // The summary that the kernel falls back on for large plans may refuse more, but must be as sound.
  const summarised = judged(check(input, { summariseAbove: 0 }));
  return isDefect(summarised) ? { ...summarised, cause: `${summarised.cause} with summariseAbove 0` } : plain;
}

export function judge(
  built: BuiltCase,
  verdict: Verdict,
  answer: Answer,
  maxStates?: number,
): Omit<Comparison, 'verdict' | 'answer'> {
  if (answer.found === 'too-large') return { outcome: 'too-large', cause: verdict.result };
  if (verdict.result === 'Proved') {
    if (answer.found === 'unsafe') return { outcome: 'unsound', cause: answer.breach.rule, witness: answer.run };
    const isHonest = answer.workloads.every(({ object, readyBefore, lowestReady }) => {
      const predicted = verdict.workloads.find((workload) => workload.object === object);
      return lowestReady >= (predicted?.lowestReady ?? readyBefore);
    });
    return isHonest ? { outcome: 'proved-safe', cause: '' } : { outcome: 'unsound', cause: 'lowestReady' };
  }

  // A pod that moves counts as down until the plan has waited for it, so luck with quick pods does not undo `certain`.
  // `settled` is about the plan itself, so for that rule one run with a late pod is enough.
  const certain = verdict.failures.find(
    ({ certain, reason }) => certain && (reason !== 'not-awaited' || answer.found === 'safe'),
  );
  const witness = certain && cleanRun(built, { slowPods: true, maxStates });
  if (certain && Array.isArray(witness)) return { outcome: 'wrong-certain', cause: certain.reason, witness };
  if (answer.found === 'unsafe') return { outcome: 'refused-unsafe', cause: answer.breach.rule };
  return { outcome: 'refused-safe', cause: verdict.failures[0]?.reason ?? verdict.unknowns[0]?.trigger ?? '' };
}
