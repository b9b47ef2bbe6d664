// Beside the tools that operators use for the same question today.
import { join } from 'node:path';
import { pathOf } from '@planproof/cluster';
import { ControlPlane, findCondaPrograms, loadObjects, must } from '@planproof/testkit/lab';
import { fromRoot } from '../../paths.js';
import { checkCall } from '../check-call.js';
import { generateCluster } from '../clusters.js';
import { nodeNamesOf } from '../fleet.js';
import { compare } from '../measure.js';
import type { Row } from '../row.js';

const CONFTEST = '0.68';
const TWICE_AS_FAST = { ratio: 0.5 };
const NODE = nodeNamesOf(500).at(-1) ?? '';

const conftestRow: Row = {
  name: 'peer-conftest',
  work: 'one drain, 500 nodes',
  against: `conftest ${CONFTEST}`,
  target: TWICE_AS_FAST,
  measure(inputs) {
    const programs = findCondaPrograms(`conftest-${CONFTEST}`, ['conftest'], [`conftest=${CONFTEST}`]);
    const spec = { nodes: 500, fat: true };
    const dump = inputs.dump(spec);
    const data = inputs.file('node.json', JSON.stringify({ node: NODE }));
    const args = ['test', '--policy', fromRoot('apps/harness/src/bench/budget.rego'), '--data', data, dump];
    const conftest = { file: join(programs, 'conftest'), args, outcome: /\d+ tests?, \d+ passed/ };
    return compare(checkCall(inputs, inputs.drain(spec), '--cluster', dump), conftest);
  },
};

const kubectlRow: Row = {
  name: 'peer-kubectl',
  work: "the same, with thin pods, read live from the lab's API server",
  against: '`kubectl drain --dry-run=server`',
  target: TWICE_AS_FAST,
  async measure(inputs) {
    const plane = new ControlPlane();
    try {
      const cluster = await plane.start();
      const objects = [...generateCluster({ nodes: 500 })];
      await loadObjects(cluster, objects);
      // No controller runs, so that the API server has the machine to itself. An eviction reads this status.
      for (const { metadata, status } of objects.filter(({ kind }) => kind === 'PodDisruptionBudget')) {
        const body = { status: { ...status, conditions: undefined } };
        await must(cluster, { method: 'PATCH', path: `${pathOf('PodDisruptionBudget', metadata)}/status`, body });
      }
      const env = { ...inputs.env, KUBECONFIG: plane.kubeconfigOf('operator') };
      const args = [
        'drain',
        NODE,
        '--dry-run=server',
        '--ignore-daemonsets',
        '--cache-dir',
        join(plane.folder, 'cache'),
      ];
      const kubectl = { file: join(plane.programs, 'kubectl'), args, env, outcome: /drained/ };
      return await compare({ ...checkCall(inputs, inputs.drain({ nodes: 500 })), env }, kubectl);
    } finally {
      await plane.stop();
    }
  },
};

export const rows: Row[] = [conftestRow, kubectlRow];
