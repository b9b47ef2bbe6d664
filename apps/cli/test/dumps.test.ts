import { gzipSync } from 'node:zlib';
import { asList, budget, cluster, cordon, deployment, drain, nodes, plan, wait } from '@planproof/testkit';
import { dump } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { KINDS } from '../../../packages/cluster/src/index.js';
import { EMPTY_LIST, standIn } from '../../../packages/cluster/test/stand-in.js';
import { folder, planproof } from './cli.js';

const objects = cluster(nodes(2), deployment('cart', { on: ['n1', 'n2'] }), budget('cart', { minAvailable: 2 }));
const all = asList(objects);
const isBudget = ({ kind }) => kind === 'PodDisruptionBudget';
const budgets = { ...all, items: all.items.filter(isBudget) };
const rest = { ...all, items: all.items.filter((item) => !isBudget(item)) };
const drainPlan = plan(objects, [cordon('n1'), drain('n1'), wait()]);

async function check(files, paths, options = {}) {
  const argv = ['check', 'plan.json', '--format', 'json', ...paths.flatMap((path) => ['--cluster', path])];
  return planproof(argv, { cwd: folder({ 'plan.json': drainPlan, ...files }), ...options });
}

describe('a dump as people make it', () => {
  it.each([
    ['gzip', { 'a.json.gz': gzipSync(JSON.stringify(all)) }, ['a.json.gz'], ''],
    ['several files', { a: rest, b: dump(budgets) }, ['a', 'b'], ''],
    ['files that overlap', { a: all, b: rest }, ['a', 'b'], ''],
    ['a folder', { 'd/a.json': rest, 'd/shop/b.yaml.gz': gzipSync(dump(budgets)), 'd/.git/c.json': '{' }, ['d'], ''],
    [
      'a folder with other files',
      { 'd/a.json': all, 'd/logs.txt': 'started' },
      ['d'],
      'planproof: d: only .json and .yaml files are read, so not d/logs.txt\n',
    ],
    [
      'a warning above the JSON',
      { a: `Warning: slow\n${JSON.stringify(all)}` },
      ['a'],
      'planproof: a:1: passed over a warning: Warning: slow\n',
    ],
  ])('gives the verdict of the plain one: %s', async (_, files, paths, stderr) => {
    const plain = JSON.parse((await check({ a: all }, ['a'])).stdout);
    const found = await check(files, paths);
    expect([found.code, found.stderr]).toEqual([1, stderr]);
    expect(JSON.parse(found.stdout)).toEqual(plain);
  });

  it.each([
    [{ 'd/notes.txt': '' }, ['d'], 'd: this folder has no .json or .yaml file'],
    [{ a: all }, ['a', 'b'], 'b: there is no such file'],
    [{ 'd/a.json': all, 'd/b.yaml': '\n- {}' }, ['d'], 'd/b.yaml:2: '],
    [{ 'd/a.json': all, 'd/b.json': drainPlan }, ['d'], 'd/b.json:1: this is a change plan'],
  ])('is refused by the file that is at fault: %#', async (files, paths, message) => {
    expect(await check(files, paths)).toMatchObject({ code: 64, stderr: expect.stringContaining(message) });
  });
});

it('millions of empty objects are refused, as a dump and as a change', async () => {
  const files = { a: all, 'many.yaml': '- {}\n'.repeat(3_000_000) };
  expect((await check(files, ['many.yaml'])).stderr).toContain('many.yaml:1: this is not a Kubernetes object');
  const { stderr } = await planproof(['check', 'many.yaml', '--cluster', 'a'], { cwd: folder(files) });
  expect(stderr).toContain('limit of 5000000 values');
});

describe('a result', () => {
  async function liveCluster() {
    const api = await standIn(({ url }) => {
      const items = all.items.filter(({ kind }) => url.pathname.endsWith(`/${KINDS[kind].resource}`));
      return { body: { ...EMPTY_LIST.body, items } };
    });
    return { server: api.server, env: { KUBECONFIG: api.kubeconfig() } };
  }

  it('of the live cluster names its context and server, in every form', async () => {
    const { server, env } = await liveCluster();
    const cwd = folder({ 'plan.json': drainPlan });
    for (const line of ['check plan.json', 'propose drain n1', 'repair plan.json', 'upgrade n1 --dry-run', 'survey']) {
      const { stdout } = await planproof([...line.split(' '), '--format', 'json'], { cwd, env });
      expect(JSON.parse(stdout).cluster).toEqual({ context: 'test', server });
    }
    for (const argv of [
      ['check', 'plan.json'],
      ['check', 'plan.json', '--format=html'],
      ['propose', 'drain', 'n1'],
      ['snapshot'],
      ['survey'],
      ['survey', '--format=html'],
    ]) {
      const { stdout, stderr } = await planproof(argv, { cwd, env });
      expect(stdout + stderr).toMatch(new RegExp(`ontext.*test.*${server}`, 's'));
    }
  });
});
