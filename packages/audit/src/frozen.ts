import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { type Config, checkKey, type Request } from '@planproof/contract';
import { type Change, Freeze, type Scope } from '@planproof/runner';
import { globMatcher } from './baseline/globs.js';
import type { Finding } from './findings.js';
import { type AuditResult, type Outcome, resultOf, type StepReport, type WorkReport, worstOf } from './results.js';
import { type PlannedStep, type StepRunner, stepRunner } from './steps.js';
import { type Proof, proveWork } from './table/prove.js';

// What an audit with state and one without have in common.

export const freezeWorkspace = (root: string, scope: Scope, { mayRewrite }: Config): Promise<Freeze> =>
  Freeze.begin(root, scope, mayRewrite.length > 0 ? globMatcher(mayRewrite) : undefined);

/** Python trusts bytecode whose source has the right size and mtime, so it could run code that is in no file. */
function dropBytecode({ root, scope, start }: Freeze): void {
  for (const folder of start.leftOut.filter((path) => /(^|\/)__pycache__\/$/.test(path))) {
    if (scope.kept.some((path) => path.startsWith(folder))) continue;
    try {
      rmSync(join(root, folder), { recursive: true });
    } catch {
      // It is read-only or another user's, so the caller could not have planted it.
    }
  }
}

/** Runs every step, compares work that passes them with its base, and finds each change that was made to the workspace meanwhile. */
export async function runFrozen(
  planned: PlannedStep[],
  freeze: Freeze,
  runner: StepRunner,
  proof: Proof | undefined,
): Promise<{ steps: StepReport[]; findings: Finding[]; tests: WorkReport['tests'] }> {
  const findings: Finding[] = [];
  const note = (changes: Change[], name?: string): void => {
    for (const kind of new Set(changes.map((change) => change.kind))) {
      const related = changes.filter((change) => change.kind === kind).map(({ path }) => path);
      findings.push({ code: `workspace-${kind}`, name, related });
    }
  };
  dropBytecode(freeze);
  const results = {};
  const afterProcess = async (check: string): Promise<void> => note(await freeze.sweep(), check);
  const run = stepRunner(planned, { ...runner, results, afterProcess });
  const steps: StepReport[] = [];
  for (const step of planned) steps.push(await run(step));
  const proved = proof && resultOf(findings, steps) === 'Passed' ? await proveWork(proof, results) : undefined;
  note(await freeze.finish());
  return { steps, findings: [...findings, ...(proved?.findings ?? [])], tests: proved?.tests };
}

/** A requirement has passed when each step that covers it has, and each of its acceptance checks ran in one. */
export function requirementOutcomes(
  request: Request,
  planned: PlannedStep[],
  steps: StepReport[],
): AuditResult['requirements'] {
  return request.requirements.map(({ id, description, priority, acceptance_checks }) => {
    const covering = planned.filter(({ covers }) => covers.includes(id));
    const keys = new Set(covering.flatMap(({ checks }) => checks.map(({ check }) => checkKey(check))));
    const outcomes = covering.map<Outcome>((step) => steps[planned.indexOf(step)]?.outcome ?? 'not-run');
    if (!acceptance_checks.every((check) => keys.has(checkKey(check)))) outcomes.push('not-run');
    return { id, description, priority, outcome: worstOf(outcomes) };
  });
}
