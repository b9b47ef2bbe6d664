import { cluster, cordon, deployment, drain, nodes, plan, restart, scale, wait } from '@planproof/testkit';
import { startLab } from '@planproof/testkit/lab';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { folder } from './cli.js';
import { workIn } from './project.js';

const objects = cluster(nodes(3), deployment('web', { on: ['n1', 'n2'] }));
let lab: Awaited<ReturnType<typeof startLab>>;
beforeAll(async () => {
  lab = await startLab();
});
afterAll(() => lab?.stop());

async function taskFor(steps) {
  await lab.load(objects, { startMs: 50, stopMs: 50 });
  const change = plan(objects, steps);
  const task = workIn(folder({ 'plan.json': change, 'request.json': { task: 'change it', goal: change.goal } }));
  task.env = { KUBECONFIG: lab.kubeconfig };
  await task.expect('request activate request.json', 0, 'does not pass yet');
  return task;
}

it('the audit of a goal fails until the live cluster shows it, and again when it no longer does', async () => {
  const task = await taskFor([cordon('n1'), drain('n1'), wait(), scale('web', 3), wait()]);
  await task.expect('audit', 1, 'node/n1 unschedulable is false, not true', 'deployment/shop/web replicas is 2, not 3');
  await task.expect('check plan.json', 0, '"change it"');
  expect((await task.person('apply', 'plan.json')).code).toBe(0);
  await task.expect('audit', 0);
  await lab.kubectl(['scale', '-n', 'shop', 'deployment/web', '--replicas=2']);
  await task.expect('audit', 1, 'replicas is 2, not 3');
});

it("a restart, which no cluster shows, rests on the executor's evidence", async () => {
  const task = await taskFor([restart('web'), wait()]);
  await task.expect('audit', 2, 'past event');
  task.write({ 'other.json': plan(objects, [cordon('n3')]) });
  expect((await task.person('apply', 'other.json')).code).toBe(1);
  await task.expect('audit', 2, 'past event');
  expect((await task.person('apply', 'plan.json')).code).toBe(0);
  await task.expect('audit', 0);
});
