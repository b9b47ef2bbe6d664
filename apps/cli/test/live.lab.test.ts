import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { DUMP_COMMAND } from '@planproof/snapshot';
import { startLab } from '@planproof/testkit/lab';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { noWait, objects, withWait } from '../src/demo/shop.js';
import { folder, planproof } from './cli.js';

let lab: Awaited<ReturnType<typeof startLab>>;
beforeAll(async () => {
  lab = await startLab();
  await lab.load(objects);
});
afterAll(() => lab.stop());

const cwd = folder({ 'no-wait.json': noWait, 'with-wait.json': withWait });

it("the demo's plans get the same results on a live cluster, with no write", async () => {
  const writes = lab.writes().length;
  const codeOf = async (plan) => (await planproof(['check', plan], { cwd, env: { KUBECONFIG: lab.kubeconfig } })).code;
  expect([await codeOf('no-wait.json'), await codeOf('with-wait.json')]).toEqual([1, 0]);
  expect(lab.writes()).toHaveLength(writes);
});

it('the report of a live cluster does not doubt that its kinds are complete', async () => {
  const { stdout } = await planproof(['check', 'with-wait.json'], { cwd, env: { KUBECONFIG: lab.kubeconfig } });
  expect(stdout).toContain('NOT CHECKED');
  expect(stdout).not.toContain('The dump held no');
});

it.each(['json', 'yaml'])("the built command's live snapshot is that of kubectl's %s dump", async (format) => {
  const bin = fileURLToPath(new URL('../bin/planproof.js', import.meta.url));
  const live = await promisify(execFile)(process.execPath, [bin, 'snapshot'], {
    env: { ...process.env, KUBECONFIG: lab.kubeconfig },
  });
  const dump = await lab.kubectl([...DUMP_COMMAND.split(' ').slice(1, -1), format]);
  expect((await planproof(['snapshot', '--cluster', '-'], { stdin: dump.stdout })).stdout).toBe(live.stdout);
});
