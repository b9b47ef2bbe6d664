import { mkdtempSync, readdirSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readManifests } from '@planproof/input';
import { asList, cluster, type KubeObject, node } from '@planproof/testkit';
import { type Lab, startLab } from '@planproof/testkit/lab';
import type { CheckResult } from '@planproof/translate';
import { execa } from 'execa';
import { fromRoot } from '../paths.js';

export const usage =
  'upgrades FOLDER [NAME…]    check and carry out each upgrade in the lab: FOLDER/NAME/*.yaml are rendered releases, oldest first';

const DEFAULT_CLASS = {
  apiVersion: 'storage.k8s.io/v1',
  kind: 'StorageClass',
  metadata: { name: 'standard', annotations: { 'storageclass.kubernetes.io/is-default-class': 'true' } },
  provisioner: 'disk.csi.example',
  volumeBindingMode: 'WaitForFirstConsumer',
};

const hooksOf = ({ metadata }: KubeObject): string => metadata.annotations?.['helm.sh/hook'] ?? '';
const idOf = ({ kind, metadata }: KubeObject): string => `${kind} ${metadata.name}`;

/** The lab's API server would call the addresses in these, so they are checked and never applied. */
const isCalled = ({ kind, spec }: KubeObject): boolean =>
  /WebhookConfiguration$|^APIService$/.test(kind) || spec?.conversion?.strategy === 'Webhook';

async function releaseIn(file: string): Promise<KubeObject[]> {
  return (await readManifests(file, {})).map(({ object }) => object as KubeObject);
}

async function kubectl(lab: Lab, namespace: string, verb: string, all: KubeObject[]): Promise<boolean> {
  const objects = all
    .filter((object) => !isCalled(object))
    .map((object) => ({ ...object, metadata: { namespace, ...object.metadata } }));
  if (objects.length === 0) return true;
  const { ok, stderr } = await lab.kubectl([...verb.split(' '), '-f', '-'], { input: JSON.stringify(asList(objects)) });
  if (!ok) console.error(`  kubectl ${verb}: ${stderr.slice(0, 300).trim()}`);
  return ok;
}

const APPLY = 'apply --server-side --force-conflicts';

/** As Helm does it, but with no wait between the hooks and the rest. Returns whether the server took each write. */
async function sync(lab: Lab, namespace: string, from: KubeObject[], to: KubeObject[]): Promise<boolean> {
  const hooks = to.filter((object) => /(pre|post)-upgrade/.test(hooksOf(object)));
  const ids = new Set(to.map(idOf));
  const gone = from.filter((object) => !hooksOf(object) && !ids.has(idOf(object)));
  await kubectl(lab, namespace, 'delete --ignore-not-found --wait=false', hooks);
  const taken = await kubectl(lab, namespace, APPLY, [...to.filter((object) => !hooksOf(object)), ...hooks]);
  await kubectl(lab, namespace, 'delete --ignore-not-found --wait=false', gone);
  await lab.rest();
  return taken;
}

async function checked(lab: Lab, namespace: string, from: KubeObject[], to: KubeObject[]): Promise<CheckResult> {
  const cwd = mkdtempSync(join(tmpdir(), 'planproof-upgrade-'));
  for (const [name, objects] of Object.entries({ from, to }))
    writeFileSync(join(cwd, `${name}.json`), JSON.stringify(asList(objects)));
  const args = ['check', 'to.json', '--base', 'from.json', '-n', namespace, '--format', 'json'];
  const env = { KUBECONFIG: lab.kubeconfig, HOME: cwd, PLANPROOF_HOME: cwd };
  const { stdout, stderr } = await execa('node', [fromRoot('apps/cli/bin/planproof.js'), ...args], {
    cwd,
    env,
    reject: false,
  });
  if (!stdout) throw new Error(stderr);
  return JSON.parse(stdout);
}

export async function run([folder, ...only]: string[]): Promise<number> {
  if (!folder) throw new Error(`usage: ${usage}`);
  const tally = { Proved: 0, Refuted: 0, Unknown: 0, refusedByDryRun: 0, worseThanPredicted: 0 };
  const lab = await startLab();
  try {
    const nodes = [1, 2, 3, 4].map((index) =>
      node(`n${index}`, { cpu: 8000, memory: 16384, labels: { 'kubernetes.io/os': 'linux' } }),
    );
    await lab.load([...cluster(nodes), DEFAULT_CLASS], {
      fate: (pod) => (pod.spec?.restartPolicy === 'Always' ? 'ready' : 'done'),
    });
    for (const name of only.length > 0 ? only : readdirSync(folder).sort()) {
      await lab.kubectl(['create', 'namespace', name]);
      let from: KubeObject[] = [];
      for (const file of readdirSync(join(folder, name)).sort()) {
        const to = await releaseIn(join(folder, name, file));
        const verdict = from.length > 0 ? await checked(lab, name, from, to) : undefined;
        const plain = to.filter((object) => !hooksOf(object));
        const passesDryRun = verdict && (await kubectl(lab, name, `${APPLY} --dry-run=server`, plain));
        const recorder = lab.record();
        const taken = await sync(lab, name, from, to);
        recorder.stop();
        from = to;
        if (!verdict) continue;

        const predicted = new Map(verdict.workloads.map(({ object, lowestReady }) => [object, lowestReady]));
        const lowest = Object.entries(recorder.lowestReady).filter(([object]) => object.includes(`/${name}/`));
        const rolledUnseen = recorder.events.some(
          ({ workload = '', state }) =>
            state === 'terminating' && /^(deployment|statefulset)\//.test(workload) && !predicted.has(workload),
        );
        const isWorse =
          lowest.some(([object, ready]) => ready < (predicted.get(object) ?? 0)) ||
          rolledUnseen ||
          (!taken && verdict.result === 'Proved');
        tally[verdict.result]++;
        tally.refusedByDryRun += Number(!passesDryRun);
        tally.worseThanPredicted += Number(isWorse);
        const findings = [
          ...verdict.failures.map((one) => `${one.reason} ${one.object}`),
          ...verdict.unknowns.map((one) => `${one.trigger} ${one.object}`),
        ];
        console.log(
          JSON.stringify({
            name,
            to: file,
            result: verdict.result,
            findings,
            passesDryRun,
            taken,
            lowest: Object.fromEntries(lowest),
            isWorse,
          }),
        );
      }
    }
  } finally {
    await lab.stop();
  }
  console.log(JSON.stringify(tally));
  return tally.worseThanPredicted > 0 ? 1 : 0;
}
