import { readFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { budgetsOf, keyOf } from '@planproof/cluster';
import { objectOf } from '@planproof/kernel';
import { type Lab, startLab } from '@planproof/testkit/lab';
import { markdownTable, readTable, writeTable } from '../publish.js';
import { upgradeOnBusyDay } from '../upgrades/busy.js';
import { NOTE_CALL, Operator, resultOf } from '../upgrades/operator.js';
import { type Damage, watchDamage } from '../upgrades/watch.js';

export const usage =
  'upgrade-race DUMP.json [planproof | kubectl | kubectl-wide | busy]…    upgrades pool=general on the lab, and publishes a row for each';

const START_SECONDS = 2;
const MAINTAIN_SECONDS = 10;
const SHARE = 0.2;
const FLAGS = ['-l', 'pool=general', '--parallel', `${100 * SHARE}%`, '--accept-downtime', '--accept-data-loss'];
const HEADER = [
  'how',
  'nodes done',
  'time',
  'pods moved',
  'workloads that went down',
  'of those, not approved',
  'budgets broken',
];

interface Finish extends Damage {
  /** The nodes for which the maintenance ran. */
  calls: string[];
  seconds: number;
  /** The workloads whose downtime a person saw and accepted beforehand. */
  approved: string[];
}

const poolOf = ({ mirror }: Lab): string[] =>
  mirror.list('Node').flatMap(({ metadata }) => (metadata.labels?.pool === 'general' ? metadata.name : []));

async function timed(lab: Lab, work: () => Promise<Pick<Finish, 'calls' | 'approved'>>): Promise<Finish> {
  const endWatch = watchDamage(lab);
  const startedAt = performance.now();
  const done = await work();
  const seconds = (performance.now() - startedAt) / 1000;
  return { ...done, seconds, ...(await endWatch()) };
}

/** Each worker takes the next node as soon as it has uncordoned its last. A drain that blocks is given up. */
function withKubectl(lab: Lab, width: number): Promise<Finish> {
  const queue = poolOf(lab).values();
  const calls: string[] = [];
  const work = async (): Promise<void> => {
    for (const node of queue) {
      const flags = ['--ignore-daemonsets', '--delete-emptydir-data', '--timeout=120s'];
      if ((await lab.kubectl(['drain', node, ...flags], { timeoutMs: 0 })).ok) {
        calls.push(node);
        await sleep(1000 * MAINTAIN_SECONDS);
      }
      await lab.kubectl(['uncordon', node]);
    }
  };
  return timed(lab, () => Promise.all(Array.from({ length: width }, work)).then(() => ({ calls, approved: [] })));
}

function approvedIn({ upgrade, stop }: Awaited<ReturnType<typeof resultOf>>): string[] {
  if (stop) console.error(stop.message);
  return upgrade?.terms.accepted.flatMap((entry) => (entry.field === 'downtime' ? objectOf(entry) : [])) ?? [];
}

async function withPlanproof(lab: Lab): Promise<Finish> {
  const operator = new Operator(lab, [...FLAGS, '--maintain', `${NOTE_CALL}; sleep ${MAINTAIN_SECONDS}`]);
  await operator.approve();
  return timed(lab, async () => {
    const child = operator.start();
    child.stderr?.pipe(process.stderr, { end: false });
    return { approved: approvedIn(await resultOf(child)), calls: operator.calls };
  });
}

async function onBusyDay(lab: Lab): Promise<Finish> {
  // Below four replicas a rollout takes no pod away first, so what goes down is the upgrade's doing.
  const [crashing = '', ...rest] = lab.mirror
    .list('Deployment')
    .filter(({ spec }) => spec?.strategy?.type === 'RollingUpdate' && (spec.replicas ?? 1) < 4)
    .map(({ metadata }) => `deployment/${keyOf(metadata)}`)
    .filter((id) => budgetsOf(lab.pods, lab.pods.ofWorkload(id)).length === 0);
  const deployed = rest.filter((_, index) => index % 7 === 0);
  const startedAt = performance.now();
  const onOutput = (text: string): boolean => process.stderr.write(text);
  const day = await upgradeOnBusyDay(lab, {
    flags: FLAGS,
    maintainSeconds: MAINTAIN_SECONDS,
    crashing,
    deployed,
    onOutput,
  });
  console.error(`${day.deploys} deploys; ${crashing} crash-loops; ${day.replaced} was replaced`);
  return { ...day, approved: approvedIn(day.result), seconds: (performance.now() - startedAt) / 1000 };
}

const CONTENDERS: Record<string, [label: string, run: (lab: Lab) => Promise<Finish>]> = {
  kubectl: ['`kubectl drain`, one node at a time', (lab) => withKubectl(lab, 1)],
  'kubectl-wide': ['`kubectl drain`, 20% at a time', (lab) => withKubectl(lab, Math.ceil(SHARE * poolOf(lab).length))],
  planproof: ['`planproof upgrade --parallel 20%`', withPlanproof],
  busy: ['the same on a busy day', onBusyDay],
};

/** Puts one row in, and keeps the others. */
function publish(label: string, cells: (string | number)[]): void {
  const [row = ''] = markdownTable(HEADER, [[label, ...cells]])
    .split('\n')
    .slice(2);
  const old = readTable('upgrade-race').split('\n');
  const rows = Object.values(CONTENDERS).flatMap(([other]) =>
    other === label ? row : old.filter((line) => line.startsWith(`| ${other} |`)),
  );
  const machine = `One run each, on ${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}.`;
  writeTable('upgrade-race', [markdownTable(HEADER, []), ...rows, '', machine].join('\n'));
  console.log(row);
}

export async function run([dump, ...names]: string[]): Promise<number> {
  if (dump === undefined || names.some((name) => !(name in CONTENDERS))) {
    console.error(`usage: ${usage}`);
    return 64;
  }
  const { items } = JSON.parse(readFileSync(dump, 'utf8'));
  const chosen = Object.entries(CONTENDERS).filter(([name]) => names.length === 0 || names.includes(name));
  const lab = await startLab();
  try {
    for (const [, [label, contend]] of chosen) {
      await lab.load(items, { startMs: 1000 * START_SECONDS });
      const { length } = poolOf(lab);
      const { calls, seconds, podsMoved, down, approved, brokenBudgets, changed } = await contend(lab);
      if (new Set(calls).size < calls.length) throw new Error(`a node was maintained twice: ${calls.join(' ')}`);
      if (changed.length > 0) throw new Error(`these are not as they were found: ${changed.join(', ')}`);
      const unapproved = down.filter((workload) => !approved.includes(workload));
      const harm = [down.length, unapproved.length, brokenBudgets.length];
      publish(label, [`${calls.length} of ${length}`, `${Math.round(seconds)} s`, podsMoved, ...harm]);
      console.error(
        `Down and not approved: ${unapproved.slice(0, 10).join(' ')}\nBudgets broken: ${brokenBudgets.join(' ')}`,
      );
    }
  } finally {
    await lab.stop();
  }
  return 0;
}
