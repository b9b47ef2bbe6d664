// Each `planproof` line in a shell block of the docs, as typed, with the built command and a live cluster.
// No terminal is there to confirm, so `apply` stops at its approval and the cluster stays as it is.
import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { asList, cluster, node } from '@planproof/testkit';
import { startLab } from '@planproof/testkit/lab';
import { dump, load } from 'js-yaml';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { fromRoot } from '../../harness/src/paths.js';
import { objects, withWait } from '../src/demo/shop.js';
import { folder } from './cli.js';
import { blocksOf, DOCS } from './pages.js';
import { workIn } from './project.js';

const lines = ['README.md', ...DOCS]
  .flatMap((page) => blocksOf(page, 'sh'))
  .flatMap((block) => block.split('\n'))
  .filter((line) => /^planproof(-skill)? /.test(line))
  // What reads the output is tested where the command is.
  .map((line) => line.replace(/ +(#|\| (kubectl|source)\b).*/, ''));

const SHOP_CART = objects.find(({ kind, metadata }) => kind === 'Deployment' && metadata.name === 'cart');
const POOLS = { 'worker-1': 'general', 'old-1': 'old', 'new-1': 'new' };
const home = folder();
let lab: Awaited<ReturnType<typeof startLab>>;
let env: NodeJS.ProcessEnv;

function sh(line, cwd) {
  return new Promise((resolve) => {
    const child = execFile('sh', ['-c', line], { cwd, env }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, printed: stdout + stderr }),
    );
    child.stdin.end(JSON.stringify({ tool_name: 'Bash', tool_input: { command: 'ls' } }));
  });
}

beforeAll(async () => {
  lab = await startLab();
  await lab.load([
    ...objects,
    ...cluster(...Object.entries(POOLS).map(([name, pool]) => node(name, { labels: { pool } }))),
  ]);
  mkdirSync(join(home, 'bin'));
  symlinkSync(fromRoot('apps/cli/bin/planproof.js'), join(home, 'bin/planproof'));
  symlinkSync(fromRoot('apps/skill/bin/planproof-skill.js'), join(home, 'bin/planproof-skill'));
  const { PLANPROOF_HOME, PATH } = process.env;
  env = { PLANPROOF_HOME, HOME: home, KUBECONFIG: lab.kubeconfig, PATH: join(home, 'bin') + delimiter + PATH };
  await sh('mkdir .ssh && ssh-keygen -q -t ed25519 -N "" -f .ssh/id_ed25519', home);
});
afterAll(() => lab.stop());

/** The files that the docs' commands name, and the state that this one starts from. */
async function folderFor(line) {
  const work = workIn(join(folder(), 'work'));
  cpSync(fromRoot('fixtures/fibonacci'), work.root, { recursive: true });
  const plan = dump(withWait, { noRefs: true });
  const model = load(blocksOf('docs/task-formats.md', 'yaml')[2]);
  work.write({
    'plan.yaml': plan,
    'changes/plan.yaml': plan,
    'dump.json': asList(objects),
    'runbook.sh': blocksOf('docs/scripts.md', 'sh').find((block) => block.startsWith('#!')),
    'old.yaml': dump(SHOP_CART),
    'new.yaml': dump({ ...SHOP_CART, spec: { ...SHOP_CART.spec, replicas: 3 } }),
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
  if (line.includes('--approval')) {
    await sh('planproof approve plan.yaml --key ~/.ssh/id_ed25519 --maintain true -o approval.json', work.root);
  }
  if (/^planproof (seal|run|audit|blocked|status|evidence|pddl|request (amend|close))/.test(line)) {
    await work.expect('request activate request.json', 0);
    work.write({ '.planproof/plan.json': work.read('plan.json') });
    if (line.includes('pddl')) work.editPlan(({ steps }) => steps[1].verify.push(model));
    await work.expect('seal', 0);
  }
  return work.root;
}

it.each([...new Set(lines)])('%s', async (line) => {
  const { code, printed } = await sh(line, await folderFor(line));
  if (/upgrade --resume/.test(line)) expect(printed).toContain('holds no unfinished upgrade');
  else if (/--resume|--rollback/.test(line)) expect(printed).toContain('holds no run of this plan');
  else expect([0, 1, 2], printed).toContain(code);
  // Node's own crash exits with 1 too.
  expect(printed).not.toContain(`Node.js ${process.version}`);
});
