// The forecast of an upgrade, which plans and proves each wave.
import { parse } from '../baselines.js';
import { compare, planproof } from '../measure.js';
import type { Row } from '../row.js';

export const rows: Row[] = [
  {
    name: 'forecast',
    work: '`upgrade --dry-run --parallel 10%`, 1,000 irregular nodes, 30,000 pods',
    against: 'parse',
    target: { ratio: 8 },
    measure(inputs) {
      const dump = inputs.dump({ nodes: 1000, irregular: true, fat: true });
      const flags = ['--dry-run', '--parallel', '10%', '--accept-downtime', '--accept-data-loss'];
      const call = planproof('upgrade', '--selector', 'pool=general', ...flags, '--cluster', dump);
      return compare({ ...call, cwd: inputs.folder, env: inputs.env }, parse(dump));
    },
  },
];
