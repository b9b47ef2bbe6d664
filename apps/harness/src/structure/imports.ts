import { posix } from 'node:path';
import type { Source } from './sources.js';

const ANY_PACKAGE = ['*'];

/** The workspace packages that each may import. CONTRIBUTING.md shows this table. */
export const IMPORT_TABLE: Record<string, { job: string; mayImport: string[] }> = {
  'packages/kernel': { job: 'snapshot, plan and policy to verdict: the simulator and the rules', mayImport: [] },
  'packages/snapshot': { job: 'Kubernetes objects to snapshot', mayImport: ['kernel'] },
  'packages/input': {
    job: "files to checked values, with the line and cause of a fault; kubectl's arguments",
    mayImport: [],
  },
  'packages/cluster': { job: 'all talk with an API server', mayImport: ['kernel', 'input'] },
  'packages/report': { job: 'results to controlled language, as text, Markdown or HTML', mayImport: [] },
  'packages/translate': { job: 'kubectl scripts and manifests to plans', mayImport: ['kernel', 'snapshot', 'input'] },
  'packages/planner': { job: 'goal to plan, and repair', mayImport: ['kernel', 'snapshot', 'translate', 'input'] },
  'packages/executor': {
    job: 'approvals, and running a proved plan or the waves of an upgrade',
    mayImport: ['kernel', 'snapshot', 'planner', 'cluster', 'evidence', 'input', 'report'],
  },
  'packages/evidence': { job: 'the authenticated log', mayImport: [] },
  'packages/contract': { job: 'request, task plans, step graph and seal', mayImport: ['kernel', 'input'] },
  'packages/runner': {
    job: 'one check in a fresh subprocess, and the workspace fingerprint',
    mayImport: ['contract', 'input'],
  },
  'packages/audit': {
    job: 'run, audit, status and the completion gate',
    mayImport: ['contract', 'runner', 'evidence', 'input'],
  },
  'packages/hosts': { job: "each agent host's hooks and settings files", mayImport: ['input'] },
  'packages/testkit': { job: 'builders of clusters and plans, and the lab; private', mayImport: ['kernel', 'cluster'] },
  'apps/cli': { job: 'the `planproof` command: it parses, calls and prints', mayImport: ANY_PACKAGE },
  'apps/skill': { job: 'the Agent Skill and its launcher', mayImport: ['cli', 'hosts', 'input'] },
  'apps/harness': { job: 'the oracle, trials, benchmarks and published tables', mayImport: ANY_PACKAGE },
};

/** The report takes types, and of values only the kernel's vocabulary and `groupBy`, so it can decide nothing. */
const REPORT_TYPES = ['kernel', 'audit', 'translate', 'planner'];
const REPORT_VALUES = ['nameOf', 'objectOf', 'nodesOf', 'objectsOf', 'RULE_OF', 'DEFAULT_WAIT_SECONDS', 'groupBy'];

/** The pure packages, and the only libraries that they may use. */
const LIBRARIES: Record<string, RegExp> = {
  'packages/kernel': /^(zod|canonicalize|@noble\/hashes\/.+)$/,
  'packages/snapshot': /^zod(\/v4\/core)?$/,
};

const IMPORT = /^(?:import|export) (type )?(?:([^;'=]*?) from )?'([^']+)';|\b(?:import|require)\('([^']+)'\)/gm;

export function forbiddenImportsOf({ path, code }: Source): string[] {
  const home = path.split('/').slice(0, 2).join('/');
  const { mayImport = [] } = IMPORT_TABLE[home] ?? {};
  const isAllowed = (specifier: string, values: string[]): boolean => {
    if (home === 'apps/harness') return true;
    if (specifier.startsWith('.')) return posix.join(posix.dirname(path), specifier).startsWith(`${home}/`);
    const name = specifier === 'planproof' ? 'cli' : /^@planproof\/([^/]+)/.exec(specifier)?.[1];
    if (name === undefined) return LIBRARIES[home]?.test(specifier) ?? true;
    if (home === 'packages/report')
      return REPORT_TYPES.includes(name) && values.every((value) => REPORT_VALUES.includes(value));
    return mayImport === ANY_PACKAGE || mayImport.includes(name);
  };
  return [...code.matchAll(IMPORT)].flatMap(([, onlyTypes, names = '*', from, loaded]) => {
    const specifier = from ?? loaded ?? '';
    const values = onlyTypes
      ? []
      : names
          .split(/[{},]/)
          .map((name) => name.trim().replace(/ as .*/, ''))
          .filter((name) => name && !name.startsWith('type '));
    return isAllowed(specifier, values) ? [] : [`${path} imports ${specifier}`];
  });
}

/** The kernel's folders. Each imports only from itself, from those before it, and from the helpers at the top. */
const KERNEL_LAYERS = ['formats', 'state', 'steps', 'scheduling', 'rules', 'summary', 'verdict', 'explanation'];
const KERNEL_HELPERS = ['collections.js', 'digest.js', 'globs.js', 'selectors.js'];

export function backwardImportsOf({ path, code }: Source): string[] {
  const partOf = (file: string): string => posix.relative('packages/kernel/src', file).split('/')[0] ?? '';
  const own = partOf(path);
  // The entry points stand at the top, and may import all.
  if (own.endsWith('.ts')) return [];
  const allowed = [...KERNEL_HELPERS, ...KERNEL_LAYERS.slice(0, KERNEL_LAYERS.indexOf(own) + 1)];
  return [...code.matchAll(IMPORT)]
    .map(([, , , from = '']) => from)
    .filter((from) => from.startsWith('.') && !allowed.includes(partOf(posix.join(posix.dirname(path), from))))
    .map((from) => `${path} imports ${from}`);
}
