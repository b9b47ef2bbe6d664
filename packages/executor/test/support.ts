import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { connect, pathOf } from '@planproof/cluster';
import { EvidenceLog } from '@planproof/evidence';
import { policySchema } from '@planproof/kernel';
import * as b from '@planproof/testkit';
import { type Lab, startLab } from '@planproof/testkit/lab';
import { afterAll, beforeAll } from 'vitest';
import { apply } from '../src/index.js';

export const newFolder = () => mkdtempSync(join(dirname(process.env.PLANPROOF_HOME), 'run-'));

export function newKey(name) {
  const keyFile = join(newFolder(), 'key');
  execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-C', name, '-f', keyFile]);
  return { keyFile, line: readFileSync(`${keyFile}.pub`, 'utf8').trim() };
}

export const policyOf = (fields = {}) => policySchema.parse({ approvalRequiredFor: [], ...fields });

export let lab: Lab;
export function useLab() {
  beforeAll(async () => {
    lab = await startLab();
  });
  afterAll(() => lab?.stop());
}

/** Loads a cluster, and returns a plan of these steps with a way to apply it from a folder of its own. */
export async function prepare(parts, steps, { kubelet = {}, fields = {} } = {}) {
  const objects = b.cluster(...parts);
  await lab.load(objects, kubelet);
  const plan = b.plan(objects, steps, fields);
  const log = new EvidenceLog(newFolder());
  const run = async ({ kubeconfig = lab.kubeconfig, ...options } = {}) =>
    apply({
      plan,
      log,
      policy: policyOf(),
      graceSeconds: 2,
      cluster: await connect({ env: { KUBECONFIG: kubeconfig } }),
      ...options,
    });
  return { plan, log, run, recorder: lab.record() };
}

/** Keeps new pods from becoming ready until `open`. `reached` resolves when the first of them waits. */
export function holdPods() {
  let open: () => void;
  let reach: () => void;
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  const reached = new Promise<void>((resolve) => {
    reach = resolve;
  });
  const fate = async () => {
    reach();
    await opened;
    return 'ready' as const;
  };
  return { fate, reached, open };
}

/** The writes that the API server stored, but for the Lease's and those that give a field back, as `resource/name`. */
export const stored = () =>
  lab
    .writes()
    .filter(({ objectRef, responseStatus }) => objectRef.resource !== 'leases' && responseStatus.code < 300)
    .filter(({ requestObject }) => !requestObject?.metadata?.managedFields)
    .map(({ objectRef }) => objectRef.subresource ?? `${objectRef.resource}/${objectRef.name}`);

/** A write by someone else. */
export const edit = (kind, name, spec) =>
  lab.call({
    method: 'PATCH',
    path: pathOf(kind, { namespace: kind === 'Node' ? undefined : 'shop', name }),
    body: { spec },
  });

export const WEB = 'deployment/shop/web';
export const drainOf = (node, pace = 'floors') => [b.cordon(node), b.drain(node, pace), b.wait()];

export const isCordoned = (node) => lab.mirror.get('Node', node).spec.unschedulable ?? false;
export const replicasOf = (name) => lab.mirror.get('Deployment', `shop/${name}`).spec.replicas;

/** A folder for a maintenance command, and what the command printed. */
export function shellIn(env = {}) {
  const chunks = [];
  const output = (text) => chunks.push(text);
  return { cwd: newFolder(), env: { ...process.env, ...env }, output, printed: () => chunks.join('') };
}
