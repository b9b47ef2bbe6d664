// A script with writes that no plan can express. They are checked as syncs of manifests are, among its other steps.
import { API_VERSION, checkSyncs, type Failure, policySchema, type Verdict } from '@planproof/kernel';
import { toSnapshot } from '@planproof/snapshot';
import { checkWrites } from '../manifests/check.js';
import { type CheckedScript, checkAsPlan, limitedBy, refusedDrains, type ScriptInput } from './check.js';
import { factsOf } from './facts.js';
import { runShell, type ShellRun } from './shell/shell.js';
import { scriptFactsOf, type Translation, translate } from './translate.js';
import { accountFor } from './unaccounted.js';
import { type InputReader, inputsOf, keyOf } from './writes/inputs.js';
import { ClusterObjects } from './writes/objects.js';

export interface ScriptWritesInput extends ScriptInput {
  /** The objects that the snapshot was made from. */
  objects: Iterable<object>;
  readInput: InputReader;
  /** The objects whose deletion, downtime or loss of data a person accepts. */
  accept?: readonly string[] | undefined;
}

async function readInputs({ events }: ShellRun, readInput: InputReader): Promise<Map<string, unknown[]>> {
  const inputs = new Map<string, unknown[]>();
  for (const event of events) {
    const sources = event.type === 'call' ? accountFor(event.line, [], () => inputsOf(event)) : [];
    for (const source of sources ?? [])
      if (!inputs.has(keyOf(source))) inputs.set(keyOf(source), await readInput(source));
  }
  return inputs;
}

/**
 * A wait step can name only Deployments and StatefulSets. To the kernel, anything else that a write sets in motion
 * stays so, which only makes later steps harder to prove. So the script need not wait for it, but for a DaemonSet.
 */
function withoutUnnameableWaits(verdict: Verdict, { unawaited, steps }: Translation, deleted: string[]): Verdict {
  const isWritten = ({ step = 0, causedBy = step }: Failure): boolean => steps[causedBy - 1]?.op === 'sync';
  const needsNoWait = (failure: Failure): boolean =>
    deleted.includes(failure.object) ||
    (failure.object.startsWith('daemonset/')
      ? !unawaited.has(failure.object)
      : /^(cron)?job\//.test(failure.object) && isWritten(failure));
  const failures = verdict.failures.filter((failure) => failure.rule !== 'settled' || !needsNoWait(failure));
  const result = failures.length > 0 ? 'Refuted' : verdict.unknowns.length > 0 ? 'Unknown' : 'Proved';
  return { ...verdict, result, failures };
}

function checkAsSyncs(input: ScriptWritesInput, translation: Translation, live: object[]): CheckedScript {
  const { name = 'script', policy, request } = input;
  const { steps, forcesDrains, lines, unaccounted } = translation;
  const accept = input.accept?.filter((object) => forcesDrains || !object.startsWith('pod/'));
  const { verdict: whole, question, written, ...manifests } = checkWrites({ live, steps, policy, accept });
  const deleted = manifests.changes.filter(({ action }) => action === 'delete').map(({ object }) => object);
  const verdict = withoutUnnameableWaits(whole, translation, deleted);
  if (verdict.result === 'Proved') {
    unaccounted.unshift(
      ...refusedDrains(input, translation, (strict) => checkSyncs({ ...question, policy: strict, accept: [] })),
    );
  }
  if (request)
    unaccounted.push({
      trigger: 'script-request',
      name: '',
      line: lines[steps.findIndex(({ op }) => op === 'sync')] ?? 1,
    });
  return {
    plan: {
      apiVersion: API_VERSION,
      kind: 'Plan',
      metadata: { name },
      goal: [],
      steps: steps.filter((step) => step.op !== 'sync'),
    },
    verdict: limitedBy(unaccounted, verdict),
    script: scriptFactsOf(translation),
    writes: { manifests, planLines: lines.filter((_, index) => steps[index]?.op !== 'sync') },
  };
}

/** As `checkScript`, and it also follows `apply`, `delete`, `patch`, `set env`, `taint` and the like. */
export async function checkScriptWrites(input: ScriptWritesInput): Promise<CheckedScript> {
  const { source, snapshot, context = {}, policy = policySchema.parse({}) } = input;
  const cluster = factsOf(snapshot);
  const shell = runShell(source, cluster, input, context.namespace);
  const objects = new ClusterObjects(input.objects);
  const translation = translate(shell, cluster, context, {
    objects,
    policy,
    inputs: await readInputs(shell, input.readInput),
  });
  if (translation.steps.some(({ op }) => op === 'sync')) return checkAsSyncs(input, translation, objects.initial);
  if (translation.hasEditedNodes && input.request)
    translation.unaccounted.push({ trigger: 'script-request', name: '', line: 1 });
  return checkAsPlan(
    translation.hasEditedNodes ? { ...input, snapshot: toSnapshot(objects.initial) } : input,
    translation,
  );
}
