import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { parseDocument } from '@planproof/input';
import { goalSchema } from '@planproof/kernel';
import { asList, cluster, deployment, nodes } from '@planproof/testkit';
import { expect, it } from 'vitest';
import { folder, planproof } from '../../cli/test/cli.js';
import { runInstaller } from '../src/main.js';

const read = (path) => readFileSync(new URL(`../planproof/${path}`, import.meta.url), 'utf8');
const skill = read('SKILL.md');
const [goal, plan] = [...read('references/plans.md').matchAll(/```yaml\n(.*?)```/gs)].map(([, text]) => text);

it('fits the Agent Skills specification', async () => {
  const { value } = await parseDocument(/^---\n(.*?)\n---\n/s.exec(skill)[1], 'SKILL.md');
  expect(value).toEqual({
    name: 'planproof',
    description: expect.stringMatching(/^.{1,1024}$/),
    license: 'MIT',
    compatibility: expect.stringMatching(/^.{1,500}$/),
  });
});

it('shows a goal that is valid and a plan that is Proved', async () => {
  expect(goalSchema.parse((await parseDocument(goal, 'goal.yaml')).value)).toHaveLength(5);
  const cwd = folder({ 'dump.json': asList(cluster(nodes(2), deployment('cart', { on: ['n1', 'n1'] }))) });
  expect((await planproof(['check', '-', '--cluster', 'dump.json'], { cwd, stdin: plan })).code).toBe(0);
});

it.each([
  ['150m', 0, 'Proved'],
  ['64', 1, 'Refuted'],
])('checks piped manifests through its launcher: cpu %s', (cpu, status, result) => {
  const objects = cluster(nodes(2), deployment('cart', { on: ['n1', 'n2'] }));
  const { apiVersion, kind, spec } = objects.find((one) => one.kind === 'Deployment');
  const manifest = structuredClone({ apiVersion, kind, metadata: { name: 'cart' }, spec });
  const cwd = folder({ 'dump.json': asList(objects), 'old.json': manifest });
  expect(runInstaller(['install'], cwd, { HOME: folder() }, { log() {}, error() {} })).toBe(0);
  manifest.spec.template.spec.containers[0].resources.requests.cpu = cpu;
  const args = '.agents/skills/planproof/scripts/planproof check - --base old.json -n shop --cluster dump.json';
  const input = `---\n# Source: cart.yaml\n${JSON.stringify(manifest)}\n`;
  expect(spawnSync(process.execPath, args.split(' '), { cwd, input, encoding: 'utf8' })).toMatchObject({
    status,
    stdout: expect.stringContaining(result),
  });
});
