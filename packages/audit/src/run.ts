import { DEFAULT_PLAN } from '@planproof/contract';
import { InputError } from '@planproof/input';
import { fingerprint } from '@planproof/runner';
import { earlyExitMatcher } from './baseline/sides.js';
import { runContextOf, type TaskContext } from './context.js';
import { type Finding, isFailure } from './findings.js';
import { inspectWork, loadCriteria, sealFindings } from './inspect.js';
import { type RunResult, resultOf, type StepReport } from './results.js';
import { attemptFindings, notRun, type PlannedStep, stepData, stepRunner, stepsOf } from './steps.js';
import { findingsOf, stepKey, Task } from './task.js';

/** Runs some steps (`2`, `NAME:2`, or `NAME` for a whole plan), or all. This is feedback: only an audit completes a task. */
export async function runSteps(context: TaskContext, names: readonly string[] = []): Promise<RunResult> {
  try {
    return await runOnTask(Task.read(context), context, names);
  } catch (error) {
    return { result: 'Failed', findings: findingsOf(error), steps: [], events: [] };
  }
}

function select(all: PlannedStep[], names: readonly string[]): PlannedStep[] {
  const onlyPlan = new Set(all.map(({ plan }) => plan)).size === 1 ? all[0]?.plan : DEFAULT_PLAN;
  const spellings = ({ plan, step }: PlannedStep): string[] => [
    plan === onlyPlan ? String(step) : stepKey(plan, step),
    stepKey(plan, step),
    plan,
  ];
  const unknown = names.find((name) => !all.some((step) => spellings(step).includes(name)));
  if (unknown !== undefined) {
    const fix = `The steps are ${all.map((step) => spellings(step)[0]).join(', ')}.`;
    throw new InputError({ cause: `there is no step "${unknown}"`, fix });
  }
  return names.length === 0 ? all : all.filter((step) => names.some((name) => spellings(step).includes(name)));
}

function waitFindings({ plan, step, dependsOn }: PlannedStep, task: Task): Finding[] {
  const pending = dependsOn.filter((id) => task.outcomes.get(stepKey(plan, id)) !== 'passed');
  return pending.map((needed) => ({ code: 'step-waits', plan, step, needed }));
}

async function runOnTask(task: Task, context: TaskContext, names: readonly string[]): Promise<RunResult> {
  const { workspace, open: terms } = task;
  const criteria = await loadCriteria(workspace);
  const now = fingerprint(workspace, terms.scope);
  const inspected = await inspectWork(terms, { root: workspace, now }, context.env);
  const findings = [...sealFindings(terms, criteria, workspace, context.env), ...inspected.findings];
  const steps: StepReport[] = [];
  if (!findings.some(isFailure)) {
    const planned = select(stepsOf(criteria.plans, terms.request), names);
    const run = runContextOf(context, workspace, criteria.config, terms.surroundings);
    const runStep = stepRunner(planned, {
      run: { ...run, isEarly: earlyExitMatcher(inspected.sides) },
      request: terms.request,
      task,
      onCheck: context.onCheck,
    });
    for (const step of planned) {
      const obstacles = [...attemptFindings(step, task, criteria.config.maxAttempts), ...waitFindings(step, task)];
      findings.push(...obstacles);
      const report = obstacles.length > 0 ? notRun(step, task) : await runStep(step);
      if (obstacles.length > 0) task.outcomes.delete(stepKey(step.plan, step.step));
      else
        task.append(report.outcome === 'passed' ? 'step-passed' : 'step-failed', {
          ...stepData(step, report),
          workspace: now.digest,
        });
      steps.push(report);
    }
  }
  return { result: resultOf(findings, steps), task: terms.request.task, findings, steps, events: task.events };
}
