import { connect } from '@planproof/cluster';
import { EvidenceLog } from '@planproof/evidence';
import { apply } from '@planproof/executor';
import { check, policySchema } from '@planproof/kernel';
import { toSnapshot } from '@planproof/snapshot';
import { expect, test } from 'vitest';
import { lab, newFolder, useLab } from '../../../packages/executor/test/support.js';
import { build, caseNumber } from '../src/generator/cases.js';

useLab();

/** The generator's first plans that are Proved and move pods. EXECUTOR_CASES asks for more than CI runs. */
function provedCases(count) {
  const cases = [];
  for (let seed = 0; cases.length < count; seed++) {
    const { objects, plan, policy } = build(caseNumber(seed));
    const { result, workloads } = check({ snapshot: toSnapshot(objects), plan, policy });
    if (result === 'Proved' && workloads.length > 0) cases.push({ seed, objects, plan, policy });
  }
  return cases;
}

test.each(provedCases(Number(process.env.EXECUTOR_CASES ?? 10)))(
  'generated plan $seed runs to its goal with no false stop',
  async ({ objects, plan, policy }) => {
    await lab.load(objects);
    lab.kubelet.release();
    await lab.rest();
    const recorder = lab.record();
    let waitingFor = '';
    const { outcome, stop, verdict } = await apply({
      plan,
      policy: policySchema.parse(policy),
      cluster: await connect({ env: { KUBECONFIG: lab.kubeconfig } }),
      log: new EvidenceLog(newFolder()),
      person: { approves: async () => true, maintains: async () => true },
      auditLogs: [lab.plane.auditLog],
      graceSeconds: 10,
      signal: AbortSignal.timeout(60_000),
      onProgress: (progress) => (waitingFor = progress.waitingFor ?? waitingFor),
    });
    recorder.stop();
    const { failures, unknowns } = stop?.verdict ?? verdict;
    expect(outcome, JSON.stringify([stop?.message, waitingFor, failures, unknowns])).toBe('done');
    for (const { object, lowestReady } of verdict.workloads) {
      expect(recorder.lowestReady[object] ?? lowestReady, object).toBeGreaterThanOrEqual(lowestReady);
    }
  },
);
