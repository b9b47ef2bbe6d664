/** Holds Proved to hostile runs of long plans on large clusters, where the kernel relies on its summary. */
import { type CheckOptions, check, type Step, type Verdict } from '@planproof/kernel';
import { isWorkload, qualified, wait } from '@planproof/testkit';
import { type BuiltCase, build, type Case } from '../generator/cases.js';
import { seededDice } from '../generator/dice.js';
import { adversaryOf, TACTICS } from '../generator/large/adversary.js';
import { largeCluster } from '../generator/large/cluster.js';
import { longPlan } from '../generator/large/plan.js';
import { type Run, runOnce } from '../oracle/runner.js';
import { inputOf } from './compare.js';

interface LargeResult {
  seed: number;
  shape: string;
  nodes: number;
  /** Absent if the kernel proved no part of the plan. */
  proved?: { runs: number; evictions: number };
  /** How a run showed Proved or a `lowestReady` wrong. */
  defect?: string;
}

export function compareLarge(seed: number): LargeResult {
  const dice = seededDice(seed);
  const isPaced = dice.chance(70);
  const { parts, policy } = largeCluster(dice, isPaced);
  const { shape, rounds } = longPlan(dice, parts, isPaced);
  // Forced on from the first drain, the summary also meets the workloads that a plan moves only early.
  const options = dice.chance(50) ? { summariseAbove: 0 } : {};
  const result = { seed, shape, nodes: parts.filter(({ kind }) => kind === 'Node').length };
  const found = mostThatIsProved({ parts, policy }, rounds, options, dice.chance(30));
  if (!found) return result;

  const { built, verdict } = found;
  const runs = TACTICS.map((tactic) => runOnce(built, (model) => adversaryOf(tactic, dice, model)));
  const [defect] = runs.flatMap((run, index) => defectsOf(run, verdict).map((text) => `${TACTICS[index]}: ${text}`));
  const proved = { runs: runs.length, evictions: runs.reduce((sum, { evictions }) => sum + evictions, 0) };
  return { ...result, proved, ...(defect && { defect }) };
}

export function defectsOf({ breach, at, workloads }: Run, verdict: Verdict): string[] {
  if (breach) return [`${breach.object} breaks ${breach.rule} at ${at}`];
  const predicted = new Map(verdict.workloads.map(({ object, lowestReady }) => [object, lowestReady]));
  return workloads
    .filter(({ object, readyBefore, lowestReady }) => lowestReady < (predicted.get(object) ?? readyBefore))
    .map(({ object, lowestReady }) => `${object} falls to ${lowestReady} ready, below its lowestReady`);
}

const MAX_ATTEMPTS = 6;

/**
 * Takes out only what the kernel objects to: a workload that fails, or the rounds from a late failure
 * on. What is left lies at the edge of what the kernel proves, which is where a wrong bound shows.
 */
function mostThatIsProved(
  cluster: Omit<Case, 'steps'>,
  allRounds: Step[][],
  options: CheckOptions,
  cutsForTeams: boolean,
): { built: BuiltCase; verdict: Verdict } | undefined {
  let [parts, rounds] = [cluster.parts, allRounds];
  for (let attempt = 0; attempt < MAX_ATTEMPTS && rounds.length > 0; attempt++) {
    const built = build({ ...cluster, parts, steps: [...rounds.flat(), wait()] });
    const verdict = check(inputOf(built), options);
    if (verdict.result === 'Proved') return { built: { ...built, harms: verdict.harms }, verdict };

    const findings = [...verdict.failures, ...verdict.unknowns];
    const roundOf = rounds.flatMap((round, index) => round.map(() => index));
    const roundAt = (step: number | undefined): number => roundOf[(step ?? 1) - 1] ?? rounds.length - 1;
    const cuts = findings
      .filter(({ object }) => object.includes('/shop/') || cutsForTeams)
      .map(({ step }) => roundAt(step))
      .filter((round) => round >= allRounds.length / 4);
    const end = Math.min(rounds.length, ...cuts);
    const blamed = new Set(
      findings
        .filter(({ step }) => roundAt(step) < end)
        .flatMap((finding) => [finding.object, ...(('related' in finding && finding.related) || [])])
        .map((object) => object.replace(/^\w+\//, '')),
    );
    parts = parts.filter((part) => !isWorkload(part) || !blamed.has(qualified(part.name)));
    rounds = rounds.slice(0, end).map((round) => round.filter((step) => !namesAny(step, blamed)));
  }
  return undefined;
}

const namesAny = (step: Step, names: Set<string>): boolean =>
  Object.values(step)
    .flat()
    .some((value) => typeof value === 'string' && names.has(value));
