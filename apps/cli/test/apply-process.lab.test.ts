// The built command in a process of its own, which gets signals, dies, and runs out of disk.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as b from '@planproof/testkit';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { drainOf, isCordoned, lab, replicasOf, useLab } from '../../../packages/executor/test/support.js';
import { fromRoot } from '../../harness/src/paths.js';
import { folder } from './cli.js';

useLab();
const objects = b.cluster(b.nodes(2), b.deployment('web', { on: ['n1'] }));
const steps = [
  b.scale('web', 2),
  b.wait(),
  ...drainOf('n1'),
  b.maintain('n1'),
  b.uncordon('n1'),
  b.scale('web', 1),
  b.wait(),
];
const MAINTAIN =
  'echo begun >> calls; until test -e go -o ! -e calls; do echo working; sleep 0.1; done; echo ended >> calls';

async function prepare() {
  await lab.load(objects);
  const files = { 'plan.json': b.plan(objects, steps), 'planproof.policy.yaml': 'approvalRequiredFor: []' };
  const cwd = folder(files);
  const start = (flags = [], { maintain = MAINTAIN, prefix = [], ...options } = {}) => {
    const line = [...prefix, process.execPath, fromRoot('apps/cli/bin/planproof.js'), 'apply', 'plan.json', ...flags];
    const env = { KUBECONFIG: lab.kubeconfig };
    const child = execa(line[0], [...line.slice(1), '--maintain', maintain], {
      cwd,
      env,
      detached: true,
      reject: false,
      ...options,
    });
    let stderr = '';
    child.stderr.on('data', (text) => (stderr += text));
    return Object.assign(child, {
      says: (text) =>
        lab.until(
          () => stderr.includes(text),
          () => `${text} in ${stderr}`,
        ),
    });
  };
  const calls = () => readFileSync(join(cwd, 'calls'), 'utf8');
  return { cwd, files, start, calls, finish: () => writeFileSync(join(cwd, 'go'), '') };
}

test('Ctrl-C lets the maintenance command end, and a log says what the run waits for', async () => {
  const { start, calls, finish } = await prepare();
  const child = start();
  await child.says('Waiting: the maintenance command still runs for n1');
  // A terminal signals its whole foreground process group.
  process.kill(-child.pid, 'SIGINT');
  await child.says('The run stops after');
  finish();
  expect(await child).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('Maintained: "n1"') });
  expect((await start(['--resume'])).exitCode).toBe(0);
  expect(calls()).toBe('begun\nended\n');
});

test('after a kill the command goes on; a new run is refused, and a resume awaits it', async () => {
  const { files, start, calls, finish } = await prepare();
  const child = start();
  await child.says('[n1] working');
  process.kill(-child.pid, 'SIGKILL');
  await child;

  expect(await start()).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(
      /NOT STARTED[\s\S]*replicas of deployment\/shop\/web is 2, and was 1[\s\S]*n1 is cordoned/,
    ),
  });
  expect((await start([], { cwd: folder(files) })).stdout).toMatch(/NOT STARTED[\s\S]*died, and may have left/);
  const again = start(['--resume']);
  await again.says('[n1] working');
  finish();
  expect((await again).exitCode).toBe(0);
  await lab.catchUp();
  expect([calls(), isCordoned('n1'), replicasOf('web')]).toEqual(['begun\nended\n', false, 1]);
});

test('a rollback does not uncordon a node whose command still runs, whatever it is told', async () => {
  const { cwd, start, calls, finish } = await prepare();
  const child = start();
  await child.says('[n1] working');
  process.kill(-child.pid, 'SIGKILL');
  await child;
  const { exitCode, stdout } = await start(['--rollback', '--maintenance', 'done']);
  await lab.catchUp();
  expect([exitCode, isCordoned('n1'), replicasOf('web')]).toEqual([1, true, 1]);
  const [, group] = /ROLLED BACK IN PART[\s\S]*still runs, as process group (\d+)/.exec(stdout);

  process.kill(-group, 'SIGKILL');
  expect((await start(['--rollback'])).stdout).toContain('nothing shows how it ended');
  expect(calls()).toBe('begun\n');
  finish();
  expect((await start()).stdout).toContain('add `--abandon`');
  writeFileSync(join(cwd, 'plan.json'), JSON.stringify(b.plan(await lab.dump(), [b.uncordon('n1')])));
  expect((await start(['--abandon'])).exitCode).toBe(0);
});

test('a full disk ends with an account of what was changed', async () => {
  const { cwd, start } = await prepare();
  const state = join(cwd, '.planproof');
  const prefix = ['bwrap', '--dev-bind', '/', '/', '--size', '262144', '--tmpfs', state];
  // The log's last page has room for a few more records, and no more.
  const fill = 'cat /dev/zero > .planproof/filler; exit 0';
  const longer = [
    ...steps.slice(0, 6),
    ...Array(4)
      .fill([b.cordon('n1'), b.uncordon('n1')])
      .flat(),
    ...steps.slice(6),
  ];
  writeFileSync(join(cwd, 'plan.json'), JSON.stringify(b.plan(objects, longer)));
  expect(await start([], { prefix, maintain: fill })).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(
      /STOPPED at step[\s\S]*ENOSPC[\s\S]*--resume[\s\S]*Set `replicas` of Deployment "shop\/web" from 1 to 2/,
    ),
  });
});
