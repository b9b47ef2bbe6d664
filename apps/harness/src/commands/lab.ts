import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { findPrograms, startLab } from '@planproof/testkit/lab';

export const usage =
  'lab DUMP.json [WORKLOAD…] | --install    runs a real control plane that holds the dump; new pods of each WORKLOAD crash-loop';

export async function run([dump, ...sick]: string[]): Promise<number> {
  if (dump === undefined) {
    console.error(`usage: ${usage}`);
    return 64;
  }
  console.error(`The lab's programs are in ${findPrograms()}`);
  if (dump === '--install') return 0;

  const { items } = JSON.parse(readFileSync(dump, 'utf8'));
  const lab = await startLab();
  try {
    await lab.load(items, { startMs: 1500, sick });
    lab.kubelet.release();
    console.log(`export KUBECONFIG=${lab.kubeconfig}\n# The audit log is ${lab.plane.auditLog}`);
    await Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
  } finally {
    await lab.stop();
  }
  return 0;
}
