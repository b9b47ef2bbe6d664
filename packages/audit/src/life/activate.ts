import { existsSync, realpathSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { type Criteria, type NamedPlan, planFiles, type Request, readConfig, readCriteria } from '@planproof/contract';
import { canonicalJson, EvidenceError, EvidenceLog } from '@planproof/evidence';
import { isInside, vetCheck } from '@planproof/runner';
import { readHidden, sealHidden } from '../base/hidden.js';
import { captureBaseline } from '../baseline/capture.js';
import { globMatcher } from '../baseline/globs.js';
import { acceptanceChecksOf, unmatchedGlobs } from '../baseline/pins.js';
import { runContextOf, type TaskContext } from '../context.js';
import { Refusal } from '../findings.js';
import { completionGate } from '../gate.js';
import { digestOfRequest } from '../inspect.js';
import { type CloseData, hadPassed, type RequestData, type RequestMemo, wasOpen } from '../records.js';
import type { CheckReport } from '../results.js';
import { Task } from '../task.js';
import { init } from './init.js';
import { dropPacks, fileTimeNow, setAside } from './state-files.js';
import { tryChecks, tryHidden } from './try-checks.js';

export interface NewRequest {
  request: Request;
  /** Its file, from `cwd`. */
  file: string;
  /** Allowed signers, beside those of the config. */
  approvers?: readonly string[] | undefined;
  /** A folder of hidden tests, from `cwd`. */
  hidden?: string | undefined;
}

export interface Activation {
  task: string;
  /** The task before, if this closed it. */
  closed?: string | undefined;
  isSealed: boolean;
  /** The acceptance checks, run before any work. */
  checks: Omit<CheckReport, 'failedBefore'>[];
  /** How many of their tests pass, and the failures that the request names as known. */
  tests: { passed: number; knownFailures: string[] };
  refactor: boolean;
  /** Entries of `knownFailures` that name no test that fails. */
  notFailing: string[];
  hidden?: { files: number; fail: boolean } | undefined;
  pinned: { protected: string[]; test: string[]; config: string[] };
  /** Entries of `protect` that match no file. */
  unmatched: string[];
  /** Files that the checks wrote and git does not ignore. If they do so again, an audit fails. */
  written: string[];
}

export function sourceOf(workspace: string, cwd: string, file: string): string | undefined {
  const path = existsSync(resolve(cwd, file)) ? realpathSync(resolve(cwd, file)) : '';
  return isInside(workspace, path) ? relative(workspace, path) : undefined;
}

/** The latest task, which must be closed or have a passing audit as its last word. */
export function finishedTask(context: TaskContext, next: Request): Task {
  const { workspace } = init(context);
  let task: Task;
  try {
    task = Task.read(context);
  } catch (error) {
    // `git clean -x` or a fresh clone between two tasks costs history, but hides no open work.
    const log = new EvidenceLog(workspace, { env: context.env });
    if (!(error instanceof EvidenceError) || error.code !== 'log-deleted') throw error;
    const isOtherRequest = log.remembered<RequestMemo>('request').memo?.digest !== digestOfRequest(next);
    if (wasOpen(log) && !(hadPassed(log) && isOtherRequest)) throw error;
    log.restart({ why: error.message });
    task = Task.read(context);
  }
  if (!task.isOpen) return task;
  const gate = completionGate(context.cwd, context.env);
  // Activating the same request again would pin whatever the tests have become since they passed.
  const isRepeat = digestOfRequest(task.open.request) === digestOfRequest(next);
  if (gate.state === 'no-task' || !gate.hasPassed || (isRepeat && gate.state !== 'complete')) {
    throw new Refusal([{ code: 'task-open', subject: task.open.request.task }]);
  }
  return task;
}

/** Undefined if the request reads no cluster, or none answers. */
export async function clusterIdentity({ cluster }: TaskContext, request: Request): Promise<string | undefined> {
  if (!request.goal && !acceptanceChecksOf(request).some(({ type }) => type === 'cluster')) return undefined;
  return (await cluster?.([]).catch(() => undefined))?.identity;
}

/** Runs the acceptance checks, takes the baseline, lets `placeFiles` put the task's files in place, and records it. */
export async function openTask(
  context: TaskContext,
  task: Task,
  { request, file, approvers = [], hidden: hiddenFolder }: NewRequest,
  criteria: Criteria,
  placeFiles: () => void,
): Promise<Activation> {
  const { workspace } = task;
  const hidden = hiddenFolder === undefined ? undefined : readHidden(hiddenFolder, workspace, context);
  const stale = task.isOpen && completionGate(context.cwd, context.env).state !== 'complete';
  const run = runContextOf(context, workspace, criteria.config);
  const began = await fileTimeNow(workspace);
  const { checks, atStart, tests, notFailing } = await tryChecks(request, run, context.onCheck);
  const cluster = await clusterIdentity(context, request);
  const { now, kept, ...baseline } = captureBaseline(workspace, request, criteria, context.env, atStart);
  const work = { root: workspace, now };
  const hiddenFail = hidden && (await tryHidden(hidden, request, atStart, { work, run, onCheck: context.onCheck }));

  const closed = task.isOpen ? task.open.request.task : undefined;
  if (closed !== undefined) task.append('close', { task: closed, stale } satisfies CloseData);
  placeFiles();
  const data: RequestData = {
    ...baseline,
    surroundings: { ...baseline.surroundings, cluster },
    request,
    source: sourceOf(workspace, context.cwd, file),
    startDigest: now.digest,
    base: { ...kept, hidden: hidden && sealHidden(hidden, context.env) },
    passedAtStart: checks.map(({ check, outcome }) => ({ check, passed: outcome === 'passed' })),
  };
  const earlier = task.terms?.base;
  task.append('request', data, {
    task: request.task,
    digest: digestOfRequest(request),
    approvers: [...approvers, ...criteria.config.approvers],
  });
  dropPacks(task, earlier);

  const ofKind = (wanted: string): string[] =>
    baseline.pins.files.filter(([, kind]) => kind === wanted).map(([path]) => path);
  const pinned = { protected: ofKind('protected'), test: ofKind('test'), config: ofKind('config') };
  const mayRewrite = globMatcher(criteria.config.mayRewrite);
  return {
    task: request.task,
    closed,
    isSealed: criteria.plans.length > 0 || request.requirements.length === 0,
    checks,
    tests,
    refactor: request.refactor === true,
    notFailing,
    hidden: hidden && { files: hidden.overlay.size, fail: hiddenFail === true },
    pinned,
    unmatched: unmatchedGlobs(request.protect, baseline.pins),
    written: [...now.files]
      .filter(([, { stats }]) => stats.ctimeMs >= began)
      .map(([path]) => path)
      .filter((path) => !mayRewrite(path) && !baseline.scope.kept.includes(path)),
  };
}

/** The files of plans that the task before sealed, that nobody has edited since, and that have nothing of this request. */
async function stalePlanFiles({ workspace, terms }: Task, request: Request): Promise<string[]> {
  if (!terms) return [];
  const sealed = new Set(terms.criteria.plans.map(canonicalJson));
  const descriptions = new Set(request.requirements.map(({ description }) => description));
  const isStale = (plan: NamedPlan): boolean =>
    sealed.has(canonicalJson(plan)) &&
    plan.task !== request.task &&
    !plan.requirements.some((it) => descriptions.has(typeof it === 'string' ? it : it.description));
  const files = planFiles(workspace);
  return (await readCriteria(workspace)).plans.filter(isStale).map(({ name }) => files.get(name) as string);
}

/** Opens a task. From here on the request, the tests and the surroundings are the person's, until they amend. */
export async function activate(context: TaskContext, next: NewRequest): Promise<Activation> {
  for (const check of acceptanceChecksOf(next.request)) await vetCheck(check, next.file);
  const task = finishedTask(context, next.request);
  const stale = await stalePlanFiles(task, next.request);
  const criteria = { plans: [], config: await readConfig(task.workspace) };
  return openTask(context, task, next, criteria, () => setAside(task.workspace, stale));
}
