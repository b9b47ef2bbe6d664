import * as b from '@planproof/testkit';
import { expect, test } from 'vitest';
import { executorManifests } from '../src/index.js';
import { drainOf, holdPods, lab, prepare, useLab } from './support.js';

useLab();
const parts = [b.nodes(3), b.deployment('web', { on: ['n1', 'n2', 'n3'], config: 'web/level' })];
const apply = (...objects) => lab.kubectl(['apply', '-f', '-'], { input: JSON.stringify(b.asList(objects)) });
const dropKey = () => lab.kubectl(['patch', '-n', 'shop', 'configmap/web', '-p', '{"data":{"level":null}}']);
const LACKS_KEY = {
  verdict: { failures: [{ reason: 'missing-reference', name: 'level' }] },
  stop: { code: 'not-proved' },
};

test('a drain runs only if the pods that it moves will find their ConfigMap', async () => {
  const { run } = await prepare(parts, drainOf('n1'));
  await dropKey();
  expect(await run()).toMatchObject(LACKS_KEY);
  await lab.kubectl(['patch', '-n', 'shop', 'configmap/web', '-p', '{"data":{"level":"a"}}']);
  expect(await run()).toMatchObject({ outcome: 'done' });
});

test('a key that goes during the run stops it before the next drain', async () => {
  const hold = holdPods();
  const { run } = await prepare(parts, [...drainOf('n1'), ...drainOf('n2')], { kubelet: hold });
  const running = run();
  await hold.reached;
  await dropKey();
  hold.open();
  expect(await running).toMatchObject({ outcome: 'stopped', stop: { code: 'not-proved' } });
});

test.each(['list', 'watch'])('a role that may not %s ConfigMaps goes without them', async (verb) => {
  const { run } = await prepare(parts, drainOf('n1'));
  await dropKey();
  const role = executorManifests().filter(({ kind }) => !kind.startsWith('Validating'));
  for (const one of role.filter(({ kind }) => kind === 'ClusterRole'))
    one.rules = one.rules.flatMap((rule) =>
      rule.resources.map((resource) => ({
        ...rule,
        resources: [resource],
        verbs: rule.verbs.filter((other) => resource !== 'configmaps' || other !== verb),
      })),
    );
  await apply(...role);
  const kubeconfig = await lab.kubeconfigOf('planproof', 'planproof-executor');
  const may = async (...words) => (await lab.kubectl(['auth', 'can-i', ...words, '-A'], { kubeconfig })).ok;
  await expect
    .poll(async () => [await may('list', 'pods'), await may(verb, 'configmaps')], { timeout: 60_000 })
    .toEqual([true, false]);
  expect(await run({ kubeconfig })).toMatchObject({ outcome: 'done' });
});
