import type { Request } from '@planproof/contract';
import type { Overlay, RunContext } from '@planproof/runner';
import type { Base, Work } from '../base/base.js';
import type { TaskContext } from '../context.js';
import type { Finding } from '../findings.js';
import type { WorkReport } from '../results.js';
import type { Sides } from './changes.js';
import { compareWithBase } from './compare.js';
import { bindingChecksOf, knownFailureMatcher, type Runs } from './runs.js';

export interface Proof {
  request: Request;
  work: Work;
  base: Base;
  sides: Sides;
  hidden: Overlay | undefined;
  run: RunContext;
  onCheck: TaskContext['onCheck'];
  /** How often it must hold, in a row. */
  rounds?: number;
  isWaived?: boolean;
}

export function changedFiles({ original, arrived }: Base, { now }: Work): WorkReport {
  const paths = [...original.keys()].sort();
  return {
    added: paths.filter((path) => !original.get(path)),
    changed: paths.filter((path) => original.get(path) && now.files.has(path)),
    removed: paths.filter((path) => !now.files.has(path)),
    arrived,
  };
}

/** Shows that work whose checks pass has done something, and lost nothing. */
export async function proveWork(
  proof: Proof,
  inWorkspace: Runs,
): Promise<{ findings: Finding[]; tests: WorkReport['tests'] }> {
  const { request, work, run, onCheck, rounds = 1, isWaived = false, ...rest } = proof;
  const checks = bindingChecksOf(request);
  const bench = { work, checks, run, onCheck, isKnown: knownFailureMatcher(request.knownFailures) };
  for (let round = 1; ; round++) {
    const compared = await compareWithBase({
      ...rest,
      bench,
      inWorkspace,
      isWaived,
      isRefactor: request.refactor === true,
    });
    if (round === rounds || compared.findings.length > 0) return compared;
  }
}
