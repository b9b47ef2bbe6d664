import { sealedHidden } from './base/hidden.js';
import { unmatchedGlobs } from './baseline/pins.js';
import { earlyExitMatcher } from './baseline/sides.js';
import { runContextOf, type TaskContext } from './context.js';
import { type Finding, isFailure } from './findings.js';
import { freezeWorkspace, requirementOutcomes, runFrozen } from './frozen.js';
import { digestOfRequest, inspectWork, loadCriteria, sealFindings, sourceFindings } from './inspect.js';
import type { AuditData, RequestData } from './records.js';
import { type AuditResult, resultOf, type StepReport } from './results.js';
import { criteriaFilesDigest, stateIdOf } from './state-id.js';
import { attemptFindings, notRun, PASSES_IN_A_ROW, stepData, stepsOf } from './steps.js';
import { changedFiles, type Proof } from './table/prove.js';
import { findingsOf, Task } from './task.js';

/** Checks the evidence, the seal and the pins, runs every check again with the workspace frozen, compares the work with its base, and records it. */
export async function audit(context: TaskContext): Promise<AuditResult> {
  let task: Task | undefined;
  try {
    task = Task.read(context);
    return await auditTask(task, context);
  } catch (error) {
    return { result: 'Failed', findings: findingsOf(error), steps: [], requirements: [], events: task?.events ?? [] };
  }
}

/** A task that kept no base has only this much to show that any work was done. */
const idleFindings = ({ base, startDigest, passedAtStart }: RequestData, digest: string): Finding[] =>
  !base && digest === startDigest && passedAtStart.every(({ passed }) => passed) ? [{ code: 'no-work' }] : [];

async function auditTask(task: Task, context: TaskContext): Promise<AuditResult> {
  const { workspace, open: terms } = task;
  const { request, scope, surroundings, pins } = terms;
  const criteriaDigest = criteriaFilesDigest(workspace);
  const criteria = await loadCriteria(workspace);
  const planned = stepsOf(criteria.plans, request);
  const freeze = await freezeWorkspace(workspace, scope, criteria.config);
  const { digest, files } = freeze.start;
  const work = { root: workspace, now: freeze.start };

  const { base, sides, changedInputs, ...inspected } = await inspectWork(terms, work, context.env);
  const findings = [
    ...sealFindings(terms, criteria, workspace, context.env),
    ...planned.flatMap((step) => attemptFindings(step, task, criteria.config.maxAttempts)),
    ...inspected.findings,
    ...(await sourceFindings(terms, workspace)),
    ...idleFindings(terms, digest),
  ];

  // After such a failure the checks may be the agent's own, or outside their sandbox, so none runs.
  let steps = planned.map((step) => notRun(step, task));
  let tests: NonNullable<AuditResult['work']>['tests'];
  if (!findings.some(isFailure)) {
    const { onCheck, env } = context;
    const run = {
      ...runContextOf(context, workspace, criteria.config, surroundings),
      isEarly: earlyExitMatcher(sides),
    };
    const proof: Proof | undefined = base && {
      ...{ request, work, base, sides, run, onCheck },
      hidden: sealedHidden(terms.base?.hidden, env),
      rounds: task.doubtedOn.has(digest) ? PASSES_IN_A_ROW : 1,
      isWaived: terms.base?.waived === digest,
    };
    const ran = await runFrozen(planned, freeze, { run, task, request, digest, onCheck }, proof);
    ({ steps, tests } = ran);
    findings.push(...ran.findings);
    if (criteriaFilesDigest(workspace) !== criteriaDigest) findings.push({ code: 'criteria-changed' });
  }

  const result = resultOf(findings, steps);
  const record = task.append(
    'audit',
    {
      result,
      stateId: stateIdOf(digest, criteriaDigest, task.requestSeq),
      workspace: digest,
      findings,
      steps: planned.map((step, index) => stepData(step, steps[index] as StepReport)),
    } satisfies AuditData,
    result,
  );

  return {
    result,
    task: request.task,
    findings,
    requirements: requirementOutcomes(request, planned, steps),
    steps,
    events: task.events,
    passedAtStart: terms.passedAtStart,
    work: base && { ...changedFiles(base, work), refactor: request.refactor, tests },
    workspace: {
      digest,
      files: files.size,
      pinned: pins.files.filter(([, kind]) => kind !== 'input').length,
      leftOut: [...freeze.leftOut].sort(),
      changedInputs,
      unmatched: unmatchedGlobs(request.protect, pins),
      isolated: criteria.config.isolate,
    },
    requestDigest: digestOfRequest(request),
    record,
  };
}
