import { readFileSync } from 'node:fs';
import { parseDocuments } from '@planproof/input';
import { startLab } from '@planproof/testkit/lab';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { goalFromManifests } from '../src/index.js';

const rendered = readFileSync(new URL('data/rendered.yaml', import.meta.url), 'utf8');
const objectsIn = async (text) => (await parseDocuments(text, 'rendered.yaml')).map(({ value }) => value);

let lab: Awaited<ReturnType<typeof startLab>>;
beforeAll(async () => {
  lab = await startLab();
});
afterAll(() => lab?.stop());

async function kubectl(...args) {
  const { ok, stdout, stderr } = await lab.kubectl([...args, '-f', '-'], { input: rendered });
  expect(ok, stderr).toBe(true);
  return stdout;
}

it.each([['apply'], ['apply --server-side']])('after kubectl %s, finds exactly what was edited', async (command) => {
  await kubectl(...command.split(' '));
  const live = JSON.parse(await kubectl('get', '-o', 'json')).items;
  await kubectl('delete', '--wait=false');
  expect(goalFromManifests({ manifests: await objectsIn(rendered), live })).toEqual({ goal: [], otherChanges: [] });

  const edited = rendered
    .replace('replicas: 2', 'replicas: 3')
    .replace('          args: [serve]\n', '')
    .replace('fast', 'slow');
  expect(goalFromManifests({ manifests: await objectsIn(edited), live })).toEqual({
    goal: [{ deployment: 'default/web', field: 'replicas', from: 2, to: 3 }],
    otherChanges: [
      { cause: 'changed', object: 'deployment/default/web', fields: ['spec.template.spec.containers[app].args'] },
      { cause: 'changed', object: 'configmap/default/settings', fields: ['data.mode'] },
    ],
  });
});
