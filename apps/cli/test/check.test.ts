import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { verdictSchema } from '@planproof/kernel';
import { DUMP_COMMAND } from '@planproof/snapshot';
import { asList, barePod, cluster, cordon, deployment, drain, nodes, plan, wait } from '@planproof/testkit';
import { dump } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { noWait, objects, withWait } from '../src/demo/shop.js';
import { folder, planproof } from './cli.js';

const FILES = { 'plan.yaml': dump(withWait, { noRefs: true }), 'bad.json': noWait, 'dump.json': asList(objects) };
const run = (line, files = {}, options = {}) =>
  planproof(line.split(' '), { cwd: folder({ ...FILES, ...files }), ...options });
const CHECK = 'check plan.yaml --cluster dump.json';
const verdictOf = async (files, options) =>
  verdictSchema.parse(JSON.parse((await run(`${CHECK} --format json`, files, options)).stdout));

const messy = cluster(
  nodes(2),
  deployment('web', { on: ['n1'], emptyDir: 'cache' }),
  barePod('pg', { on: ['n2'], owner: { apiVersion: 'db.example/v1', kind: 'Database' } }),
);
const drainOf = (node) => ({
  'dump.json': asList(messy),
  'plan.yaml': plan(messy, [cordon(node), drain(node), wait()]),
});

describe('check', () => {
  it('exits with 0, 1 and 2 for the three results', async () => {
    expect(await run(CHECK)).toMatchObject({ code: 0, stderr: '', stdout: expect.stringContaining(': Proved\n') });
    expect(await run(CHECK, drainOf('n1'))).toMatchObject({ code: 1, stdout: expect.stringContaining(': Refuted\n') });
    expect(await run(CHECK, drainOf('n2'))).toMatchObject({
      code: 2,
      stdout: expect.stringContaining('`assume.recreated`'),
    });
  });

  it.each([
    ['markdown', '# Plan `no-wait`: Refuted'],
    ['html', '<!doctype html>'],
    ['json', '{\n  "result": "Refuted"'],
  ])('writes %s', async (format, start) => {
    const { code, stdout } = await run(`check bad.json --cluster dump.json --format ${format}`);
    expect([code, stdout.slice(0, start.length)]).toEqual([1, start]);
  });

  it.each([
    [{ isTTY: true }, true],
    [{ isTTY: true, env: { NO_COLOR: '1' } }, false],
    [{ env: { FORCE_COLOR: '1' } }, true],
    [{}, false],
  ])('has colour for %j: %s', async (options, hasColor) => {
    expect((await run(CHECK, {}, options)).stdout.includes('\x1b[')).toBe(hasColor);
  });

  it('reads planproof.policy.yaml, says so, and lets --policy replace it', async () => {
    const files = { 'planproof.policy.yaml': 'managedNodes: [n1]', 'open.yaml': '# the defaults' };
    expect(await run(CHECK, files)).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('The policy is "planproof.policy.yaml".'),
    });
    expect((await run(`${CHECK} --policy open.yaml`, files)).code).toBe(0);
  });

  it('compares the goal with a request', async () => {
    const withRequest = (goal) => run(`${CHECK} --request r.json`, { 'r.json': { task: 'Drain', goal } });
    expect(await withRequest(withWait.goal)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('the request "r.json", and they match'),
    });
    expect(await withRequest(withWait.goal.slice(0, 2))).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('the request does not ask for that'),
    });
  });

  it('gives the same verdict however the files were saved', async () => {
    const fromPowerShell = (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');
    const loose = FILES['plan.yaml']
      .replaceAll('op: drain', 'Op: DRAIN')
      .replaceAll('true', 'yes')
      .replaceAll('300', '"300"');
    const files = { 'plan.yaml': fromPowerShell(loose), 'dump.json': fromPowerShell(dump(asList(objects))) };
    expect(await verdictOf(files)).toEqual(await verdictOf());
    expect((await run('check - --cluster dump.json', {}, { stdin: loose })).code).toBe(0);
  });
});

describe('bad input exits with 64 and prints no result', () => {
  const without = (kind) => ({ 'dump.json': asList(objects.filter((object) => object.kind !== kind)) });
  const requirement = { id: 'a', description: 'b', acceptance_checks: [{ type: 'run', argv: ['true'] }] };

  it.each([
    ['check gone.yaml --cluster dump.json', {}, 'gone.yaml: there is no such file'],
    [`${CHECK} --policy gone.yaml`, {}, 'gone.yaml: there is no such file'],
    [CHECK, { 'planproof.policy.yml': '' }, 'Rename it to planproof.policy.yaml'],
    [CHECK, { 'planproof.policy.yaml': '\n' }, 'planproof.policy.yaml:1: the file is empty'],
    [CHECK, { 'plan.yaml': '' }, 'plan.yaml:1: the file is empty'],
    [CHECK, { 'plan.yaml': 'kind: Plan\nsteps: [\n- a' }, 'plan.yaml:3: this is not valid YAML or JSON'],
    [
      CHECK,
      { 'plan.yaml': FILES['plan.yaml'].replace('goal:', 'gaol:') },
      'plan.yaml:5: unknown key "gaol"\n  Did you mean "goal"?',
    ],
    [
      CHECK,
      { 'plan.yaml': { task: 'Fix it', steps: [] } },
      'plan.yaml:1: this is a task plan, but a change plan belongs here',
    ],
    [
      CHECK,
      { 'planproof.policy.yaml': 'criticalWorkloads:\n- cart' },
      'planproof.policy.yaml:2: criticalWorkloads[1] is "cart"',
    ],
    [`${CHECK} --policy plan.yaml`, {}, 'this is a change plan, but a policy belongs here'],
    ['check dump.json --cluster plan.yaml', {}, 'this is a cluster dump, but a change plan belongs here'],
    ['check plan.yaml --cluster plan.yaml', {}, 'this is a change plan, but a cluster dump belongs here'],
    [`${CHECK} --request r.json`, { 'r.json': { task: 'a', requirements: [requirement] } }, 'this request has no goal'],
    [`${CHECK} --context prod`, {}, 'name two clusters'],
    [CHECK, without('Pod'), DUMP_COMMAND],
    [CHECK, without('Node'), DUMP_COMMAND],
    [CHECK, without('ReplicaSet'), DUMP_COMMAND],
    [CHECK, { 'dump.json': '' }, DUMP_COMMAND],
    [CHECK, { 'dump.json': 'NAME  STATUS\nn1    Ready\n' }, DUMP_COMMAND],
    [
      CHECK,
      { 'dump.json': `${JSON.stringify(asList(objects))}\n{"apiVersion": "v1", "kind": "Pod"}` },
      'dump.json:2: ',
    ],
    ['check plan.yaml', {}, 'kubeconfig'],
    ['snapshot', {}, 'a snapshot with --cluster'],
  ])('%s (%#)', async (line, files, message) => {
    expect(await run(line, files)).toEqual({ code: 64, stdout: '', stderr: expect.stringContaining(message) });
  });
});

describe('snapshot', () => {
  const snapshotText = async () => (await run('snapshot --cluster dump.json')).stdout;

  it('gives the verdict of its dump', async () => {
    expect(await verdictOf({ 'dump.json': await snapshotText() })).toEqual(await verdictOf());
  });

  it('is refused after an edit, or beside other objects', async () => {
    const text = await snapshotText();
    expect((await run(CHECK, { 'dump.json': text.replace('"replicas":2', '"replicas":3') })).stderr).toContain(
      'damaged at digest',
    );
    expect((await run(CHECK, { 'dump.json': text + JSON.stringify(objects[0]) })).stderr).toContain('must be alone');
  });

  it('replaces the old file only when it has a new one', async () => {
    const cwd = folder({ ...FILES, 'out.json': 'old' });
    const write = async (from, to) => (await planproof(['snapshot', '--cluster', from, '-o', to], { cwd })).code;
    expect([await write('plan.yaml', 'out.json'), await write('dump.json', 'gone/out.json')]).toEqual([64, 64]);
    expect(readFileSync(join(cwd, 'out.json'), 'utf8')).toBe('old');
    expect(await write('dump.json', 'out.json')).toBe(0);
    expect(readFileSync(join(cwd, 'out.json'), 'utf8')).toBe(await snapshotText());
  });
});

describe('policy init', () => {
  const draft = async () => (await run('policy init --cluster dump.json', drainOf('n1'))).stdout;

  it('is the default policy as it stands', async () => {
    expect(await verdictOf({ 'planproof.policy.yaml': await draft() })).toEqual(await verdictOf());
  });

  it('lists the entries that the cluster needs, and each comment is a valid entry', async () => {
    const policy = (await draft()).replace(/# (- "|max(?!Unsch)|min)/g, '$1');
    for (const node of ['n1', 'n2']) {
      expect((await run(CHECK, { ...drainOf(node), 'planproof.policy.yaml': policy })).code).toBe(0);
    }
  });

  it('does not write over a policy', async () => {
    expect((await run('policy init --cluster dump.json -o mine.yaml', { 'mine.yaml': '' })).code).toBe(64);
  });
});

describe('demo', () => {
  it('refutes the drain with no wait in plain words, and proves its repair', async () => {
    const { code, stdout } = await run('demo');
    expect(code).toBe(0);
    expect(stdout).toContain('During step 4, no "shop/cart" pod is ready, and its PodDisruptionBudget needs 1.');
    expect(stdout).toContain(
      'During step 4, only 1 "shop/checkout" pod is ready, and its PodDisruptionBudget needs 2.',
    );
    expect(stdout).toContain('Plan "with-wait": Proved');
  });

  it('does not save into a folder that is there', async () => {
    expect((await run('demo --save .')).code).toBe(64);
  });
});
