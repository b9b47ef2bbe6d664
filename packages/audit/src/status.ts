import { readCriteria } from '@planproof/contract';
import type { TaskContext } from './context.js';
import type { Finding } from './findings.js';
import { completionGate } from './gate.js';
import { sealFindings } from './inspect.js';
import type { Status } from './results.js';
import { notRun, stepsOf } from './steps.js';
import { findingsOf, stepKey, Task } from './task.js';

/** Where the task stands, from the evidence alone. It runs no check and writes nothing. */
export async function status(context: TaskContext): Promise<Status> {
  let task: Task;
  try {
    task = Task.read(context);
  } catch (error) {
    return { state: 'untrusted', findings: findingsOf(error), steps: [], events: [] };
  }
  const gate = completionGate(context.cwd, context.env);
  if (gate.state === 'no-task' || !task.isOpen)
    return { state: 'no-task', findings: [], steps: [], events: task.events };

  const criteria = await readCriteria(task.workspace);
  const stale: Finding[] = gate.hasPassed && gate.state !== 'complete' ? [{ code: 'audit-stale' }] : [];
  const sealed = sealFindings(task.open, criteria, task.workspace, context.env);
  const checked = new Map(gate.refusal?.steps.flatMap(({ checks }) => checks).map(({ id, ...result }) => [id, result]));
  return {
    state: gate.state,
    task: gate.task,
    // An audit's findings have those of the seal among them.
    findings: gate.refusal?.findings ?? [...sealed, ...stale],
    steps: stepsOf(criteria.plans, task.open.request).map((step) => {
      const report = notRun(step, task);
      return {
        ...report,
        outcome: task.outcomes.get(stepKey(step.plan, step.step)) ?? 'not-run',
        checks: report.checks.map((check, at) => ({ ...check, ...checked.get(step.checks[at]?.id ?? '') })),
      };
    }),
    why: gate.why,
    events: task.events,
  };
}
