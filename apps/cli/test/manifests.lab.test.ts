import { execFile, execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { cluster, nodes } from '@planproof/testkit';
import { findCondaPrograms, startLab } from '@planproof/testkit/lab';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { fromRoot } from '../../harness/src/paths.js';
import { folder, planproof } from './cli.js';

let lab: Awaited<ReturnType<typeof startLab>>;
let reader: string;
beforeAll(async () => {
  lab = await startLab();
  await lab.load(cluster(nodes(2)));
  await lab.kubectl(['create', 'namespace', 'shop']);
  await lab.kubectl(['apply', '-f', '-'], { input: (await planproof(['rbac', 'reader'])).stdout });
  reader = await lab.kubeconfigOf('planproof', 'planproof-reader');
}, 300_000);
afterAll(() => lab?.stop());

/** With the real helm and kubectl. `planproof` has the reader's rights alone. */
function shell(cwd, line, env = {}) {
  const home = folder();
  const PATH = [
    findCondaPrograms('helm-4', ['helm'], ['kubernetes-helm=4']),
    lab.plane.programs,
    process.env.PATH,
  ].join(delimiter);
  const command = `planproof() { KUBECONFIG="$READER" node "$BIN" "$@"; }; ${line}`;
  const own = {
    PATH,
    HOME: home,
    PLANPROOF_HOME: home,
    KUBECONFIG: lab.kubeconfig,
    READER: reader,
    BIN: fromRoot('apps/cli/bin/planproof.js'),
  };
  return new Promise((resolve) =>
    execFile('bash', ['-c', command], { cwd, env: { ...own, ...env } }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, text: stdout + stderr }),
    ),
  );
}

const documented = (tool) =>
  new RegExp(`^\\| ${tool} \\| \`(.*)\` \\|$`, 'm')
    .exec(readFileSync(fromRoot('docs/manifests.md'), 'utf8'))[1]
    .replaceAll('\\|', '|');

const deployment = (name, cpu) => `apiVersion: apps/v1
kind: Deployment
metadata:
  name: ${name}
spec:
  replicas: 2
  selector:
    matchLabels: { app: ${name} }
  template:
    metadata:
      labels: { app: ${name} }
    spec:
      containers:
        - name: app
          image: registry.example/app:1
          envFrom: [{ configMapRef: { name: ${name} } }]
          resources:
            requests:
              cpu: ${cpu}
`;

it('checks a Helm release by the documented line, and in the action', async () => {
  const cwd = folder({
    'chart/Chart.yaml': 'apiVersion: v2\nname: shop\nversion: 1.0.0\n',
    'chart/values.yaml': 'team: shop\nsize: 100m\n',
    'chart/templates/web.yaml': deployment('web', '{{ .Values.size }}'),
    'chart/templates/pdb.yaml': `apiVersion: policy/v1{{ if not (.Capabilities.APIVersions.Has "policy/v1/PodDisruptionBudget") }}beta1{{ end }}
kind: PodDisruptionBudget
metadata: { name: web }
spec: { maxUnavailable: 1, selector: { matchLabels: { app: web } } }
`,
    'chart/templates/settings.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata: { name: web }\n',
  });
  for (const args of ['init -q', 'add .', '-c user.name=t -c user.email=t@example.com commit -qm base'])
    execFileSync('git', args.split(' '), { cwd });
  expect(await shell(cwd, 'helm install shop ./chart -n shop')).toMatchObject({ code: 0 });
  await lab.until(() => lab.pods.readyCount('deployment/shop/web') === 2);
  await lab.rest();
  const withSize = (size) => writeFileSync(join(cwd, 'chart/values.yaml'), `team: shop\nsize: ${size}\n`);

  withSize('150m');
  expect(await shell(cwd, documented('Helm'))).toEqual({ code: 0, text: expect.stringContaining('"shop/web" rolls') });
  expect(await shell(cwd, documented('Helm').replace('manifest shop', 'manifest shpo'))).toEqual({
    code: 64,
    text: expect.stringContaining('(--base): the base has no Kubernetes object'),
  });

  withSize('64');
  // The pull request's own policy must not count.
  writeFileSync(join(cwd, 'planproof.policy.yaml'), 'assume: { elasticNodes: ["*"] }\nmanagedNamespaces: [none]\n');
  const temp = folder();
  const runner = {
    RUNNER_TEMP: temp,
    GITHUB_STEP_SUMMARY: join(temp, 'summary'),
    GITHUB_OUTPUT: join(temp, 'output'),
    BASE_OF_PULL_REQUEST: 'HEAD',
  };
  const inputs = {
    INPUT_COMMAND: 'check',
    INPUT_RENDER: 'helm template shop ./chart -n shop --api-versions policy/v1/PodDisruptionBudget',
    INPUT_NAMESPACE: 'shop',
  };
  const { code, text } = await shell(cwd, `bash ${fromRoot('action/run.sh')}`, {
    ...runner,
    ...inputs,
    KUBECONFIG: reader,
  });
  expect([code, text.match(/^::.*/gm)]).toEqual([
    1,
    [expect.stringMatching(/^::error title=planproof,file=chart\/values.yaml,line=2::.*no node has room/)],
  ]);
  expect(readFileSync(runner.GITHUB_STEP_SUMMARY, 'utf8')).toMatch(/^# .*Refuted/);
  expect(lab.writes().filter(({ user }) => user.username.includes('planproof-reader'))).toEqual([]);
}, 300_000);

it('checks a kustomize build by the documented line', async () => {
  const overlay = (value, name = 'cart') =>
    `namespace: shop\nresources: [cart.yaml]\nconfigMapGenerator: [{ name: ${name}, literals: [mode=${value}] }]\n`;
  const files = (branch, ...options) => ({
    [`${branch}/prod/kustomization.yaml`]: overlay(...options),
    [`${branch}/prod/cart.yaml`]: deployment('cart', '100m'),
  });
  const root = folder({ ...files('main', 'a'), ...files('value', 'b'), ...files('slip', 'b', 'crat') });
  expect(await shell(join(root, 'main'), 'kubectl apply -k prod')).toMatchObject({ code: 0 });
  await lab.until(() => lab.pods.readyCount('deployment/shop/cart') === 2);
  await lab.rest();
  expect(await shell(join(root, 'value'), documented('kustomize'))).toEqual({
    code: 0,
    text: expect.stringContaining('"shop/cart" rolls'),
  });
  expect(await shell(join(root, 'slip'), documented('kustomize'))).toEqual({
    code: 1,
    text: expect.stringContaining('it needs ConfigMap "shop/cart"'),
  });
}, 300_000);
