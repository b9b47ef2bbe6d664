import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  type Criteria,
  coverageBreaches,
  DEFAULT_PLAN,
  isBinding,
  PLAN_FILE,
  planFor,
  type Request,
  readRequest,
  spellOutCheck,
  weakenings,
} from '@planproof/contract';
import { canonicalJson } from '@planproof/evidence';
import { InputError } from '@planproof/input';
import { fingerprint, vetCheck } from '@planproof/runner';
import { readHidden, sealHidden } from '../base/hidden.js';
import { captureBaseline } from '../baseline/capture.js';
import { acceptanceChecksOf } from '../baseline/pins.js';
import type { TaskContext } from '../context.js';
import { aboutFiles, type Finding, isAcceptable, isFromRuns, isWaivable } from '../findings.js';
import { digestOfRequest, inspectWork, loadCriteria } from '../inspect.js';
import type { RequestData } from '../records.js';
import { Changes } from '../table/changes.js';
import { Task } from '../task.js';
import { clusterIdentity, type NewRequest, sourceOf } from './activate.js';
import { diffsOf } from './diffs.js';
import { approve, assertCanApprove, type Person, type RequestSummary } from './person.js';
import { dropPacks, REQUEST_FILE, setAside, writeStateFile } from './state-files.js';

export interface Amendment {
  task: string;
  /** False if the plans do not cover the new request, and must be edited and sealed. */
  isSealed: boolean;
  accepted: Finding[];
}

/** Whether the plans are only what `start` makes of a request, so that they can follow it. */
const isGenerated = ({ plans }: Criteria, request: Request): boolean =>
  canonicalJson(plans) === canonicalJson([{ ...planFor(request), name: DEFAULT_PLAN }]);

/** The requirements and the fields that differ. */
function requestChanges(before: Request, after: Request): Finding[] {
  if (digestOfRequest(before) === digestOfRequest(after)) return [];
  const kept = new Set(after.requirements.map(canonicalJson));
  const related = [
    ...before.requirements.filter((it) => !kept.has(canonicalJson(it))).map(({ id }) => id),
    ...after.requirements.filter(({ id }) => !before.requirements.some((it) => it.id === id)).map(({ id }) => id),
    ...(['task', 'goal', 'mayAlso', 'protect', 'refactor', 'knownFailures'] as const).filter(
      (key) => canonicalJson([before[key]]) !== canonicalJson([after[key]]),
    ),
  ];
  return [{ code: 'request-changed', related }];
}

const summaryOf = ({ requirements, goal, protect, refactor, knownFailures }: Request): RequestSummary => ({
  goal,
  protect,
  refactor,
  knownFailures,
  requirements: requirements.map(({ acceptance_checks, ...rest }) => ({
    ...rest,
    checks: acceptance_checks.map(spellOutCheck),
  })),
});

/** What the person adds to a request with no edit of its file. */
export interface Additions {
  refactor?: boolean | undefined;
  knownFailures?: readonly string[] | undefined;
}

function withAdditions(
  request: Request,
  { refactor, knownFailures = [] }: Additions,
  source: string | undefined,
): Request {
  if (!refactor && knownFailures.length === 0) return request;
  if (source !== undefined && source !== REQUEST_FILE) {
    const fix = 'Set `refactor` or `knownFailures` there, and run `planproof request amend`.';
    throw new InputError({ file: source, cause: 'the request has a file of its own', fix });
  }
  const known = [...new Set([...(request.knownFailures ?? []), ...knownFailures.map((it) => it.trim())])].filter(
    Boolean,
  );
  return { ...request, ...(refactor && { refactor }), ...(known.length > 0 && { knownFailures: known }) };
}

/** What the person accepts of the work: the pins, the tests, and what the last audit of this workspace could not settle. */
async function reviewWork(task: Task, env: TaskContext['env']) {
  const work = { root: task.workspace, now: fingerprint(task.workspace, task.open.scope) };
  const { findings, base, sides } = await inspectWork(task.open, work, env);
  const audited = task.lastAudit?.workspace === work.now.digest ? task.lastAudit.findings.filter(isFromRuns) : [];
  const doubts = audited.filter((finding) => isAcceptable(finding) || isWaivable(finding));
  if (!base) return { findings, digest: work.now.digest, isSealedAnew: false, isWaived: false };
  const tests = [...new Changes(work, base, sides).sealedTests.keys()].sort();
  const pinned = findings
    .filter(({ code }) => /^(?:test|protected)-/.test(code))
    .flatMap(({ related = [] }) => related);
  const edited = tests.filter((path) => base.sealed.get(path) && !pinned.includes(path));
  const named = doubts.flatMap(({ related = [] }) => related);
  return {
    findings: [
      ...findings,
      ...aboutFiles(
        'test-changed',
        edited.filter((path) => !named.includes(path)),
      ),
      ...doubts,
    ],
    // A protected file can be one of secrets.
    diffs: await diffsOf(
      [...tests, ...pinned.filter((path) => !task.open.scope.kept.includes(path))],
      base.sealed,
      work,
    ),
    digest: work.now.digest,
    isSealedAnew: edited.length + pinned.length > 0 || doubts.some(isAcceptable),
    isWaived: doubts.some(isWaivable),
  };
}

/**
 * The person accepts a new request, and the plans, tests and surroundings as they are now.
 * With no request given, it is read again from its file.
 */
export async function amend(
  context: TaskContext,
  person: Person,
  next: Partial<NewRequest> & Additions = {},
): Promise<Amendment> {
  const task = Task.read(context);
  const { workspace, open: terms } = task;
  assertCanApprove(person, task.approvers);
  const source = next.file === undefined ? terms.source : sourceOf(workspace, context.cwd, next.file);
  const hasSource = source !== undefined && existsSync(join(workspace, source));
  const written = next.request ?? (hasSource ? await readRequest(source, { cwd: workspace }) : terms.request);
  const request = withAdditions(written, next, source);
  const hidden = next.hidden === undefined ? undefined : readHidden(next.hidden, workspace, context);
  if (!terms.base && hidden) {
    throw new InputError({
      cause: 'this task kept no base, which hidden tests need',
      fix: 'Close it, and start a new one.',
    });
  }
  for (const check of acceptanceChecksOf(request)) await vetCheck(check, next.file ?? source ?? '');

  const onDisk = await loadCriteria(workspace);
  const changes = requestChanges(terms.request, request);
  const follows = changes.length > 0 && isGenerated(onDisk, terms.request) && request.requirements.some(isBinding);
  const plans = follows ? [{ ...planFor(request), name: DEFAULT_PLAN }] : onDisk.plans;
  const isSealed = coverageBreaches(request, plans).length === 0;
  const criteria = { plans: isSealed ? plans : [], config: onDisk.config };

  // Both are taken before the question, so that nothing which changes while the person reads is accepted unseen.
  const { now, kept, ...baseline } = captureBaseline(workspace, request, criteria, context.env);
  const { findings, diffs, digest, isSealedAnew, isWaived } = await reviewWork(task, context.env);
  if (hidden) findings.push({ code: 'hidden-replaced' });
  const cluster = (await clusterIdentity(context, request)) ?? terms.surroundings.cluster;
  if ((terms.surroundings.cluster ?? cluster) !== cluster) findings.push({ code: 'cluster-changed' });
  const accepted = [...changes, ...weakenings(terms.criteria, onDisk), ...findings];
  const proposal = {
    action: 'amend' as const,
    task: request.task,
    request: changes.length > 0 ? summaryOf(request) : undefined,
    accepted,
    diffs,
  };
  const approval = await approve(person, task.approvers, proposal, workspace);

  const { startDigest, passedAtStart } = terms;
  const data: RequestData = {
    ...baseline,
    surroundings: { ...baseline.surroundings, cluster },
    request,
    source,
    startDigest,
    passedAtStart,
    base: terms.base && {
      ...terms.base,
      ...(isSealedAnew && { accepted: kept }),
      ...(isWaived && { waived: digest }),
      ...(hidden && { hidden: sealHidden(hidden, context.env) }),
    },
    amendment: { ...approval, accepted },
  };
  // Approvers from outside the config stay as they were at activation: the agent can edit where they came from.
  const approvers = [
    ...task.approvers.filter((it) => !terms.criteria.config.approvers.includes(it)),
    ...criteria.config.approvers,
  ];
  task.append('request', data, { task: request.task, digest: digestOfRequest(request), approvers });
  dropPacks(task, terms.base);
  if (request !== written && source !== undefined) {
    setAside(workspace, [REQUEST_FILE]);
    writeStateFile(workspace, REQUEST_FILE, request);
  }
  if (follows) {
    setAside(workspace, [PLAN_FILE]);
    writeStateFile(workspace, PLAN_FILE, planFor(request));
  }
  return { task: request.task, isSealed, accepted };
}
