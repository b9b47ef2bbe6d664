// An upgrade on a cluster that does not hold still.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseWorkload, pathOf } from '@planproof/cluster';
import type { UpgradeResult } from '@planproof/executor';
import type { Lab } from '@planproof/testkit/lab';
import { NOTE_CALL, Operator, resultOf } from './operator.js';
import { type Damage, watchDamage } from './watch.js';

export interface BusyDay {
  flags: string[];
  maintainSeconds: number;
  /** The Deployments that someone deploys to, in turn: one each time that a node is cordoned, at most each second. */
  deployed: string[];
  /** A workload whose pods crash-loop from the start, and after each move. */
  crashing: string;
  onOutput?: (text: string) => void;
}

export interface BusyOutcome extends Damage {
  result: UpgradeResult;
  calls: string[];
  replaced: string;
  deploys: number;
  /** Of the resumed executor. */
  stderr: string;
}

/** The second node to be maintained is replaced. When a command of the next wave has started, the executor is killed. */
export async function upgradeOnBusyDay(lab: Lab, day: BusyDay): Promise<BusyOutcome> {
  lab.kubelet.options.sick = [day.crashing];
  for (const pod of lab.pods.ofWorkload(day.crashing)) await lab.kubelet.report(pod, 'crashing');
  await lab.rest();
  const isSecond = 'test "$(sed -n 2p calls)" = "$1"';
  const command = `${NOTE_CALL}; echo working; sleep ${day.maintainSeconds}; while ${isSecond} && ! test -e deleted; do sleep 0.1; done`;
  const operator = new Operator(lab, [...day.flags, '--maintain', command]);
  await operator.approve();
  const endWatch = watchDamage(lab);
  const deploys = deployMeanwhile(lab, day.deployed);
  const start = (more?: string[]): ReturnType<Operator['start']> => {
    const child = operator.start(more);
    child.stderr?.on('data', (text) => day.onOutput?.(String(text)));
    return child;
  };

  const first = start();
  const untilCalls = async (count: number): Promise<void> => {
    while (operator.calls.length < count) {
      if (first.exitCode !== null) throw new Error(`the upgrade ended early: ${JSON.stringify(await resultOf(first))}`);
      await sleep(50);
    }
  };
  await untilCalls(2);
  const replaced = operator.calls[1] ?? '';
  const old = lab.mirror.get('Node', replaced);
  await lab.removeNode(replaced);
  writeFileSync(join(operator.cwd, 'deleted'), '');
  await sleep(1000 * (day.maintainSeconds + 1));
  const callsOfTwoWaves = operator.calls.length;
  if (old) await lab.addNode(`${replaced}-new`, old);
  await untilCalls(callsOfTwoWaves + 1);
  first.kill('SIGKILL');
  await first;

  const second = start(['--resume', '--audit-log', lab.plane.auditLog]);
  const result = await resultOf(second);
  const count = await deploys();
  const { stderr } = await second;
  return { ...(await endWatch()), result, calls: operator.calls, replaced, deploys: count, stderr: String(stderr) };
}

/** Returns the way to stop, which tells how many there were. */
function deployMeanwhile(lab: Lab, workloads: string[]): () => Promise<number> {
  const made: Promise<unknown>[] = [];
  let lastAt = -Infinity;
  const unsubscribe = lab.mirror.subscribe((change) => {
    const isCordon =
      change?.kind === 'Node' && change.after?.spec?.unschedulable && !change.before?.spec?.unschedulable;
    const workload = workloads[made.length];
    if (!isCordon || !workload || performance.now() - lastAt < 1000) return;
    lastAt = performance.now();
    const [namespace, name] = parseWorkload(workload).key.split('/');
    const body = { spec: { template: { metadata: { annotations: { release: 'next' } } } } };
    made.push(lab.call({ method: 'PATCH', path: pathOf('Deployment', { namespace, name }), body }));
  });
  return async () => {
    unsubscribe();
    return (await Promise.all(made)).length;
  };
}
