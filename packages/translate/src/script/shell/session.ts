import type { ParsedScript } from 'unbash';
import type { ClusterFacts } from '../facts.js';
import type { Kuberc } from '../kuberc.js';
import type { CallLog } from './calls.js';
import type { Expander } from './expander.js';
import type { FileSystem, WrittenFiles } from './files.js';
import type { Outcome, Path } from './path.js';

/** How the script will be run. */
export interface Invocation {
  /** Without them, a change that depends on one is Unknown. */
  args?: readonly string[] | undefined;
  /**
   * Its environment, with null for a value that the check must not use. Where the script has a default for any other
   * variable, that one is taken as unset. Without `env`, nothing is known of any variable.
   */
  env?: Readonly<Record<string, string | null>> | undefined;
  /** The script's `$0`, and the absolute path of the folder that it starts in. */
  file?: string | undefined;
  directory?: string | undefined;
  files?: FileSystem | undefined;
  /** The preferences of its kubectl. */
  kuberc?: Kuberc | undefined;
}

/** What a simple command needs of the reader of the whole script. */
export interface Session {
  readonly invocation: Invocation;
  readonly cluster: ClusterFacts;
  /** For a command that names none. */
  readonly namespace: string;
  readonly calls: CallLog;
  readonly written: WrittenFiles;
  readonly sleeps: number[];
  readonly line: number;
  /** Whether a change made here would be sure to run to its end, and alone. */
  readonly mayChange: boolean;
  /** The shell of one command, with its own copy of the path. */
  at(path: Path): Expander;
  callFunction(name: string, args: string[], path: Path): Outcome | undefined;
  source(file: string, shell: Expander): Outcome;
  setTrap(args: string[], path: Path): void;
  exit(outcome: Outcome): Outcome;
  /** Runs the commands of a `$(…)`. The paths keep what it printed as their output. */
  substitute(script: ParsedScript | undefined, path: Path): Outcome;
}
