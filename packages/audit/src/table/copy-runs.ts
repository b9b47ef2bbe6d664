import { type Check, checkKey, describeCheck } from '@planproof/contract';
import { type Overlay, type RunContext, runCheck, WorkspaceCopy } from '@planproof/runner';
import type { Work } from '../base/base.js';
import type { Progress, TaskContext } from '../context.js';
import { type IsKnown, type Runs, withKnownFailures } from './runs.js';

export interface Bench {
  work: Work;
  checks: readonly Check[];
  run: RunContext;
  isKnown: IsKnown;
  onCheck: TaskContext['onCheck'];
}

/** Runs the checks on other states of the workspace, in one copy that is made when it is first needed. */
export class CopyRuns {
  #copy: WorkspaceCopy | undefined;

  constructor(readonly bench: Bench) {}

  async on(overlay: Overlay, against: Progress['against']): Promise<Runs> {
    const { work, run, isKnown, onCheck } = this.bench;
    this.#copy ??= new WorkspaceCopy(work.root, work.now, run.env);
    this.#copy.lay(overlay);
    const context = { ...run, workspace: this.#copy.root, copyOf: work.root };
    const checks = this.bench.checks.filter(({ type }) => type !== 'cluster');
    const runs: Runs = {};
    for (const [index, check] of checks.entries()) {
      onCheck?.({ check: describeCheck(check), number: index + 1, total: checks.length, against });
      runs[checkKey(check)] = withKnownFailures(check, await runCheck(check, context), isKnown);
    }
    return runs;
  }

  close(): void {
    this.#copy?.remove();
  }
}
