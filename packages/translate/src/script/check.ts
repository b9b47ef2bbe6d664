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
import { factsOf } from './facts.js';
import type { CheckResult, ScriptFacts, UnaccountedLine } from './format.js';
import { goalOfSteps } from './goal.js';
import type { Invocation } from './shell/session.js';
import { type KubeContext, translate } from './translate.js';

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
}

/** Rules that no later line can mend. */
const BROKEN_FOR_GOOD: Rule[] = [
  'input',
  'scope',
  'protected',
  'assertions',
  'no-orphans',
  'local-data',
  'budget',
  'never-zero',
];

/**
 * The policy may call an emptyDir scratch, but kubectl refuses a node that holds any. With no scratch names, the
 * kernel's `local-data` rule finds those drains, also where the pod has only just moved there.
 */
function refusedDrains({ snapshot, policy }: ScriptInput, plan: Plan, lines: number[]): UnaccountedLine[] {
  const mayRefuse = plan.steps.some((step) => step.op === 'drain' && !step.deleteEmptyDirData);
  if (!mayRefuse || snapshot.shapes.every(({ emptyDirs }) => emptyDirs.length === 0)) return [];
  const strict = { ...(policy ?? policySchema.parse({})), scratchVolumes: [], allowDataLoss: [] };
  const goal = plan.goal.filter(({ field }) => field !== 'dataLoss');
  const { failures } = check({ snapshot, plan: { ...plan, goal }, policy: strict });
  const emptied = failures.filter(({ reason }) => reason === 'empty-dir').map(({ step = 1 }) => step);
  const steps = new Set(emptied.filter((step) => plan.steps[step - 1]?.op === 'drain'));
  return [...steps].map((step) => ({
    trigger: 'script-refused',
    name: '--delete-emptydir-data',
    line: lines[step - 1] ?? 1,
  }));
}

/** Checks a kubectl script as the plan that it amounts to. It is Proved only if every line is accounted for. */
export function checkScript(input: ScriptInput): CheckedScript {
  const { source, name = 'script', snapshot, policy, request, context = {} } = input;
  const cluster = factsOf(snapshot);
  const { steps, forcesDrains, ...script } = translate(source, cluster, context, input);
  // A script has no goal in which to accept harm, so it takes that from the person's request.
  const harm = request?.goal.filter((entry) => acceptsHarm(entry) && (entry.field !== 'deleted' || forcesDrains)) ?? [];
  const plan: Plan = {
    apiVersion: API_VERSION,
    kind: 'Plan',
    metadata: { name },
    goal: [...goalOfSteps(steps, cluster), ...harm],
    steps,
  };

  // The kernel takes no plan without steps, and a wait alone changes nothing.
  const verdict = check({
    snapshot,
    plan: steps.length > 0 ? plan : { ...plan, steps: [{ op: 'wait' }] },
    policy,
    request,
  });
  if (verdict.result === 'Proved') script.unaccounted.unshift(...refusedDrains(input, plan, script.lines));
  if (script.unaccounted.length === 0) return { plan, verdict, script };
  const failures = verdict.failures.filter(({ rule, step }) => BROKEN_FOR_GOOD.includes(rule) && step !== undefined);
  return { plan, script, verdict: { ...verdict, result: failures.length > 0 ? 'Refuted' : 'Unknown', failures } };
}

/** One verdict, in which each finding has its line and each unaccounted line is an unknown. */
export function resultOf({ plan, verdict, script: { unaccounted, ...script } }: CheckedScript): CheckResult {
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
  };
}
