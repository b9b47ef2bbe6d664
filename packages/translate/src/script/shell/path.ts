// The reader follows all the ways through a script at once. A path is what holds on all that have reached one place.
import { either, GIVEN, OPAQUE, STATUS } from '../opaque.js';
import { Variables } from './variables.js';

/** Each is opaque where the ways differ. An option is `on` or empty. */
interface Settings {
  errexit: string;
  nounset: string;
  pipefail: string;
  exitTrap: string;
  directory: string;
  /** What is left to read on standard input. */
  input: string;
  /** What has been printed into the pipe or the `$(…)`. */
  output: string;
  /** `$?` */
  status: string;
}

/** A kubectl command that may have failed on the way here. `isHandled` if the script saw that and went on. */
export interface Failure {
  call: number;
  isHandled: boolean;
}

export class Path {
  variables = new Variables();
  functions: ReadonlySet<string> = new Set();
  settings: Settings = {
    errexit: '',
    nounset: '',
    pipefail: '',
    exitTrap: '',
    directory: OPAQUE,
    input: OPAQUE,
    output: OPAQUE,
    status: GIVEN,
  };
  /** How many of the script's kubectl commands it has run. There are several counts if some ways skipped one. */
  callsRun: readonly number[] = [0];
  /** The script comes this way only after a kubectl command has failed, which Proved assumes that none does. */
  isAfterFailure = false;
  failures: readonly Failure[] = [];

  /** Outcomes share paths, so only a fresh copy may be changed. */
  copy(change: Partial<Settings> = {}): Path {
    const settings = { ...this.settings, ...change };
    return Object.assign(new Path(), this, { variables: this.variables.copy(), settings });
  }

  print(text: string): void {
    if (this.settings.output !== OPAQUE) this.settings.output += text;
  }

  equals(other: Path): boolean {
    const textOf = (path: Path): string => JSON.stringify({ ...path, functions: path.functions.size });
    return textOf(this) === textOf(other);
  }
}

function joinPair(one: Path, other: Path): Path {
  if (one === other) return one;
  if (one.isAfterFailure && !other.isAfterFailure) return joinPair(other, one);
  const joined = one.copy();
  const failures = [...one.failures, ...other.failures];
  joined.failures = [...new Map(failures.map((failure) => [`${failure.call} ${failure.isHandled}`, failure])).values()];
  if (other.isAfterFailure && !one.isAfterFailure) {
    if (one.settings.status === '0' && other.settings.status !== '0') joined.settings.status = STATUS;
    return joined;
  }
  joined.variables = one.variables.or(other.variables);
  joined.functions = new Set([...one.functions].filter((name) => other.functions.has(name)));
  joined.callsRun = [...new Set([...one.callsRun, ...other.callsRun])].sort((a, b) => a - b);
  for (const name of Object.keys(one.settings) as (keyof Settings)[]) {
    const value = either(one.settings[name], other.settings[name]);
    joined.settings[name] = name === 'status' || value !== GIVEN ? value : OPAQUE;
  }
  return joined;
}

export function join(...paths: (Path | undefined)[]): Path | undefined {
  const reached = paths.filter((path) => path !== undefined);
  return reached.length === 0 ? undefined : reached.reduce(joinPair);
}

const ENDINGS = ['ok', 'failed', 'break', 'continue', 'returnOk', 'returnFailed', 'exitOk', 'exitFailed'] as const;

/** The path for each way in which a command can end. */
export type Outcome = { [Ending in (typeof ENDINGS)[number]]?: Path | undefined };

export function merge(...outcomes: Outcome[]): Outcome {
  const merged: Outcome = {};
  for (const ending of ENDINGS) {
    for (const outcome of outcomes) if (outcome[ending]) merged[ending] = join(merged[ending], outcome[ending]);
  }
  return merged;
}

/** The outcome with a change to a copy of each of its paths. */
export function changed(outcome: Outcome, change: (path: Path) => void): Outcome {
  const result: Outcome = {};
  for (const ending of ENDINGS) {
    const path = outcome[ending]?.copy();
    if (path) change(path);
    result[ending] = path;
  }
  return result;
}

/** `succeeds` is undefined if only a run would tell. */
export const outcomeOf = (path: Path, succeeds: boolean | undefined): Outcome => ({
  ok: succeeds === false ? undefined : path,
  failed: succeeds === true ? undefined : path,
});

export const afterFailure = (path: Path, failures = path.failures): Path =>
  Object.assign(path.copy(), { isAfterFailure: true, failures });

/** The path as it enters a branch that the script has for it. */
export const handled = (path: Path): Path =>
  path.isAfterFailure
    ? afterFailure(
        path,
        path.failures.map(({ call }) => ({ call, isHandled: true })),
      )
    : path;
