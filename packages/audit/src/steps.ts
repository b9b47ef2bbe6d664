import {
  type Check,
  checkKey,
  checksOfPlans,
  describeCheck,
  edgesOf,
  inGraphOrder,
  isProcessCheck,
  type NamedPlan,
  type Request,
} from '@planproof/contract';
import { sha256 } from '@planproof/evidence';
import { type CheckResult, type RunContext, runCheck } from '@planproof/runner';
import type { TaskContext } from './context.js';
import type { Finding } from './findings.js';
import type { StepData } from './records.js';
import { type CheckReport, type StepReport, worstOf } from './results.js';
import { bindingChecksOf, knownFailureMatcher, labelOf, withKnownFailures } from './table/runs.js';
import { stepKey, type Task } from './task.js';

/** Holds the check of a request's goal. No file can have this plan name. */
const GOAL_PLAN = '(goal)';

export interface PlannedStep extends Omit<StepReport, 'outcome' | 'checks'> {
  covers: string[];
  /** In order: the outputs that it needs, its own checks, its own outputs. */
  checks: { id: string; check: Check; of?: string }[];
}

/** Every step of every plan in an order that the graph allows, and the request's goal if no step checks it. */
export function stepsOf(plans: readonly NamedPlan[], { goal, task }: Request): PlannedStep[] {
  const identified = (plan: string, step: number, checks: { check: Check; of?: string }[]): PlannedStep['checks'] =>
    checks.map((it) => ({ ...it, id: sha256(`${stepKey(plan, step)} ${it.of} ${checkKey(it.check)}`).slice(0, 16) }));
  const steps = plans.flatMap(({ name: plan, steps }) => {
    const edges = edgesOf(steps);
    return inGraphOrder(steps).map<PlannedStep>(({ id, title, covers, verify, outputs, requires_outputs }) => {
      const needed = requires_outputs.flatMap(
        ({ step, name }) => steps.find((it) => it.id === step)?.outputs.filter((it) => it.name === name) ?? [],
      );
      const ofOutputs = (list: typeof outputs) =>
        list.flatMap((it) => it.verify.map((check) => ({ check, of: it.name })));
      const checks = [...ofOutputs(needed), ...verify.map((check) => ({ check })), ...ofOutputs(outputs)];
      return {
        plan,
        step: id,
        title,
        covers,
        dependsOn: [...(edges.get(id) ?? [])],
        checks: identified(plan, id, checks),
      };
    });
  });
  const check: Check | undefined = goal && { type: 'cluster', goal };
  if (!check || checksOfPlans(plans).some((it) => checkKey(it) === checkKey(check))) return steps;
  const checks = identified(GOAL_PLAN, 1, [{ check }]);
  return [...steps, { plan: GOAL_PLAN, step: 1, title: task, covers: [], dependsOn: [], checks }];
}

export function notRun({ plan, step, title, dependsOn, checks }: PlannedStep, task?: Task): StepReport {
  const reports = checks.map<CheckReport>(({ id, check, of }) => ({
    check: describeCheck(check),
    of,
    outcome: 'not-run',
    failedBefore: task?.failedChecks.get(id) ?? 0,
  }));
  return { plan, step, title, dependsOn, outcome: 'not-run', checks: reports };
}

export function attemptFindings({ plan, step }: PlannedStep, task: Task, cap = Infinity): Finding[] {
  const isSpent = (task.failedRuns.get(stepKey(plan, step)) ?? 0) >= cap;
  return isSpent ? [{ code: 'attempts-used', plan, step, needed: cap }] : [];
}

/** A check that has failed on this very workspace may pass by chance. */
export const PASSES_IN_A_ROW = 3;
/** As many failed tests as a record and a report name. */
const MAX_NAMED = 50;
/** What `found` holds for any other cause may come from a file or a cluster. */
const PLAIN_CAUSES =
  /^(?:exit-code|signal|timeout|output-.*|tests-failed|ended-early|not-started|left-process|no-file)$/;

export interface StepRunner {
  run: RunContext;
  request: Request;
  task?: Task | undefined;
  /** The workspace's, where an earlier failure on it is to count. */
  digest?: string;
  onCheck: TaskContext['onCheck'];
  afterProcess?(check: string): Promise<void>;
  /** Gets the result of each acceptance check. Such a command then runs once, however many steps have it. */
  results?: Partial<Record<string, CheckResult>>;
}

/** A result as reports give it: of its tests, only the names of those that fail. */
export function reportOf(check: Check, { tests, isCut, ...result }: CheckResult): Omit<CheckReport, 'failedBefore'> {
  const failures = tests?.filter(({ status }) => status === 'failed' && result.outcome !== 'passed') ?? [];
  const failedTests = [...new Set(failures.map((test) => labelOf(test)).filter(Boolean))].slice(0, MAX_NAMED);
  return { check: describeCheck(check), ...result, ...(failedTests.length > 0 && { failedTests }) };
}

/** Returns a function that runs one of these steps, and counts its checks among all of theirs. */
export function stepRunner(
  all: readonly PlannedStep[],
  { run, request, task, digest, onCheck, afterProcess, results }: StepRunner,
): (step: PlannedStep) => Promise<StepReport> {
  const total = all.reduce((sum, step) => sum + step.checks.length, 0);
  const isKnown = knownFailureMatcher(request.knownFailures);
  const asked = new Set(bindingChecksOf(request).map(checkKey));
  const passesFor = (check: Check): number =>
    digest && isProcessCheck(check) && task?.failedOn.get(digest)?.has(describeCheck(check)) ? PASSES_IN_A_ROW : 1;
  const runUntilSure = async (check: Check): Promise<CheckResult> => {
    for (let pass = 1; ; pass++) {
      const result = withKnownFailures(check, await runCheck(check, run), isKnown);
      if (isProcessCheck(check)) await afterProcess?.(describeCheck(check));
      if (result.outcome !== 'passed' || pass === passesFor(check)) return result;
    }
  };

  let number = 0;
  return async (step) => {
    const report = notRun(step, task);
    for (const [index, { check, of }] of step.checks.entries()) {
      const [entry, key] = [report.checks[index] as CheckReport, checkKey(check)];
      onCheck?.({ check: entry.check, number: ++number, total });
      const result = (of === undefined && isProcessCheck(check) && results?.[key]) || (await runUntilSure(check));
      if (results && asked.has(key)) results[key] = result;
      Object.assign(entry, reportOf(check, result));
      if (result.outcome === 'passed' && passesFor(check) > 1) entry.passesInARow = passesFor(check);
    }
    return { ...report, outcome: worstOf(report.checks.map(({ outcome }) => outcome)) };
  };
}

export const stepData = (planned: PlannedStep, { plan, step, outcome, checks }: StepReport): StepData => ({
  plan,
  step,
  outcome,
  checks: checks.map(({ check, outcome, cause, found, failedTests }, index) => ({
    id: planned.checks[index]?.id ?? '',
    check,
    outcome,
    cause,
    found: PLAIN_CAUSES.test(cause ?? '') ? found : undefined,
    failedTests,
  })),
});
