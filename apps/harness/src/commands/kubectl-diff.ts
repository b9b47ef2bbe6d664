import { join, resolve } from 'node:path';
import { cluster, nodes } from '@planproof/testkit';
import { startLab } from '@planproof/testkit/lab';
import { VERDICT } from '../bench/check-call.js';
import { compare, planproof } from '../bench/measure.js';

export const usage =
  'kubectl-diff OLD NEW    install the release OLD in the lab, and time a live check of NEW in turn with kubectl diff';

export async function run(files: string[]): Promise<number> {
  const [before, after] = files.map((file) => resolve(file));
  if (!before || !after) throw new Error(`usage: ${usage}`);
  const lab = await startLab();
  try {
    await lab.load(cluster(nodes(4)));
    for (const args of [
      ['create', 'namespace', 'shop'],
      ['apply', '-n', 'shop', '-f', before],
    ]) {
      const { ok, stderr } = await lab.kubectl(args);
      if (!ok) throw new Error(stderr);
    }
    await lab.rest();
    const { folder, programs } = lab.plane;
    const env = { KUBECONFIG: lab.kubeconfig, HOME: folder, PLANPROOF_HOME: folder };
    const { ours, baseline } = await compare(
      { ...planproof('check', after, '--base', before, '-n', 'shop'), env, outcome: VERDICT },
      { file: join(programs, 'kubectl'), args: ['diff', '-n', 'shop', '-f', after], env, outcome: /^diff /m },
    );
    const ratio = (ours.ms / baseline.ms).toFixed(2);
    console.log(
      `${ours.outcome} in ${Math.round(ours.ms)} ms; kubectl diff: ${Math.round(baseline.ms)} ms; ratio ${ratio}`,
    );
  } finally {
    await lab.stop();
  }
  return 0;
}
