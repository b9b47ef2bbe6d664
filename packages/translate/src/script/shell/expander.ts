import type { ParsedScript } from 'unbash';
import type { Path } from './path.js';

/** What the words and builtins of one command need of the shell. */
export interface Expander {
  /** The command's own copy, which it may change. */
  path: Path;
  /** The check was given no arguments for the script. */
  lacksArguments: boolean;
  /** Checks that a `$(…)` or `<(…)` changes nothing, and returns all that it prints. */
  capture(script: ParsedScript | undefined): string;
  /** Nothing if the file is missing, or may be other at run time. */
  readFile(path: string): string | undefined;
  /** Whether the variable may be taken as unset, where the script has a default for it. */
  assumesUnset(name: string): boolean;
  isBash: boolean;
  /** Throws if the script's shell may not be bash. */
  needBash(feature: string): void;
  /** Counts against the limit on work. */
  spend(units: number): void;
}

export const withoutLastBreaks = (text: string): string => text.replace(/(?<!\n)\n+$/, '');
