import { stripVTControlCharacters } from 'node:util';
import type { ProcessCheck } from '@planproof/contract';
import { checkEnvironment, environmentInCopy, movedTo } from '../process/environment.js';
import { argvOf, findProgram } from '../process/programs.js';
import { didStartInSandbox, sandboxed } from '../process/sandbox.js';
import { spawnFresh } from '../process/spawn.js';
import { type CheckResult, type EarlyExit, failed, PASSED, type RunContext } from '../result.js';
import { TestListener } from '../tests/listener.js';
import type { TestReport } from '../tests/report.js';
import { locate } from './paths.js';
import { compilePattern } from './pattern.js';

const KEPT_OUTPUT = 4000;

export async function runCommand(check: ProcessCheck, context: RunContext): Promise<CheckResult> {
  const { workspace, isolate, secret, copyOf } = context;
  const cwd = locate(workspace, check.cwd, 'isDirectory');
  if (typeof cwd !== 'string') return cwd;
  const given = checkEnvironment(context.env, secret);
  const env = copyOf ? environmentInCopy(given, copyOf, workspace) : given;
  const argv = argvOf(check, env.PATH, cwd);
  if (copyOf) argv.splice(0, argv.length, ...argv.map((word) => movedTo(workspace, copyOf, word)));
  if (isolate && !findProgram('bwrap', env.PATH, cwd)) return failed('no-sandbox', 'bwrap is not on PATH');
  if (!findProgram(argv[0], env.PATH, cwd)) return failed('not-started', `${argv[0]}: no such program`);

  const listener = new TestListener();
  try {
    const launch = listener.attach(argv, env, cwd);
    const places = isolate && { workspace, copyOf, reports: listener.folder, cwd, hide: isolate.hide };
    const ended = await spawnFresh({
      argv: places ? sandboxed(launch.argv, places) : launch.argv,
      cwd,
      env: launch.env,
      timeoutSeconds: check.timeout,
      maxOutputBytes: check.max_output_bytes,
      withStatus: isolate !== undefined,
    });
    const { fault, stdout, stderr, status } = ended;
    // bubblewrap's own failure exits with 1, which a check may expect.
    if (isolate && !fault && !didStartInSandbox(status)) return failed('no-sandbox', stderr.trim());

    const output = stdout && stderr && !stdout.endsWith('\n') ? `${stdout}\n${stderr}` : stdout + stderr;
    // A check that expects a failure is not about tests that pass.
    const { exits, ...named } = check.expect_exit === 0 ? await listener.read(workspace, check.junit) : { exits: [] };
    const early = exits.find((exit) => context.isEarly?.(exit));
    const failure = fault ?? (await failureOf(check, ended.exitCode, output, named, early));
    if (!failure) return { ...PASSED, ...named };
    const shown = secret ? output.replaceAll(secret, '[key]') : output;
    const result = { ...failure, ...named, output: stripVTControlCharacters(shown.slice(-KEPT_OUTPUT)).trimEnd() };
    return early ? { ...result, isCut: true } : result;
  } finally {
    listener.close();
  }
}

async function failureOf(
  { expect_exit, output_regex }: ProcessCheck,
  exitCode: number | undefined,
  output: string,
  { tests = [], isCut }: Partial<TestReport>,
  early: EarlyExit | undefined,
): Promise<CheckResult | undefined> {
  if (early) return failed('ended-early', early.from);
  const failures = tests.filter(({ status }) => status === 'failed').length;
  if (failures > 0) return failed('tests-failed', failures);
  if (exitCode !== expect_exit) return failed('exit-code', exitCode);
  if (isCut) return failed('report-cut');
  const isMatch = output_regex === undefined || (await compilePattern(output_regex))(output);
  return isMatch ? undefined : failed('output-mismatch', output_regex);
}
