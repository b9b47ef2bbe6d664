import { readlinkSync, realpathSync } from 'node:fs';
import { join, posix, relative, resolve } from 'node:path';
import { CONFIG_FILE, DEFAULT_PLAN, planFor, readConfig, readRequest } from '@planproof/contract';
import { findWorkspace, sha256 } from '@planproof/evidence';
import { InputError } from '@planproof/input';
import { captureScope, git, listWorkspace, splitPaths, trackedFiles, vetCheck } from '@planproof/runner';
import type { Base, Work } from './base/base.js';
import { CommitFiles } from './base/commit.js';
import { readHidden } from './base/hidden.js';
import { acceptanceChecksOf, comparePins, PinPolicy, reportPathsOf, unmatchedGlobs } from './baseline/pins.js';
import { reachOf } from './baseline/reach.js';
import { earlyExitMatcher, sidesOf, unsettled } from './baseline/sides.js';
import { runContextOf, type TaskContext } from './context.js';
import { aboutFiles, type Finding, isAcceptable, isFailure } from './findings.js';
import { freezeWorkspace, requirementOutcomes, runFrozen } from './frozen.js';
import { digestOfRequest } from './inspect.js';
import { type AuditResult, resultOf } from './results.js';
import { notRun, stepsOf } from './steps.js';
import { Changes, type Sides } from './table/changes.js';
import { changedFiles } from './table/prove.js';

export interface BaseAuditOptions {
  /** Text that may hold the code by which a reviewer accepts the changed tests, such as a pull request's labels. */
  accept?: string | undefined;
  /** A folder of hidden tests. */
  hidden?: string | undefined;
}

/** The request and the config of a commit. */
async function readTerms(files: CommitFiles, requestFile: string) {
  if (!files.modes.has(requestFile)) {
    const fix = 'Commit the request to the base branch first. A request that comes with the work proves nothing.';
    throw new InputError({ file: requestFile, cause: 'the base commit has no such file', fix });
  }
  files.checkOut([requestFile, CONFIG_FILE]);
  const request = await readRequest(requestFile, { cwd: files.folder });
  const checks = acceptanceChecksOf(request);
  for (const check of checks) await vetCheck(check, requestFile);
  return { request, checks, config: await readConfig(files.folder) };
}

/** The ignore rules and the pins of a commit. */
function readPins(files: CommitFiles, { request, checks }: Awaited<ReturnType<typeof readTerms>>) {
  const { folder, modes, env } = files;
  const paths = [...modes.keys()];
  files.checkOut(paths.filter((path) => /(^|\/)(\.gitignore|package\.json)$/.test(path)));
  const policy = new PinPolicy(request.protect, checks, reachOf(checks, folder, env.PATH));
  const pinned = paths.filter((path) => policy.kindOf(path));
  files.checkOut(pinned);
  // The pin of a link covers the file behind it.
  const links = paths.filter((path) => modes.get(path) === 'l');
  const targetOf = (path: string): string => posix.join(posix.dirname(path), readlinkSync(join(folder, path)));
  files.checkOut(links.filter((path) => policy.kindOf(path)).map(targetOf));
  return { policy, rules: captureScope(folder, env).rules, pins: { ...policy.pin(folder, pinned), links } };
}

/** Names the work's tests and test config as they are, so that an acceptance does not outlive the next push. */
function acceptCodeOf(base: Base, work: Work, sides: Sides): string {
  const { sealedTests } = new Changes(work, base, sides);
  const paths = [...base.sealed].filter(([path, it]) => sealedTests.has(path) || sides.isOtherConfig(path, it));
  const state = paths.map(([path]) => [path, work.now.files.get(path)?.digest]);
  return `planproof:${sha256(JSON.stringify(state.sort())).slice(0, 32)}`;
}

/** The audit for CI. The request and the sealed tests come from a commit; it needs no key, plan or evidence. */
export async function auditAgainstBase(
  context: TaskContext,
  requestPath: string,
  ref: string,
  options: BaseAuditOptions = {},
): Promise<AuditResult> {
  const root = findWorkspace(context.cwd);
  const call = { cwd: root, env: context.env };
  const commit = git(['rev-parse', '--verify', '--end-of-options', `${ref}^{commit}`], call);
  if (!commit) {
    const fix =
      'Run this in a git work tree that has the base branch. In GitHub Actions, check out with fetch-depth: 0.';
    throw new InputError({ cause: `git knows no commit "${ref}" here`, fix });
  }
  const hidden = options.hidden === undefined ? undefined : readHidden(options.hidden, root, context).overlay;
  // What the base branch has gained since the work left it is not the work's to answer for.
  const fork = git(['merge-base', commit, 'HEAD'], call) ?? commit;
  const tip = new CommitFiles(root, context.env, commit);
  const forked = fork === commit ? tip : new CommitFiles(root, context.env, fork);
  try {
    const terms = await readTerms(tip, relative(root, resolve(realpathSync(context.cwd), requestPath)));
    const { request, config, checks } = terms;
    const { policy, rules, pins } = readPins(forked, terms);
    const listed = new Set(listWorkspace(root, { rules, kept: [] }).files);
    const kept = trackedFiles(root, context.env).filter((path) => !listed.has(path));
    const freeze = await freezeWorkspace(root, { rules, kept, reports: reportPathsOf(checks) }, config);
    const work = { root, now: freeze.start };

    // The base has only a submodule's commit, so that is what is compared.
    const own = [...work.now.files.keys()].filter((path) => !forked.submodules.some((it) => path.startsWith(`${it}/`)));
    const original = forked.versionsOf([...forked.changedPaths(), ...own.filter((path) => !forked.modes.has(path))]);
    const sides = sidesOf(pins, work);
    const plain: Base = { original, sealed: original, atStart: {}, isAccepted: false, arrived: 0, moved: new Set() };
    const acceptCode = acceptCodeOf(plain, work, sides);
    const isAccepted = options.accept?.includes(acceptCode) === true;
    const base = isAccepted ? { ...plain, sealed: new Map(), isAccepted } : plain;

    const compared = comparePins(root, pins, request.protect, work.now, own);
    const findings = unsettled(compared.findings, { request, checks }, { base: plain, work, sides }).filter(
      (finding) => !isAccepted || !isAcceptable(finding),
    );
    findings.push(...submoduleFindings(forked, policy));
    const gained = splitPaths(git(['diff-tree', '-r', '--name-only', '-z', fork, commit], call));
    if (gained.some((path) => policy.kindOf(path) === 'test')) findings.push({ code: 'behind-base', subject: ref });

    const planned = stepsOf([{ ...planFor(request), name: DEFAULT_PLAN }], request);
    if (planned.length === 0) findings.push({ code: 'nothing-to-check' });
    const { onCheck } = context;
    const run = { ...runContextOf(context, root, config), isEarly: earlyExitMatcher(sides) };
    const ran = findings.some(isFailure)
      ? { steps: planned.map((step) => notRun(step)), findings: [], tests: undefined }
      : await runFrozen(
          planned,
          freeze,
          { run, request, onCheck },
          { request, work, base, sides, hidden, run, onCheck },
        );
    findings.push(...ran.findings);

    return {
      result: resultOf(findings, ran.steps),
      task: request.task,
      findings,
      requirements: requirementOutcomes(request, planned, ran.steps),
      steps: ran.steps,
      events: [],
      work: { ...changedFiles(base, work), refactor: request.refactor, tests: ran.tests },
      workspace: {
        digest: work.now.digest,
        files: work.now.files.size,
        pinned: pins.files.filter(([, kind]) => kind !== 'input').length,
        leftOut: [...freeze.leftOut].sort(),
        changedInputs: compared.changedInputs,
        unmatched: unmatchedGlobs(request.protect, pins),
        isolated: config.isolate,
      },
      requestDigest: digestOfRequest(request),
      base: commit,
      review: isAccepted || findings.some(isAcceptable) ? { code: acceptCode, accepted: isAccepted } : undefined,
    };
  } finally {
    tip.close();
    forked.close();
  }
}

function submoduleFindings({ root, env, commit, submodules }: CommitFiles, policy: PinPolicy): Finding[] {
  return submodules.flatMap((folder) => {
    const kind = policy.kindOf(`${folder}/_`);
    const diff = ['diff', '--quiet', '--ignore-submodules=none', commit, '--', folder];
    if (!kind || git(diff, { cwd: root, env }) !== undefined) return [];
    return aboutFiles(kind === 'protected' ? 'protected-changed' : 'test-changed', [folder]);
  });
}
