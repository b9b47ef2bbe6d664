import { lintReport, surveyReport } from '@planproof/report';
import { asList, budget, cluster, deployment, node, statefulSet } from '@planproof/testkit';
import { describe, expect, test } from 'vitest';
import { vocabulary } from '../../../packages/report/test/vocabulary.js';
import { folder, planproof } from './cli.js';
import { blocksOf } from './pages.js';

const nodesOf = (count) =>
  Array.from({ length: count }, (_, index) =>
    node(`n${index + 1}`, { zone: 'abc'[index % 3], labels: { pool: index < 2 ? 'old' : 'new' } }),
  );
const SHOP = cluster(
  nodesOf(4),
  deployment('web', { on: ['n3'] }),
  statefulSet('data/db', { on: ['n1', 'n2'] }),
  budget('data/db', { maxUnavailable: 0 }),
);

const run = (line, objects = SHOP) =>
  planproof([...line.split(' '), '--cluster', 'dump.json'], { cwd: folder({ 'dump.json': asList(objects) }) });
const json = async (line, objects) => JSON.parse((await run(`${line} --format json`, objects)).stdout);

describe('survey', () => {
  test('tells a cause once, leads with the change, and exits with 0', async () => {
    const { code, stdout } = await run('survey');
    expect(code).toBe(0);
    expect(stdout).toMatch(
      /\n\nWHAT TO CHANGE FIRST\n {2}1\. Set `maxUnavailable: 1` in PodDisruptionBudget "data\/db"/,
    );
    expect(stdout.match(/permits no eviction.*This blocks 2 nodes: "n1", "n2"/g)).toHaveLength(1);
  });

  test.for([
    ['n3', ['node/n3']],
    ['nodes/n3', ['node/n3']],
    ['zone/a', ['node/n1', 'node/n4']],
    ['shop/web', ['node/n3']],
    ['deploy/web -n shop', ['node/n3']],
    ['pdb/data/db', ['node/n1', 'node/n2']],
    ['-n data', ['node/n1', 'node/n2']],
    ['-l pool=new', ['node/n3', 'node/n4']],
  ])('can be narrowed to %s', async ([words, objects]) => {
    expect((await json(`survey ${words}`)).nodes.map(({ object }) => object)).toEqual(objects);
  });

  test.for([
    ['shop/wbe', 'Did you mean "shop/web"?'],
    ['-n shp', 'Did you mean "shop"?'],
    ['-l pool=none', 'no node matches'],
    ['n3 -l pool=old', 'selects no node'],
    ['--fail-on all', 'zone-loss'],
  ])('refuses %s', async ([words, cause]) => {
    expect(await run(`survey ${words}`)).toMatchObject({ code: 64, stderr: expect.stringContaining(cause) });
  });

  test.for([
    ['--fail-on blocked', 1],
    ['--fail-on blocked -l pool=new', 0],
    ['--fail-on blocked --fail-on node-loss -l pool=new', 1],
    ['--fail-on stuck', 0],
  ])('%s exits with %i', async ([words, code]) => {
    expect((await run(`survey ${words}`)).code).toBe(code);
  });

  test('fits a page with many causes, in the words of the other reports', async () => {
    const names = nodesOf(30).map(({ name }) => name);
    const objects = cluster(
      nodesOf(30),
      names.map((name) => statefulSet(`db-${name}`, { on: [name], emptyDir: `keys-${name}` })),
      names.map((name) => deployment(`web-${name}`, { on: [name], nodeSelector: { disk: 'ssd' } })),
    );
    expect((await run('survey', objects)).stdout.split('\n').length).toBeLessThan(66);
    expect(lintReport(surveyReport({ survey: await json('survey', objects) }), vocabulary)).toEqual([]);
  });

  test('a label stays text in the page', async () => {
    const objects = cluster(
      node('n1', { zone: '<b>"', labels: { pool: '<script>' } }),
      deployment('web', { on: ['n1'] }),
    );
    const { stdout } = await run('survey --format html', objects);
    expect(stdout).toContain('class="tile blocked"');
    expect(stdout).not.toMatch(/<b>|<script>/);
  });

  test('the docs show what the demo prints', async () => {
    expect((await planproof(['demo', 'survey'])).stdout).toContain(blocksOf('docs/survey.md', 'text')[0]);
  });

  test('`policy init` says how many nodes an entry blocks', async () => {
    const objects = cluster(
      nodesOf(3),
      statefulSet('db', { on: ['n1'] }),
      deployment('web', { on: ['n1', 'n2'], emptyDir: 'keys' }),
    );
    const { stdout } = await run('policy init', objects);
    expect(stdout).toContain('allowDowntime:\n  # - "shop/db" # blocks 1 node\n\n');
    expect(stdout).toContain('scratchVolumes:\n  # - "shop/web/keys" # blocks 2 nodes\n');
  });
});

describe('upgrade --dry-run', () => {
  test('lists the waves, and exits with 0 only if each node is in one', async () => {
    expect(await json('upgrade n3 n4 --dry-run --parallel 50%')).toMatchObject({
      waves: [{ nodes: [expect.any(String)] }, { nodes: [expect.any(String)] }],
      blocked: [],
    });
    const { code, stdout } = await run('upgrade n3 n4 --dry-run --start-seconds 10 --maintain-seconds 20');
    expect([code, stdout]).toEqual([0, expect.stringContaining('Only the first wave is Proved')]);
    expect(stdout).toContain('if a pod starts in 10 seconds and the maintenance takes 20');
    expect(await run('upgrade n1 n4 --dry-run')).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('Set `maxUnavailable: 1` in PodDisruptionBudget "data/db"'),
    });
  });

  test.for(['--parallel 0', '--parallel 120%', '--parallel 1.5', '--parallel many', '--start-seconds 1m'])(
    'refuses %s',
    async (words) => {
      const { code, stderr } = await run(`upgrade n3 --dry-run ${words}`);
      expect([code, stderr]).toEqual([64, expect.stringContaining(words.split(' ')[0])]);
    },
  );
});
