import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import * as b from '@planproof/testkit';
import { openLink } from '@planproof/testkit/lab';
import { build } from 'esbuild';
import { beforeAll, describe, expect, test } from 'vitest';
import { drainOf, edit, holdPods, lab, newFolder, policyOf, prepare, stored, useLab, WEB } from './support.js';

useLab();
const parts = [b.nodes(2), b.deployment('web', { on: ['n1', 'n1', 'n2'] }), b.budget('web', { minAvailable: 2 })];

describe('after a kill', () => {
  const outfile = join(newFolder(), 'doomed-run.mjs');
  beforeAll(() =>
    build({
      entryPoints: [fileURLToPath(new URL('doomed-run.ts', import.meta.url))],
      tsconfig: fileURLToPath(new URL('../../../tsconfig.json', import.meta.url)),
      outfile,
      bundle: true,
      platform: 'node',
      format: 'esm',
      banner: {
        js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
      },
    }),
  );
  /** The result, or undefined if the process was killed. */
  const doomed = ({ plan, log }, options) =>
    new Promise((resolve, reject) => {
      const call = JSON.stringify({ plan, policy: policyOf(), workspace: log.workspace, ...options });
      const env = { ...process.env, KUBECONFIG: lab.kubeconfig };
      execFile(process.execPath, [outfile, call], { env, cwd: log.workspace }, (error, stdout) => {
        if (error && error.signal !== 'SIGKILL') reject(error);
        else resolve(error ? undefined : JSON.parse(stdout));
      });
    });

  test('at each step boundary and between each write and its record, resume reaches the goal with each write made once', async () => {
    const steps = [...drainOf('n1'), b.uncordon('n1'), b.restart('web'), b.wait(), b.scale('web', 4), b.wait()];
    const setup = await prepare(parts, steps);
    const options = { killAt: ['write', 'apply-step'], auditLogs: [lab.plane.auditLog] };
    let kills = 0;
    let result = await doomed(setup, options);
    for (; !result && kills < 30; kills++) result = await doomed(setup, { ...options, action: 'resume' });

    const writes = ['nodes/n1', 'eviction', 'eviction', 'nodes/n1', 'deployments/web', 'deployments/web'];
    // The scale is followed by a write that gives its field back.
    expect(result).toMatchObject({ outcome: 'done', validation: { auditLog: { confirmed: writes.length + 1 } } });
    expect(result.run.evicted).toHaveLength(2);
    expect(stored()).toEqual(writes);
    expect(kills).toBe(steps.length + writes.length + 1);
    expect(setup.recorder.lowestReady[WEB]).toBe(2);
  }, 300_000);

  test('between the record of a maintenance and its start, resume starts it', async () => {
    const setup = await prepare(
      [b.nodes(2), b.deployment('web', { on: ['n2'] })],
      [b.cordon('n1'), b.drain('n1'), b.maintain('n1'), b.uncordon('n1')],
    );
    const maintain = 'echo "$1" >> calls';
    expect(await doomed(setup, { maintain, killAt: ['maintained'] })).toBeUndefined();
    expect((await doomed(setup, { maintain, killAt: [], action: 'resume' })).outcome).toBe('done');
    expect(readFileSync(join(setup.log.workspace, 'calls'), 'utf8')).toBe('n1\n');
  });

  test('between a record of intent and its write, resume makes the write', async () => {
    const setup = await prepare(parts, [b.restart('web'), b.wait()]);
    expect(await doomed(setup, { killAt: ['apply-intent'] })).toBeUndefined();
    expect(stored()).toEqual([]);
    expect((await setup.run({ action: 'resume' })).outcome).toBe('done');
    expect(stored()).toEqual(['deployments/web']);
    await expect(setup.run({ action: 'resume' })).rejects.toThrow(/is complete/);
  });
});

describe('in mid-drain', () => {
  const expectGoal = (result, recorder) => {
    expect(result).toMatchObject({ outcome: 'done' });
    expect(stored()).toEqual(['nodes/n1', 'eviction', 'eviction']);
    expect(recorder.lowestReady[WEB]).toBe(2);
  };

  test('it outlasts a restart of the API server', async () => {
    const { fate, reached, open } = holdPods();
    const { run, recorder } = await prepare(parts, drainOf('n1'), { kubelet: { fate } });
    const running = run();
    await reached;
    await lab.restartApiServer(async () => open());
    expectGoal(await running, recorder);
  }, 300_000);

  test.each([
    ['outlasts a dropped watch', false],
    ['can be interrupted while it is cut off, and resumed', true],
  ])('it %s', async (_, isInterrupted) => {
    const { fate, reached, open } = holdPods();
    const { run, recorder } = await prepare(parts, drainOf('n1'), { kubelet: { fate } });
    const link = await openLink(lab);
    const interrupt = new AbortController();
    const running = run({ kubeconfig: link.kubeconfig, signal: interrupt.signal });
    await reached;
    link.cut();
    open();
    await lab.until(() => lab.pods.readyCount(WEB) === 3);
    expect(stored()).toEqual(['nodes/n1', 'eviction']);
    if (isInterrupted) interrupt.abort();
    link.mend();
    if (isInterrupted) expect(await running).toMatchObject({ outcome: 'stopped', stop: { code: 'interrupted' } });
    expectGoal(await (isInterrupted ? run({ action: 'resume' }) : running), recorder);
    link.close();
  });
});

describe('a rollback', () => {
  const replicas = () => lab.mirror.get('Deployment', 'shop/web').spec.replicas;
  async function interruptedAt(step, run) {
    const interrupt = new AbortController();
    const result = await run({
      signal: interrupt.signal,
      onProgress: ({ number }) => number === step && interrupt.abort(),
    });
    expect(result).toMatchObject({ stop: { code: 'interrupted' }, run: { stepsDone: step - 1 } });
  }
  const steps = [b.scale('web', 4), b.wait(), ...drainOf('n1'), b.setImage('web', 'web:2'), b.wait()];

  test('undoes the part that ran, and no more', async () => {
    const { run, recorder } = await prepare(parts, steps);
    await expect(run({ action: 'rollback' })).rejects.toThrow(/holds no run of this plan/);
    await interruptedAt(6, run);
    const result = await run({ action: 'rollback' });
    expect(result).toMatchObject({ outcome: 'done', verdict: { result: 'Proved' }, run: { isRollback: true } });
    expect(stored().filter((write) => write !== 'eviction')).toEqual([
      'deployments/web',
      'nodes/n1',
      'nodes/n1',
      'deployments/web',
    ]);
    await lab.catchUp();
    expect([replicas(), lab.mirror.get('Node', 'n1').spec.unschedulable]).toEqual([3, undefined]);
    expect(recorder.lowestReady[WEB]).toBeGreaterThanOrEqual(2);
  });

  test('is proved first, and leaves what someone else has set since', async () => {
    const { run } = await prepare(parts, steps);
    await interruptedAt(4, run);
    await edit('PodDisruptionBudget', 'web', { minAvailable: 4 });
    expect(await run({ action: 'rollback' })).toMatchObject({ outcome: 'refused', verdict: { result: 'Refuted' } });
    await edit('Deployment', 'web', { replicas: 5 });
    expect((await run({ action: 'rollback' })).outcome).toBe('done');
    expect(stored()).toEqual(['deployments/web', 'nodes/n1', 'nodes/n1']);
  });

  test("of a complete run follows the plan's own rollback", async () => {
    const rollback = [b.scale('web', 3), { ...b.wait(), timeoutSeconds: 123 }];
    const { run } = await prepare(parts, steps.slice(0, 2), { fields: { rollback } });
    expect((await run()).outcome).toBe('done');
    let followed = [];
    expect((await run({ action: 'rollback', onVerdict: (_, plan) => (followed = plan.steps) })).outcome).toBe('done');
    expect(followed).toEqual(rollback);
  });

  test('of a rollout whose pods never become ready goes back to the old image', async () => {
    const fate = ({ spec }) => (spec.containers[0].image === 'web:2' ? 'sick' : 'ready');
    const { run, recorder } = await prepare(parts, [b.setImage('web', 'web:2'), { ...b.wait(), timeoutSeconds: 3 }], {
      kubelet: { fate },
    });
    expect((await run()).stop.code).toBe('timeout');
    await lab.rest();
    expect(await run({ action: 'rollback' })).toMatchObject({ outcome: 'done', verdict: { result: 'Proved' } });
    expect(stored()).toEqual(['deployments/web', 'deployments/web']);
    expect(recorder.lowestReady[WEB]).toBe(3);
  });
});
