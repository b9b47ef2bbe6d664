import { GIVEN, isComposed, isOpaque, OPAQUE } from '../opaque.js';
import * as prints from './prints.js';

/** A file that a script may write: a log or a saved listing, never a kubeconfig, a program or the script itself. */
export const isLogFile = (path: string): boolean =>
  /^\/dev\/(null|stdout|stderr)$/.test(path) ||
  (/\.(log|txt|out|json|ya?ml)$/.test(path) && !/\.kube|config|^\/(dev|proc|sys)\//i.test(path));

interface Program {
  /** It exits with 0, and reads no input. */
  succeeds?: true;
  /** It reads its input to the end, so a kubectl command before it in a pipeline is not cut short. */
  readsAll?: (args: string[]) => boolean;
  /** Whether, with these arguments, it changes nothing that matters. */
  accepts?: (args: string[]) => boolean;
  /** What it accepts depends on where each argument stands, so composed text must not split into more of them. */
  needsQuotes?: true;
  /** What it prints, as far as that is known. */
  prints?: (args: string[], input: string) => string;
}

const each = (pattern: RegExp) => (args: string[]) => args.every((arg) => pattern.test(arg) && !isOpaque(arg));
const numberIf = (holds: (args: string[]) => boolean) => (args: string[]) => (holds(args) ? `${GIVEN}\n` : OPAQUE);

/** The programs and builtins that touch neither the cluster nor the shell's own state. */
export const HARMLESS = new Map<string, Program>([
  ...['true', ':', 'mkdir'].map((name): [string, Program] => [name, { succeeds: true, prints: () => '' }]),
  ...'column jq which type ls whoami id uname tput clear nl logger'
    .split(' ')
    .map((name): [string, Program] => [name, {}]),
  ['echo', { succeeds: true, prints: prints.echo }],
  ['seq', { succeeds: true, prints: prints.seq }],
  ['dirname', { succeeds: true, prints: prints.dirname }],
  ['basename', { succeeds: true, prints: prints.basename }],
  ['head', { prints: prints.head }],
  ['tail', { prints: prints.tail }],
  ['cut', { prints: prints.cut }],
  ['tr', { prints: prints.tr }],
  ['wc', { prints: numberIf(each(/^-[lwc]$/)) }],
  ['grep', { prints: prints.grep }],
  ['hostname', { accepts: each(/^-[fs]$/) }],
  // No program of these forms can start a command or write a file.
  [
    'awk',
    { accepts: (args) => each(/^(-F.?|[^-].*)$/)(args) && !/system|[|>@\\]/.test(args.join(' ')), prints: prints.awk },
  ],
  [
    'sed',
    { prints: prints.sed, accepts: each(/^(-[nE]|[\d,]+[pd]|s([/|#])(?:(?!\2)[^\\[\n])*\2(?:(?!\2)[^\\\n])*\2g?)$/) },
  ],
  [
    'sleep',
    {
      succeeds: true,
      prints: () => '',
      accepts: (args) => args.length === 1 && /^([\d.]+[smh]?|\0[\cA-\cC]*[smh]?)$/.test(args[0] ?? ''),
    },
  ],
  // `-v` and `%n` assign to a variable.
  [
    'printf',
    {
      succeeds: true,
      prints: prints.printf,
      accepts: ([format = '-', ...values]) =>
        !(isComposed(format) && values.length > 0) &&
        !/^(-(?!-$)|\0)|%[^a-z%]*[hjlLtz]*n/.test(format) &&
        format !== '--',
    },
  ],
  [
    'date',
    {
      succeeds: true,
      accepts: each(/^(\+.*|-u|-R|-I[a-z]*|--utc|--iso-8601.*)$/),
      prints: numberIf((args) => /^(-u )?\+(%[YmdHMSsF][-_]?)+$/.test(args.join(' '))),
    },
  ],
  ['sort', { accepts: each(/^-([nruhV]+|k[\d,]+)$/) }],
  ['uniq', { accepts: each(/^-[cdu]$/) }],
  ['cat', { readsAll: (args) => args.length === 0, prints: (args, input) => (args.length === 0 ? input : OPAQUE) }],
  [
    'tee',
    {
      prints: (args, input) => (args.some((arg) => arg.startsWith('/dev/std')) ? OPAQUE : input),
      readsAll: () => true,
      needsQuotes: true,
      accepts: (args) => args.every((arg) => arg === '-a' || (isLogFile(arg) && !arg.startsWith('-'))),
    },
  ],
]);
