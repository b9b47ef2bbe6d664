import { asList, budget, cluster, deployment, nodes } from '@planproof/testkit';
import { expect, it } from 'vitest';
import { folder, planproof } from './cli.js';

const web = ({ cpu = '100m', more = '' } = {}) => `# Source: shop/templates/web.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 2
  selector: { matchLabels: { app: web } }
  template:
    metadata:
      labels: { app: web }
    spec:
      containers:
        - name: app
          image: registry.example/web:1
          resources:
            requests:
              memory: 64Mi
              cpu: ${cpu}
${more}`;
const settings = 'apiVersion: v1\nkind: ConfigMap\nmetadata: { name: settings }\ndata: { token: hush }\n';
const dump = asList(cluster(nodes(2, { labels: { pool: 'general' } }), deployment('web', { on: ['n1', 'n2'] })));

function check(files, line = 'new.yaml --base old.yaml', stdin = '') {
  const cwd = folder({ 'dump.json': dump, 'old.yaml': web(), ...files });
  return planproof(['check', ...line.split(' '), '-n', 'shop', '--cluster', 'dump.json'], { cwd, stdin });
}

it('says what rolls and what it did not check, with no value', async () => {
  const { code, stdout } = await check({ 'new.yaml': `${web({ cpu: '150m' })}---\n${settings}` });
  expect(code).toBe(0);
  expect(stdout).toContain('Deployment "shop/web" rolls: `app.resources.requests.cpu`.');
  expect(stdout).toMatch(/NOT CHECKED\n {2}- ConfigMap "shop\/settings": `data`/);
  expect(stdout).toMatch(/The dump held no .*`Ingress`/);
  expect(stdout).not.toContain('hush');
});

it.each([
  [web({ cpu: 64 }), 19, 'no-room', { code: 'size', found: 'cpu', meant: '3900m' }],
  [
    web({ more: '      nodeSelector: { pool: genral }\n' }),
    20,
    'no-node',
    { code: 'nodeLabel', found: 'pool=genral', meant: 'pool=general' },
  ],
  [
    web().replace('apps/v1', 'extensions/v1beta1'),
    2,
    'version-not-served',
    { code: 'version', found: 'apiVersion', meant: 'apps/v1' },
  ],
])('cites the line of a cause, and says what to change: %#', async (text, line, reason, advice) => {
  const { code, stdout } = await check({ 'new.yaml': text }, 'new.yaml --base old.yaml --format json');
  expect([code, JSON.parse(stdout).failures]).toMatchObject([1, [{ reason, file: 'new.yaml', line, advice }]]);
});

it.each([
  [web({ more: '            limits: { memory: 256m }\n' }), 'The request is more than its limit.'],
  [web({ more: '          env: [{ name: A, value: 1 }]\n' }), 'Put the value in quotes'],
  [web().replace('labels: { app: web }', 'labels: { app: web, owner: a@b }'), 'Use at most 63 letters'],
  [web({ more: '      priorityClassName: hihg\n' }), 'Set `priorityClassName` to a class that exists'],
  [web({ cpu: '150m', more: '  strategy: { type: Recreate }\n' }), 'Its strategy is `Recreate`'],
  [web().replace('apps/v1', 'extensions/v1beta1'), 'add `--dry-run=server` to `helm template`'],
])('names the cause of a refusal: %#', async (text, words) => {
  const high = { apiVersion: 'scheduling.k8s.io/v1', kind: 'PriorityClass', metadata: { name: 'high' }, value: 1 };
  const live = cluster(nodes(2), deployment('web', { on: ['n1', 'n2'] }), high);
  const { code, stdout } = await check({ 'dump.json': asList(live), 'new.yaml': text });
  expect([code, stdout]).toEqual([1, expect.stringContaining(words)]);
});

it.each([
  [1, 0, 'Proved'],
  [2, 1, 'Refuted'],
])('judges more replicas and a rollout of %i at a time as one change', async (maxUnavailable, code, result) => {
  const more = `  strategy: { rollingUpdate: { maxUnavailable: ${maxUnavailable} } }\n`;
  const live = cluster(nodes(2), deployment('web', { on: ['n1', 'n2'] }), budget('web', { maxUnavailable: 1 }));
  const grown = web({ cpu: '150m', more }).replace('replicas: 2', 'replicas: 5');
  expect(await check({ 'dump.json': asList(live), 'new.yaml': grown })).toMatchObject({
    code,
    stdout: expect.stringContaining(result),
  });
});

it('shows how to accept a deletion, and then names it first', async () => {
  const files = { 'new.yaml': settings };
  const refused = await check(files);
  expect([refused.code, refused.stdout]).toEqual([
    1,
    expect.stringMatching(/"old.yaml" line 5: .*`--accept deployment\/shop\/web`/s),
  ]);
  const accepted = await check(files, 'new.yaml --base old.yaml --accept deploy/shop/web');
  expect([accepted.code, accepted.stdout]).toEqual([
    0,
    expect.stringContaining('CAUTION\n  - LOSS: the change deletes Deployment "shop/web".'),
  ]);
  expect((await check(files, 'new.yaml --base old.yaml --accept deploy/shop/wbe')).stderr).toContain(
    'Did you mean "deployment/shop/web"?',
  );
});

it.each(['/dev/null', 'old'])('takes %s as the base of a first install', async (base) => {
  const { code } = await check({ 'new.yaml': settings, 'old/README.md': '# Shop' }, `new.yaml --base ${base}`);
  expect(code).toBe(0);
});

const large = web({ cpu: 64 });
const indented = large.replace(/^#.*\n/, '- ').replace(/\n(?=.)/g, '\n  ');
it.each([
  ['comments and empty documents', { 'new.yaml': `---\n# nothing\n---\n${large}---\n` }, 'new.yaml'],
  ['a List', { 'new.yaml': `apiVersion: v1\nkind: List\nitems:\n${indented}` }, 'new.yaml'],
  ['nested folders', { 'new/a/web.yml': large, 'new/README.md': '# Shop', 'new/.git/x.yaml': '{' }, 'new'],
  ['an object twice, of which the later counts', { 'new.yaml': `${web()}---\n${large}` }, 'new.yaml'],
  ['a key twice, of which the later counts', { 'new.yaml': web({ more: '              cpu: 64\n' }) }, 'new.yaml'],
  ['Windows line ends and a byte order mark', { 'new.yaml': `\ufeff${large.replaceAll('\n', '\r\n')}` }, 'new.yaml'],
  [
    'a ConfigMap that holds a policy',
    { 'new.yaml': `${large}---\n${settings.replace('{ token: hush }', '\n  p: |\n    apiVersion: planproof/v1')}` },
    'new.yaml',
  ],
  ['standard input that names kubectl', {}, '-'],
])('reads %s', async (_, files, path) => {
  const { code, stdout } = await check(files, `${path} --base old.yaml`, `${large}# made for kubectl apply\n`);
  expect([code, stdout]).toEqual([1, expect.stringContaining('no node has room')]);
});

it('reads 0644 as kubectl does', async () => {
  const withMode = (mode) => web({ more: `      volumes: [{ name: files, downwardAPI: { defaultMode: ${mode} } }]\n` });
  const live = asList(
    cluster(
      nodes(2),
      deployment('web', {
        on: ['n1', 'n2'],
        podSpec: { volumes: [{ name: 'files', downwardAPI: { defaultMode: 420 } }] },
      }),
    ),
  );
  const said = async (mode) => (await check({ 'dump.json': live, 'new.yaml': withMode(mode) })).stdout;
  expect(await said('0644')).toContain('change nothing');
  expect(await said('644')).toContain('rolls');
});

it.each([
  [
    { 'chart/Chart.yaml': 'name: shop' },
    'chart',
    'helm template RELEASE chart -n NAMESPACE --dry-run=server | planproof check -',
  ],
  [
    { 'chart/Chart.yaml': '', 'chart/templates/a.yaml': 'kind: A\n{{- if .Values.a }}\nb: 1\n' },
    'chart/templates/a.yaml',
    'a.yaml:2: this is part of a Helm chart',
  ],
  [{ 'prod/kustomization.yaml': 'resources: []' }, 'prod', 'kubectl kustomize prod | planproof check -'],
  [
    { 'new.yaml': `${settings}---\nkind: Service\napiVersion: v1\nmetadata: {}\n` },
    'new.yaml',
    'new.yaml:8: this object has no text as `metadata.name`',
  ],
  [{ 'new.yaml': `${settings}  bad: [\n` }, 'new.yaml', 'new.yaml:5: this is not valid YAML'],
  [{ 'new.yaml': web({ cpu: 'lots' }) }, 'new.yaml', 'new.yaml:19: Deployment web is not valid'],
  [{ 'new.yaml': '' }, 'new.yaml --base old.yaml', 'new.yaml:1: there is no Kubernetes object in it'],
  [{ 'new.yaml': web(), 'old.yaml': '' }, 'new.yaml --base old.yaml', 'old.yaml: the base has no Kubernetes object'],
  [{ 'new.yaml': web() }, 'new.yaml --base -', '(--base): the base has no Kubernetes object'],
  [{ 'new.yaml': web() }, 'new.yaml --accept web', '--accept cannot take "web"'],
])('exits with 64, the place and the cause: %#', async (files, line, message) => {
  expect(await check(files, line)).toEqual({ code: 64, stdout: '', stderr: expect.stringContaining(message) });
});
