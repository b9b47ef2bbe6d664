// `check` and `propose` on clusters of each size.
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from '../baselines.js';
import { checkCall, VERDICT } from '../check-call.js';
import type { ClusterSpec } from '../clusters.js';
import { type Call, compare, planproof, runOnce, withPeakMemory } from '../measure.js';
import type { Row } from '../row.js';

interface Case extends Omit<Row, 'against' | 'measure'> {
  spec: ClusterSpec;
  /** How many nodes the plan upgrades. Default: all. */
  upgraded?: number;
}

const checkRow = ({ spec, upgraded, ...row }: Case): Row => ({
  ...row,
  against: 'parse',
  measure(inputs) {
    const dump = inputs.dump(spec);
    const call = checkCall(inputs, inputs.upgrade(spec, upgraded), '--cluster', dump);
    return compare(row.target?.megabytes ? withPeakMemory(call) : call, parse(dump));
  },
});

const LARGEST = { ratio: 4, megabytes: 1500, outcome: 'Proved' };

export const rows: Row[] = [
  {
    name: 'check-demo',
    work: "the demo's cluster and its YAML plan",
    against: 'parse',
    target: { ratio: 5.5 },
    async measure(inputs) {
      const folder = join(mkdtempSync(join(inputs.folder, 'demo-')), 'files');
      await runOnce({ ...planproof('demo', '--save', folder), env: inputs.env });
      const dump = join(folder, 'cluster.json');
      return compare(checkCall(inputs, join(folder, 'with-wait.yaml'), '--cluster', dump), parse(dump));
    },
  },
  checkRow({
    name: 'check-500',
    work: '500 nodes, 15,000 pods, an upgrade of 13 nodes',
    spec: { nodes: 500, fat: true },
    upgraded: 13,
    target: { ratio: 2.5 },
  }),
  checkRow({
    name: 'check-500-irregular',
    work: 'the same, on irregular nodes',
    spec: { nodes: 500, irregular: true, fat: true },
    upgraded: 13,
    target: { ratio: 2.5 },
  }),
  checkRow({
    name: 'check-5000',
    work: '5,000 nodes, 150,000 thin pods, an upgrade of each node: 20,000 steps',
    spec: { nodes: 5000 },
    target: LARGEST,
  }),
  checkRow({
    name: 'check-5000-roomy',
    work: 'the same, on irregular and roomy nodes',
    spec: { nodes: 5000, irregular: true, roomy: true },
    target: LARGEST,
  }),
  {
    name: 'growth',
    work: '`check-5000`, beside a tenth of it',
    against: '500 nodes',
    target: { ratio: 12 },
    measure(inputs) {
      const callAt = (nodes: number): Call =>
        checkCall(inputs, inputs.upgrade({ nodes }), '--cluster', inputs.dump({ nodes }));
      return compare(callAt(5000), callAt(500));
    },
  },
  {
    name: 'propose',
    work: '`propose upgrade`, 1,000 nodes, thin pods',
    against: 'parse',
    target: { ratio: 10, outcome: 'Proved' },
    measure(inputs) {
      const dump = inputs.dump({ nodes: 1000 });
      const args = [
        'upgrade',
        '--selector',
        'pool=general',
        '--accept-data-loss',
        '--cluster',
        dump,
        '-o',
        'proposed.yaml',
      ];
      const call = { ...planproof('propose', ...args), cwd: inputs.folder, env: inputs.env, outcome: VERDICT };
      return compare(call, parse(dump));
    },
  },
];
