import {
  API_VERSION,
  acceptsHarm,
  check,
  type Plan,
  type Policy,
  policySchema,
  type RequestedGoal,
  type Rule,
  type Snapshot,
  type Verdict,
} from '@planproof/kernel';
import type { WriteStep } from '../manifests/check.js';
import type { ManifestFacts } from '../manifests/format.js';
import { factsOf } from './facts.js';
import type { CheckResult, ScriptFacts, UnaccountedLine } from './format.js';
import { goalOfSteps } from './goal.js';
import type { Invocation } from './shell/session.js';
import { runShell } from './shell/shell.js';
import { type KubeContext, scriptFactsOf, type Translation, translate } from './translate.js';

export interface ScriptInput extends Invocation {
  source: string;
  /** For the plan's metadata. */
  name?: string | undefined;
  snapshot: Snapshot;
  policy?: Policy | undefined;
  request?: RequestedGoal | undefined;
  context?: KubeContext | undefined;
}

export interface CheckedScript {
  /** What the script does up to its first unaccounted line. It can have no steps. */
  plan: Plan;
  verdict: Verdict;
  script: ScriptFacts;
  /** If it has writes that no plan can express. `plan` then has only its other steps, whose lines are `planLines`. */
  writes?: { manifests: ManifestFacts; planLines: number[] };
}

/** Rules that no later line can mend. */
const BROKEN_FOR_GOOD: Rule[] = [
  'input',
  'accepted',
  'scope',
  'protected',
  'assertions',
  'no-orphans',
  'local-data',
  'budget',
  'never-zero',
];

/**
 * The policy may call an emptyDir scratch, but kubectl refuses a node that holds any. With nothing accepted, the
 * kernel's `local-data` rule finds those drains, also where the pod has only just moved there.
 */
export function refusedDrains(
  { snapshot, policy }: ScriptInput,
  { steps, lines }: Translation,
  checkWith: (policy: Policy) => Verdict,
): UnaccountedLine[] {
  const mayRefuse = (step: WriteStep | undefined): boolean => step?.op === 'drain' && !step.deleteEmptyDirData;
  const hasEmptyDirs =
    steps.some(({ op }) => op === 'sync') || snapshot.shapes.some(({ emptyDirs }) => emptyDirs.length > 0);
  if (!steps.some(mayRefuse) || !hasEmptyDirs) return [];
  const { failures } = checkWith({ ...(policy ?? policySchema.parse({})), scratchVolumes: [], allowDataLoss: [] });
  const emptied = new Set(failures.filter(({ reason }) => reason === 'empty-dir').map(({ step = 1 }) => step - 1));
  return [...emptied]
    .filter((index) => mayRefuse(steps[index]))
    .map((index) => ({ trigger: 'script-refused', name: '--delete-emptydir-data', line: lines[index] ?? 1 }));
}

/** With a line that is not accounted for, only what no later line can mend still counts. */
export function limitedBy(unaccounted: readonly UnaccountedLine[], verdict: Verdict): Verdict {
  if (unaccounted.length === 0) return verdict;
  const failures = verdict.failures.filter(({ rule, step }) => BROKEN_FOR_GOOD.includes(rule) && step !== undefined);
  return { ...verdict, result: failures.length > 0 ? 'Refuted' : 'Unknown', failures };
}

/** For a translation with no sync. */
export function checkAsPlan(input: ScriptInput, translation: Translation): CheckedScript {
  const { name = 'script', snapshot, policy, request } = input;
  const { forcesDrains, unaccounted } = translation;
  const steps = translation.steps.filter((step) => step.op !== 'sync');
  const goal = goalOfSteps(steps, factsOf(snapshot));
  // A script has no goal in which to accept harm, so it takes that from the person's request.
  const harm = request?.goal.filter((entry) => acceptsHarm(entry) && (entry.field !== 'deleted' || forcesDrains)) ?? [];
  const plan: Plan = { apiVersion: API_VERSION, kind: 'Plan', metadata: { name }, goal: [...goal, ...harm], steps };

  // The kernel takes no plan without steps, and a wait alone changes nothing.
  const verdict = check({
    snapshot,
    plan: steps.length > 0 ? plan : { ...plan, steps: [{ op: 'wait' }] },
    policy,
    request,
  });
  const keepingData = { ...plan, goal: plan.goal.filter(({ field }) => field !== 'dataLoss') };
  if (verdict.result === 'Proved') {
    unaccounted.unshift(
      ...refusedDrains(input, translation, (strict) => check({ snapshot, plan: keepingData, policy: strict })),
    );
  }
  return { plan, verdict: limitedBy(unaccounted, verdict), script: scriptFactsOf(translation) };
}

/**
 * Checks a kubectl script as the plan that it amounts to. It is Proved only if every line is accounted for.
 * A write that no step of a plan can express, such as `kubectl apply`, needs `checkScriptWrites`.
 */
export function checkScript(input: ScriptInput): CheckedScript {
  const { source, snapshot, context = {} } = input;
  const cluster = factsOf(snapshot);
  return checkAsPlan(input, translate(runShell(source, cluster, input, context.namespace), cluster, context));
}

/** One verdict, in which each finding has its line and each unaccounted line is an unknown. */
export function resultOf({ plan, verdict, writes, script: { unaccounted, ...script } }: CheckedScript): CheckResult {
  const withLine = <Finding extends { step?: number | undefined }>(finding: Finding): Finding =>
    finding.step === undefined ? finding : { ...finding, line: script.lines[finding.step - 1] };
  return {
    ...verdict,
    failures: verdict.failures.map(withLine),
    unknowns: [
      ...verdict.unknowns.map(withLine),
      ...unaccounted.map((found) => ({ ...found, object: 'script' as const })),
    ],
    script: { ...script, goal: plan.goal },
    ...(writes && { manifests: writes.manifests }),
  };
}
