// Each command of the README, the manual and `--help`, as typed, with the built command, kubectl and a live cluster.
// Nobody is there to approve, so `apply` and `upgrade` stop at that point, and no pod moves.
import { execFile } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { asList, cluster, node } from '@planproof/testkit';
import { startLab } from '@planproof/testkit/lab';
import { dump, load } from 'js-yaml';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { fromRoot } from '../../harness/src/paths.js';
import { objects, withWait } from '../src/demo/shop.js';
import { COMMANDS } from '../src/table/index.js';
import { folder } from './cli.js';
import { blocksOf, commandsOf, MANUAL, textOf } from './pages.js';
import { workIn } from './project.js';

const INSTALL = 'npm install --global ./apps/cli ./apps/skill';
const typed = [...new Set(['README.md', ...MANUAL].flatMap(commandsOf))];
const examples = COMMANDS.flatMap(({ examples }) => examples.map(([, line]) => line));

/** What needs a set-up of its own: the start of the line, the file that runs it, and how that file calls it. */
const ELSEWHERE = [
  ['helm template shop', 'apps/cli/test/manifests.lab.test.ts', "documented('Helm')"],
  ['kubectl kustomize prod', 'apps/cli/test/manifests.lab.test.ts', "documented('kustomize')"],
  ['npm run demo', '.ci/run', '\nnpm run demo'],
  ['npm test', '.ci/run', '\nnpm test'],
  ['npm run setup', 'package.json', '"demo": "npm run setup'],
  ['npm install git+', 'apps/harness/test/packages.lab.test.ts', ' git+'],
  ['npm install DIR/', 'apps/harness/test/packages.lab.test.ts', 'HOMES.map(tarballOf)'],
  ['pnpm -r pack', 'apps/harness/test/packages.lab.test.ts', 'pack --pack-destination'],
];
const NOT_RUN = /^(argocd|flux) /;

const PLACEHOLDERS = { COMMAND: 'check', FORMAT: 'plan', DIR: 'out', HOST: 'claude-code', EVENT: 'PreToolUse' };
/** In passing, `planproof apply` is a name: as a line, it lacks its arguments. */
const NAMES = COMMANDS.filter(
  ({ name, args = [] }) => name === 'upgrade' || args.some(({ optional }) => !optional),
).map(({ name }) => `planproof ${name}`);

const lines = [...new Set([...typed, ...examples.filter((line) => /^planproof (?!completion)/.test(line))])]
  .filter((line) => line !== INSTALL && !NAMES.includes(line) && !NOT_RUN.test(line))
  .filter((line) => !ELSEWHERE.some(([start]) => line.startsWith(start)));

/** Each other line exits with 0. */
const REFUSALS = [
  [/upgrade --resume/, 64, 'holds no unfinished upgrade'],
  [/--resume|--rollback/, 64, 'holds no run of this plan'],
  [/^planproof (apply|upgrade(?!.*(--dry-run|--sign))|.*--apply)/, 1, 'approv'],
  [/request (amend|close --abandon)$/, 1, 'terminal'],
];

const SHOP_CART = objects.find(({ kind, metadata }) => kind === 'Deployment' && metadata.name === 'cart');
/** Without its labels, a real Deployment lets go of its ReplicaSet. */
const withLabels = (object) =>
  object.kind === 'ReplicaSet'
    ? { ...object, metadata: { ...object.metadata, ...object.spec.template.metadata } }
    : object;
const POOLS = { 'worker-1': 'general', 'old-1': 'old', 'new-1': 'new' };
const home = folder();
let lab: Awaited<ReturnType<typeof startLab>>;
let env: NodeJS.ProcessEnv;

function bash(line, cwd) {
  return new Promise((resolve) => {
    const child = execFile('bash', ['-o', 'pipefail', '-c', line], { cwd, env }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, printed: stdout + stderr }),
    );
    child.stdin.on('error', () => {});
    child.stdin.end(JSON.stringify({ tool_name: 'Bash', tool_input: { command: 'ls' } }));
  });
}

beforeAll(async () => {
  lab = await startLab();
  await lab.load([
    ...objects.map(withLabels),
    ...cluster(...Object.entries(POOLS).map(([name, pool]) => node(name, { labels: { pool } }))),
  ]);
  const { PLANPROOF_HOME, PATH } = process.env;
  const programs = [join(home, 'bin'), lab.plane.programs, PATH].join(delimiter);
  env = { PLANPROOF_HOME, HOME: home, KUBECONFIG: lab.kubeconfig, PATH: programs };
  expect(typed).toContain(INSTALL);
  const installed = await bash(`npm_config_prefix="$HOME" npm_config_offline=true ${INSTALL}`, fromRoot(''));
  expect(installed).toMatchObject({ code: 0 });
  await bash('mkdir .ssh && ssh-keygen -q -t ed25519 -N "" -f .ssh/id_ed25519', home);
});
afterAll(() => lab.stop());

/** The files that the commands name, and the state that this one starts from. */
async function folderFor(line) {
  const work = workIn(join(folder(), 'work'));
  cpSync(fromRoot('fixtures/fibonacci'), work.root, { recursive: true });
  const plan = dump(withWait, { noRefs: true });
  work.write({
    'plan.yaml': plan,
    'policy.yaml': blocksOf('docs/policy.md', 'yaml')[0],
    'approval.json': {},
    'deploy/job.yaml': textOf('deploy/job.yaml'),
    'dump.json': asList(objects),
    'runbook.sh': blocksOf('docs/scripts.md', 'sh').find((block) => block.startsWith('#!')),
    'old/cart.yaml': dump(SHOP_CART),
    'new/cart.yaml': dump({ ...SHOP_CART, spec: { ...SHOP_CART.spec, replicas: 3 } }),
    'package.json': { scripts: { test: 'node fib.test.mjs', lint: 'node --check fib.mjs' } },
  });
  if (/--key|--sign|--approval/.test(line)) {
    work.write({
      'planproof.policy.yaml': { approvers: [readFileSync(join(home, '.ssh/id_ed25519.pub'), 'utf8').trim()] },
    });
  }
  work.git('init');
  work.commit();
  work.git('update-ref', 'refs/remotes/origin/main', 'HEAD');
  if (line.includes('example/')) await work.expect('demo --save example', 0);
  // For another command, so that it is refused and the cluster stays as it is.
  if (line.includes('--approval')) {
    await bash('planproof approve plan.yaml --key ~/.ssh/id_ed25519 --maintain true -o approval.json', work.root);
  }
  if (/^planproof (seal|run|audit|blocked|status|evidence|pddl|request (amend|close))/.test(line)) {
    await finishTask(work, line);
  }
  return work.root;
}

async function finishTask(work, line) {
  await work.expect('request activate request.json', 0);
  work.write({ '.planproof/plan.json': work.read('plan.json') });
  if (line.includes('pddl')) {
    work.editPlan(({ steps }) => steps[1].verify.push(load(blocksOf('docs/task-formats.md', 'yaml')[2])));
  }
  await work.expect('seal', 0);
  work.write({ 'fib.mjs': work.read('fib.fixed.mjs') });
  if (/run|status|close$/.test(line)) await work.expect('audit', 0);
  if (line.includes('amend')) work.edit('request.json', (request) => Object.assign(request, { task: 'More' }));
}

it.each(lines)('%s', async (line) => {
  const filled = line.replace(/\b[A-Z]+\b/g, (word) => PLACEHOLDERS[word] ?? word);
  const [, code = 0, words = ''] = REFUSALS.find(([pattern]) => pattern.test(line)) ?? [];
  const result = await bash(filled, await folderFor(line));
  expect(result, result.printed).toEqual({ code, printed: expect.stringContaining(words) });
});

it.each(ELSEWHERE)('`%s` is run by %s', (start, file, call) => {
  expect(typed.filter((line) => line.startsWith(start))).toHaveLength(1);
  expect(textOf(file)).toContain(call);
});

it('the manual says which lines are not run', () => {
  expect(textOf('docs/manifests.md')).toContain('The `argocd` and `flux` lines are not run');
});
