import { readFileSync } from 'node:fs';
import { parseDocument } from '@planproof/input';
import { goalSchema } from '@planproof/kernel';
import { asList, cluster, deployment, nodes } from '@planproof/testkit';
import { expect, it } from 'vitest';
import { folder, planproof } from '../../cli/test/cli.js';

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
