// `check` on clusters of each size and make, and on plans of each style.
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from '../baselines.js';
import type { ClusterSpec } from '../clusters.js';
import type { Inputs, Layout } from '../inputs.js';
import { type Call, compare, planproof, runOnce, script, withPeakMemory } from '../measure.js';
import type { UpgradeStyle } from '../plans.js';
import type { Row } from '../row.js';

export const VERDICT = /\b(Proved|Refuted|Unknown)\b/;
export const FIFTY_STEPS: UpgradeStyle = { nodes: 13 };

export const checkCall = ({ env, folder }: Inputs, plan: string, ...options: string[]): Call => ({
  ...planproof('check', plan, ...options),
  cwd: folder,
  env,
  outcome: VERDICT,
});

interface Case extends Omit<Row, 'against' | 'measure'> {
  spec: ClusterSpec;
  style?: UpgradeStyle;
  layout?: Layout;
}

const checkRow = ({ spec, style, layout, ...row }: Case): Row => ({
  ...row,
  against: 'parse',
  measure(inputs) {
    const dump = inputs.dump(spec, layout);
    const call = checkCall(inputs, inputs.upgrade(spec, style), '--cluster', dump);
    return compare(row.target?.megabytes ? withPeakMemory(call) : call, parse(dump));
  },
});

const demoRow = (name: string, work: string, env: Record<string, string>): Row => ({
  name,
  work,
  against: 'parse',
  async measure(inputs) {
    const folder = join(mkdtempSync(join(inputs.folder, 'demo-')), 'files');
    await runOnce({ ...planproof('demo', '--save', folder), env: inputs.env });
    const dump = join(folder, 'cluster.json');
    const call = checkCall(inputs, join(folder, 'with-wait.yaml'), '--cluster', dump);
    return compare({ ...call, env: { ...call.env, ...env } }, parse(dump));
  },
});

const MEDIUM = { ratio: 2.5 };
const LARGEST = { ratio: 4, megabytes: 1500 };

const SIZES: Case[] = [
  {
    name: 'check-4',
    work: '4 nodes, 120 pods, 4 steps',
    spec: { nodes: 4 },
    style: { nodes: 1 },
    target: { ratio: 3.5 },
  },
  {
    name: 'check-500',
    work: '500 nodes, 15,000 pods, 52 steps',
    spec: { nodes: 500 },
    style: FIFTY_STEPS,
    target: MEDIUM,
  },
  {
    name: 'check-500-fat',
    work: 'the same, with fat pods',
    spec: { nodes: 500, fat: true },
    style: FIFTY_STEPS,
    target: MEDIUM,
  },
  {
    name: 'check-500-kubectl',
    work: 'the same fat pods, indented as kubectl prints them',
    spec: { nodes: 500, fat: true },
    style: FIFTY_STEPS,
    layout: 'kubectl',
    target: MEDIUM,
  },
  {
    name: 'check-500-irregular',
    work: '500 irregular nodes, fat pods, 52 steps',
    spec: { nodes: 500, irregular: true, fat: true },
    style: FIFTY_STEPS,
    target: MEDIUM,
  },
  {
    name: 'check-5000',
    work: '5,000 nodes, 150,000 pods, an upgrade of each node: 20,000 steps',
    spec: { nodes: 5000 },
    target: { ...LARGEST, outcome: 'Proved' },
  },
  {
    name: 'check-5000-fat',
    work: 'the same, with fat pods: longer than the longest string',
    spec: { nodes: 5000, fat: true },
    target: { ...LARGEST, outcome: 'Proved' },
  },
  {
    name: 'check-5000-irregular',
    work: '5,000 irregular nodes, 20,000 steps',
    spec: { nodes: 5000, irregular: true },
    target: LARGEST,
  },
  {
    name: 'check-5000-roomy',
    work: 'the same, with room for any placement',
    spec: { nodes: 5000, irregular: true, roomy: true },
    target: { ...LARGEST, outcome: 'Proved' },
  },
];

const STYLES: Case[] = [
  { name: 'plan-in-order', work: 'an upgrade of 1,000 nodes, zone by zone', spec: { nodes: 1000 } },
  { name: 'plan-interleaved', work: 'the same, round the zones', spec: { nodes: 1000 }, style: { interleaved: true } },
  { name: 'plan-pairs', work: 'the same, two nodes at a time', spec: { nodes: 1000 }, style: { atOnce: 2 } },
  {
    name: 'plan-no-waits',
    work: 'the same, with one wait at the end',
    spec: { nodes: 1000 },
    style: { noWaits: true },
  },
  {
    name: 'plan-shared-budgets',
    work: 'the same, with one budget for two Deployments',
    spec: { nodes: 1000, sharedBudgets: true },
  },
  { name: 'plan-priorities', work: 'the same, with three priorities', spec: { nodes: 1000, priorities: true } },
];

const growthRow = (name: string, work: string, make: Omit<ClusterSpec, 'nodes'>): Row => ({
  name,
  work,
  against: '500 nodes',
  target: { ratio: 12 },
  measure(inputs) {
    const callAt = (nodes: number): Call =>
      checkCall(inputs, inputs.upgrade({ nodes }), '--cluster', inputs.dump({ nodes, ...make }));
    return compare(callAt(5000), callAt(500));
  },
});

const KERNEL_ALONE = `
import { readFileSync } from 'node:fs';
import { check } from '@planproof/kernel';
import { toSnapshot } from '@planproof/snapshot';
const read = (index) => JSON.parse(readFileSync(process.argv[index], 'utf8'));
const input = { snapshot: toSnapshot(read(1).items), plan: read(2) };
const runs = Array.from({ length: 9 }, () => {
  const start = performance.now();
  const { result } = check(input);
  return [performance.now() - start, result];
});
console.log(...runs.sort(([a], [b]) => a - b)[4]);`;

export const CHECK_ROWS: Row[] = [
  { ...demoRow('check-demo', "the demo's cluster and its YAML plan", {}), target: { ratio: 3.5 } },
  demoRow('check-demo-uncached', 'the same, with no compiled code from an earlier run', {
    NODE_DISABLE_COMPILE_CACHE: '1',
  }),
  ...SIZES.map(checkRow),
  growthRow('growth', 'an upgrade of each of 5,000 nodes', {}),
  growthRow('growth-irregular', 'the same, on irregular and roomy nodes', { irregular: true, roomy: true }),
  {
    name: 'kernel',
    work: 'the kernel alone: one drain on a loaded snapshot of 5,000 nodes',
    against: 'parse',
    target: { ratio: 0.05, outcome: 'Proved' },
    measure(inputs) {
      const [dump, plan] = [inputs.dump({ nodes: 5000 }), inputs.drain({ nodes: 5000 })];
      return compare({ ...script(KERNEL_ALONE, dump, plan), outcome: VERDICT, timesItself: true }, parse(dump));
    },
  },
  ...STYLES.map(checkRow),
  {
    name: 'propose',
    work: '`propose upgrade`, 1,000 nodes',
    against: 'parse',
    target: { ratio: 10, outcome: 'Proved' },
    measure(inputs) {
      const dump = inputs.dump({ nodes: 1000 });
      const args = ['upgrade', '--selector', 'pool=general', '--cluster', dump, '-o', 'proposed.yaml'];
      const call = { ...planproof('propose', ...args), cwd: inputs.folder, env: inputs.env, outcome: VERDICT };
      return compare(call, parse(dump));
    },
  },
];
