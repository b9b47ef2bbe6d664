import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { asList, budget, cluster, cordon, deployment, drain, maintain, nodes, plan, wait } from '@planproof/testkit';
import { expect, it } from 'vitest';
import { folder, planproof } from './cli.js';

const objects = cluster(
  nodes(4),
  deployment('cart', { on: ['n1', 'n2'] }),
  budget('cart', { minAvailable: 1 }),
  deployment('search', { on: ['n4', 'n4'] }),
);
const run = (argv, files = {}, stdin = '') => {
  const cwd = folder({ 'dump.json': asList(objects), ...files });
  return planproof([...argv, '--cluster', 'dump.json'], { cwd, stdin }).then((result) => ({ ...result, cwd }));
};

const docs = readFileSync(new URL('../../../docs/scripts.md', import.meta.url), 'utf8');
const runbook = /```sh\n(#!.*?)```/s.exec(docs)[1];

it.each([
  ['as written', runbook],
  ['from PowerShell', Buffer.from(`\uFEFF${runbook.replaceAll('\n', '\r\n')}`, 'utf16le')],
])("proves the docs' runbook, %s, and says what it derived and assumed", async (_, content) => {
  const { code, stdout } = await run(['check', 'runbook.sh'], { 'runbook.sh': content });
  expect(code).toBe(0);
  expect(stdout).toContain('This goal comes from what its commands change.');
  expect(stdout).toContain('From line 5, kubectl reads a status that is current.');
});

it('cites the line of a failure, and of the sleep that does not help', async () => {
  const script = 'kubectl drain n1\nsleep 300\n';
  const { code, stdout } = await run(['check', '-'], {}, script);
  expect(code).toBe(1);
  expect(stdout).toContain('Line 2 does not prove that the pods are ready.');
  const { failures } = JSON.parse((await run(['check', '-', '--format', 'json'], {}, 'echo\nkubectl drain n4')).stdout);
  expect(failures).toContainEqual(expect.objectContaining({ rule: 'never-zero', line: 2 }));
});

it.each(['text', 'markdown', 'html'])('names a line that it cannot account for, as %s', async (format) => {
  const { code, stdout } = await run(['check', 'a.sh', '--format', format], { 'a.sh': 'echo\nhelm upgrade a b\n' });
  expect([code, stdout]).toEqual([2, expect.stringMatching(/Line 2 runs .*helm/)]);
});

it('takes --context as the name of the dump', async () => {
  const files = { 'a.sh': 'kubectl --context prod cordon n3' };
  expect((await run(['check', 'a.sh'], files)).code).toBe(2);
  expect((await run(['check', 'a.sh', '--context', 'prod'], files)).code).toBe(0);
});

it('writes a plan as a script that check proves', async () => {
  const { code, stdout } = await run(['script', 'plan.json'], {
    'plan.json': plan(objects, [cordon('n1'), drain('n1', 'budgets'), wait()]),
  });
  expect(code).toBe(0);
  expect((await run(['check', '-'], {}, stdout)).code).toBe(0);
});

it.each([
  [[cordon('n4'), drain('n4'), wait()], 1, 'the plan is not Proved'],
  [[cordon('n4'), drain('n4', 'floors'), wait()], 1, 'kubectl cannot pace or wait'],
  [[cordon('n3'), drain('n3'), maintain('n3')], 64, 'no command for step 3'],
])('writes no script where that would not be Proved: %#', async (steps, code, message) => {
  const result = await run(['script', 'plan.json', '-o', 'out.sh'], { 'plan.json': plan(objects, steps) });
  expect(result).toMatchObject({ code, stdout: '', stderr: expect.stringContaining(message) });
  expect(existsSync(join(result.cwd, 'out.sh'))).toBe(false);
});

it('says that only check reads scripts', async () => {
  expect(await run(['script', 'a.sh'], { 'a.sh': runbook })).toMatchObject({
    code: 64,
    stderr: expect.stringContaining('this is a script'),
  });
});

it("takes a script's arguments after two dashes, and its variables from --env", async () => {
  // biome-ignore lint/suspicious/noTemplateCurlyInString: this is shell
  const files = { 'a.sh': '[ $# -eq 1 ] || exit 2\nkubectl "${VERB:-cordon}" "$1"\n' };
  const goalOf = async (more, env) => {
    const cwd = folder({ ...files, 'dump.json': asList(objects) });
    const { stdout, stderr } = await planproof(
      ['check', 'a.sh', '--cluster', 'dump.json', '--format', 'json', ...more],
      { cwd, env },
    );
    const { result, script, unknowns } = JSON.parse(stdout || '{}');
    return result === 'Proved' ? script.goal : (unknowns?.[0].trigger ?? stderr);
  };
  expect(await goalOf(['--', 'n3'])).toMatchObject([{ node: 'n3', to: true }]);
  expect(await goalOf(['--env', 'VERB=uncordon', '--', 'n3'])).toEqual([]);
  expect(await goalOf(['--', 'n3'], { VERB: 'uncordon' })).toBe('script-value');
  expect(await goalOf([])).toBe('script-fails');
  expect(await goalOf(['b.sh'])).toContain('"b.sh" is one argument too many');
});

it('reads the kuberc that kubectl would', async () => {
  const kuberc =
    'apiVersion: kubectl.config.k8s.io/v1beta1\nkind: Preference\ndefaults:\n- command: cordon\n  options:\n  - {name: dry-run, default: client}\n';
  const cwd = folder({
    'a.sh': 'kubectl cordon n3',
    'dump.json': asList(objects),
    '.kube/kuberc': kuberc,
    other: kuberc,
  });
  const codeWith = async (KUBERC, HOME = cwd) =>
    (await planproof(['check', 'a.sh', '--cluster', 'dump.json'], { cwd, env: { KUBERC, HOME } })).code;
  expect([
    await codeWith(''),
    await codeWith('off'),
    await codeWith('', folder()),
    await codeWith('other', folder()),
  ]).toEqual([2, 0, 0, 2]);
});

it('checks what a script applies, from a folder and from its own text', async () => {
  const budgetOf = (name, minAvailable) =>
    `apiVersion: policy/v1\nkind: PodDisruptionBudget\nmetadata: {name: ${name}}\nspec: {minAvailable: ${minAvailable}, selector: {matchLabels: {app: search}}}\n`;
  const drains = 'kubectl drain n4\nkubectl rollout status deploy/search -n shop\n';
  const files = { 'k8s/pdb.yaml': budgetOf('search', 1), 'k8s/unused/pdb.yaml': budgetOf('second', 1) };
  const checkOf = (source, ...more) => run(['check', 'a.sh', ...more], { ...files, 'a.sh': `set -e\n${source}` });

  const proved = await checkOf(`kubectl apply -n shop -f k8s/\n${drains}`);
  expect([proved.code, proved.stdout]).toEqual([0, expect.stringMatching(/^Script .*a\.sh.*Proved.*PROCEDURE/s)]);
  expect((await checkOf(`kubectl apply -n shop -R -f k8s\n${drains}`)).code).toBe(1);
  expect((await checkOf(`cat <<EOF | kubectl apply -n shop -f -\n${budgetOf('search', 2)}EOF\n${drains}`)).code).toBe(
    1,
  );
  expect((await checkOf('kubectl delete deploy search -n shop')).stdout).toMatch(/a\.sh.*2/);
  expect((await checkOf('kubectl delete deploy search -n shop', '--accept', 'deploy/shop/search')).code).toBe(0);
  expect(await checkOf('kubectl apply -f - <<EOF\nkind: [\nEOF')).toMatchObject({
    code: 64,
    stderr: expect.stringContaining('a.sh:2'),
  });
});
