// `check` of manifests.
import type { KubeObject } from '@planproof/testkit';
import { parse } from '../baselines.js';
import { checkCall } from '../check-call.js';
import { generateCluster } from '../clusters.js';
import { compare } from '../measure.js';
import type { Row } from '../row.js';

const SPEC = { nodes: 1000, fat: true };
const CHANGED = 500;

/** As Helm prints them: one YAML document each, which JSON is too. */
const rendered = (objects: KubeObject[]): string =>
  objects.map((object) => `---\n${JSON.stringify(object, null, 2)}\n`).join('');

export const rows: Row[] = [
  {
    name: 'check-manifests',
    work: '1,000 nodes, 30,000 pods, a new image for each of 500 Deployments',
    against: 'parse',
    target: { ratio: 2 },
    measure(inputs) {
      const base: KubeObject[] = [];
      for (const { apiVersion, kind, metadata, spec } of generateCluster(SPEC)) {
        if (kind === 'Deployment')
          base.push({ apiVersion, kind, metadata: { name: metadata.name, namespace: metadata.namespace }, spec });
        if (base.length === CHANGED) break;
      }
      const changed = structuredClone(base);
      for (const { spec } of changed) spec.template.spec.containers[0].image = 'registry.example/next:2';
      const dump = inputs.dump(SPEC);
      const [before, after] = [
        inputs.file('before.yaml', rendered(base)),
        inputs.file('after.yaml', rendered(changed)),
      ];
      return compare(checkCall(inputs, after, '--base', before, '--cluster', dump), parse(dump));
    },
  },
];
