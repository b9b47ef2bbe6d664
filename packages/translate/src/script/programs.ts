import { isComposed, isOpaque } from './opaque.js';

/** A file that a script may write: a log or a saved listing, never a kubeconfig, a program or the script itself. */
export const isLogFile = (path: string): boolean =>
  /^\/dev\/(null|stdout|stderr)$/.test(path) ||
  (/\.(log|txt|out|json|ya?ml)$/.test(path) && !/\.kube|config|^\/(dev|proc|sys)\//i.test(path));

interface Program {
  /** It exits with 0. */
  succeeds?: true | ((args: string[]) => boolean);
  /** It reads its input to the end, so a kubectl command before it in a pipeline is not cut short. */
  readsAll?: (args: string[]) => boolean;
  /** Whether, with these arguments, it changes nothing that matters. */
  accepts?: (args: string[]) => boolean;
  /** What it accepts depends on where each argument stands, so composed text must not split into more of them. */
  needsQuotes?: true;
  printsNumber?: (args: string[]) => boolean;
}

const each = (pattern: RegExp) => (args: string[]) => args.every((arg) => pattern.test(arg) && !isOpaque(arg));
export const comparisonHolds = ([left = '', operator, right = '', ...more]: string[]): boolean =>
  more.length === 0 && !isOpaque(left + right) && operator === (left === right ? '=' : '!=');

// `-v name` evaluates a subscript, which can run a command. Composed text may be that `-v`, unless an operator follows.
const test: Program = {
  needsQuotes: true,
  accepts: (args) =>
    args.every(
      (arg, at) => arg !== '-v' && (!isComposed(arg) || /^(\]|[!=]?=|-[a-z]{1,2})$/.test(args[at + 1] ?? ']')),
    ),
};

/** The programs and builtins that touch neither the cluster nor the shell's own state. */
export const HARMLESS = new Map<string, Program>([
  ...['echo', 'true', ':', 'pwd'].map((name): [string, Program] => [name, { succeeds: true }]),
  ...'head tail cut tr column jq seq dirname basename which type cd ls whoami id uname tput clear false'
    .split(' ')
    .map((name): [string, Program] => [name, {}]),
  ['wc', { printsNumber: each(/^-[lwc]$/) }],
  [
    'grep',
    {
      printsNumber: (args) => args.length === 2 && /^-[iv]*c[iv]*$/.test(args[0] ?? '') && each(/^[^-]/)(args.slice(1)),
    },
  ],
  ['hostname', { accepts: each(/^-[fs]$/) }],
  // No program of these forms can start a command or write a file.
  ['awk', { accepts: (args) => each(/^(-F.?|[^-].*)$/)(args) && !/system|[|>@\\]/.test(args.join(' ')) }],
  ['sed', { accepts: each(/^(-[nE]|[\d,]+[pd]|s([/|#])(?:(?!\2)[^\\[\n])*\2(?:(?!\2)[^\\\n])*\2g?)$/) }],
  ['[', { ...test, succeeds: (args) => args.length === 4 && args[3] === ']' && comparisonHolds(args.slice(0, 3)) }],
  ['test', { ...test, succeeds: (args) => args.length === 3 && comparisonHolds(args) }],
  ['mkdir', {}],
  ['sleep', { succeeds: true, accepts: (args) => args.length === 1 && /^([\d.]+[smh]?|\0.?)$/.test(args[0] ?? '') }],
  // `-v` and `%n` assign to a variable.
  [
    'printf',
    {
      succeeds: true,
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
      printsNumber: (args) => /^(-u )?\+(%[YmdHMSsF][-_]?)+$/.test(args.join(' ')),
    },
  ],
  ['sort', { accepts: each(/^-([nruhV]+|k[\d,]+)$/) }],
  ['uniq', { accepts: each(/^-[cdu]$/) }],
  ['cat', { readsAll: (args) => args.length === 0 }],
  [
    'tee',
    {
      succeeds: true,
      readsAll: () => true,
      needsQuotes: true,
      accepts: (args) => args.every((arg) => arg === '-a' || (isLogFile(arg) && !arg.startsWith('-'))),
    },
  ],
]);
