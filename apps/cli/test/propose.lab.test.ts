import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cluster, deployment, nodes } from '@planproof/testkit';
import { expect, test } from 'vitest';
import { lab, useLab } from '../../../packages/executor/test/support.js';
import { folder, planproof } from './cli.js';

useLab();

test('propose --apply upgrades the live nodes once the person confirms, and no lone pod goes down', async () => {
  await lab.load(
    cluster(nodes(2), deployment('web', { on: ['n1'] }), deployment('api', { on: ['n2'], maxUnavailable: 1 })),
  );
  const cwd = folder();
  const argv = ['propose', 'upgrade', 'n1', 'n2', '--apply', '--maintain', 'echo "$1" >> done.txt'];
  const run = (stdin) => planproof(argv, { cwd, env: { KUBECONFIG: lab.kubeconfig }, isTTY: true, stdin });
  expect((await run('no\n')).code).toBe(1);
  expect(lab.writes()).toEqual([]);

  const { lowestReady, stop } = lab.record();
  expect(await run('yes\n')).toMatchObject({ code: 0, stdout: expect.stringContaining('DONE') });
  stop();
  expect(lowestReady).toEqual({ 'deployment/shop/web': 1, 'deployment/shop/api': 1 });
  expect(readFileSync(join(cwd, 'done.txt'), 'utf8').split('\n').sort()).toEqual(['', 'n1', 'n2']);
  expect(readdirSync(cwd)).toContainEqual(expect.stringMatching(/^upgrade-[0-9a-f]{8}\.plan\.yaml$/));
});
