import { mkdirSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import * as b from '@planproof/testkit';
import { type Lab, startLab } from '@planproof/testkit/lab';
import { execa } from 'execa';
import { fromRoot } from '../paths.js';
import { markdownTable, writeTable } from '../publish.js';

export const usage = 'drain-race    times apply beside kubectl drain on the lab, and publishes the table';

const RUNS = 3;
const START_SECONDS = [0.5, 1.5, 6];
const objects = b.cluster(
  b.nodes(3),
  b.deployment('web', { on: ['n1', 'n1', 'n1', 'n1', 'n1', 'n2'] }),
  b.budget('web', { maxUnavailable: 1 }),
);

async function medianSeconds(lab: Lab, startSeconds: number, [program = '', ...args]: string[]): Promise<number> {
  const cwd = join(lab.plane.folder, 'work');
  mkdirSync(cwd, { recursive: true });
  writeFileSync(
    join(cwd, 'plan.json'),
    JSON.stringify(b.plan(objects, [b.cordon('n1'), b.drain('n1', 'budgets'), b.wait()])),
  );
  writeFileSync(join(cwd, 'planproof.policy.yaml'), 'approvalRequiredFor: []');
  const env = {
    ...process.env,
    KUBECONFIG: lab.kubeconfig,
    KUBECACHEDIR: join(cwd, 'cache'),
    PLANPROOF_HOME: `${cwd}-home`,
  };
  const times: number[] = [];
  while (times.length < RUNS) {
    await lab.load(objects, { startMs: startSeconds * 1000 });
    const recorder = lab.record();
    const start = performance.now();
    await execa(program, args, { cwd, env, extendEnv: false });
    times.push((performance.now() - start) / 1000);
    await lab.catchUp();
    recorder.stop();
    if (lab.pods.onNode('n1').length > 0 || recorder.lowestReady['deployment/shop/web'] !== 5) {
      throw new Error(`${program} did not drain the node one pod at a time`);
    }
  }
  return times.sort((one, other) => one - other)[(RUNS - 1) / 2] ?? Number.NaN;
}

export async function run(): Promise<number> {
  const lab = await startLab();
  const rows: string[][] = [];
  try {
    for (const start of START_SECONDS) {
      const theirs = await medianSeconds(lab, start, [join(lab.plane.programs, 'kubectl'), 'drain', 'n1']);
      const ours = await medianSeconds(lab, start, [
        process.execPath,
        fromRoot('apps/cli/bin/planproof.js'),
        'apply',
        'plan.json',
      ]);
      rows.push([`${start} s`, `${theirs.toFixed(1)} s`, `${ours.toFixed(1)} s`, (ours / theirs).toFixed(2)]);
    }
  } finally {
    await lab.stop();
  }
  const table = markdownTable(['a new pod is ready after', '`kubectl drain`', '`planproof apply`', 'ratio'], rows);
  const text = `${table}\n\nMedians of ${RUNS} runs, on ${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}.`;
  console.log(text);
  writeTable('drain-race', text);
  return 0;
}
