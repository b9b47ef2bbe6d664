// Times whole processes. Each figure stands beside a baseline from the same minute, so a ratio survives a busy machine.
import { execa } from 'execa';
import { fromRoot } from '../paths.js';

export interface Call {
  file: string;
  args: string[];
  cwd?: string;
  env?: Record<string, string>;
  input?: string;
  /** The first match in its output says what it found. A run with no match is an error. */
  outcome?: RegExp;
  /** It prints its own time in milliseconds, for work that is only a part of the process. */
  timesItself?: boolean;
}

export interface Sample {
  ms: number;
  /** For node processes that ran under `withPeakMemory`. */
  megabytes?: number;
  outcome: string;
}

export const TIME_LIMIT_MS = 60_000;
const ENOUGH_MS = 4000;
/** One run of a large parse can take half as long again as the next. */
const FEWEST_RUNS = 3;
const MOST_RUNS = 15;

export const node = (...args: string[]): Call => ({ file: process.execPath, args });
export const planproof = (...args: string[]): Call => node(fromRoot('apps/cli/bin/planproof.js'), ...args);

/** Runs a module that is given as text, and that can import the built packages. */
export const script = (code: string, ...args: string[]): Call => ({
  ...node('--input-type=module', '-e', code, ...args),
  cwd: fromRoot('apps/harness'),
});

export const withPeakMemory = (call: Call): Call => ({
  ...call,
  args: ['--require', fromRoot('apps/harness/src/bench/peak-memory.cjs'), ...call.args],
});

export async function runOnce({ file, args, cwd, env, input = '', outcome, timesItself }: Call): Promise<Sample> {
  const stopwatch = [fromRoot('apps/harness/src/bench/stopwatch.cjs'), String(TIME_LIMIT_MS)];
  const { stdout, stderr, stdio, failed } = await execa(process.execPath, [...stopwatch, file, ...args], {
    ...(cwd && { cwd }),
    // With extra certificates, each start of node takes 40 ms longer.
    env: { ...env, NODE_EXTRA_CA_CERTS: undefined, NODE_OPTIONS: undefined },
    input,
    reject: false,
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
  });
  const durationMs = Number(stdio[3]);
  if (durationMs >= TIME_LIMIT_MS) return { ms: TIME_LIMIT_MS, outcome: 'stopped at the time limit' };
  const found = outcome ? outcome.exec(stdout + stderr)?.[0] : failed ? undefined : '';
  if (found === undefined) throw new Error(`${[file, ...args].join(' ')} failed:\n${(stderr + stdout).slice(0, 2000)}`);
  const kilobytes = /^peak memory: (\d+)$/m.exec(stderr)?.[1];
  return {
    ms: timesItself ? Number.parseFloat(stdout) : durationMs,
    outcome: found,
    ...(kilobytes && { megabytes: (Number(kilobytes) * 1024) / 1e6 }),
  };
}

const medianOf = (samples: Sample[]): Sample =>
  samples.toSorted((a, b) => a.ms - b.ms)[Math.floor(samples.length / 2)] as Sample;

export interface Comparison {
  ours: Sample;
  baseline: Sample;
}

/** Runs the two in turn for a few seconds, and gives the median of each. */
export async function compare(ours: Call, baseline: Call): Promise<Comparison> {
  const [ourRuns, baselineRuns]: [Sample[], Sample[]] = [[], []];
  const end = Date.now() + ENOUGH_MS;
  while (ourRuns.length < (Date.now() < end ? MOST_RUNS : FEWEST_RUNS)) {
    baselineRuns.push(await runOnce(baseline));
    ourRuns.push(await runOnce(ours));
  }
  return { ours: medianOf(ourRuns), baseline: medianOf(baselineRuns) };
}
