import { fileLabel, parseDocument, readText } from '@planproof/input';
import { check } from '@planproof/kernel';
import type { CheckSubject } from '@planproof/report';
import type { CheckResult } from '@planproof/translate';
import type { Io } from '../frame/io.js';
import type { ClusterOptions } from '../load/cluster.js';
import { clusterNameOf } from '../load/cluster-name.js';
import { loadOrReuseCluster } from '../load/kept-snapshot.js';
import { isScript, planFrom } from '../load/plan-file.js';
import { loadPolicy, originsOf } from '../load/policy-file.js';
import { requestInForce } from '../load/request-in-force.js';
import { remediesOf } from './remedies.js';
import { verdictWithSuggestions, warnOfPolicySlips } from './suggestions.js';

export interface CheckOptions extends ClusterOptions {
  policy?: string | undefined;
  request?: string | undefined;
  /** The JSON form holds no advice, so none is looked for. */
  format?: string | undefined;
}

/** `subject` is for the report, and `result` is its JSON form. */
export interface Checked {
  subject: CheckSubject;
  result: CheckResult;
}

/** Checks a change plan or a kubectl script. */
export async function checkFile(path: string, options: CheckOptions, io: Io): Promise<Checked> {
  const { subject, result } = await checkChange(path, options, io);
  const cluster = await clusterNameOf(options, io);
  // The JSON for a dump depends on its content alone, which `digests.snapshot` names.
  return { subject: { ...subject, cluster }, result: 'dump' in cluster ? result : { ...result, cluster } };
}

async function checkChange(path: string, options: CheckOptions, io: Io): Promise<Checked> {
  // The small files come first, so that a slip in one does not wait for a large cluster.
  const source = await readText(path, io);
  const plan = isScript(path, source) ? undefined : await planFrom(await parseDocument(source, fileLabel(path)));
  const policy = await loadPolicy(options.policy, io);
  const { request, requestName, record } = await requestInForce(options.request, io);
  const origins = { ...originsOf(options, io), requestName };

  if (plan === undefined) {
    const { checkScriptFile } = await import('./script.js');
    const { checked, result, snapshot } = await checkScriptFile(path, { source, policy, request }, options, io);
    record(checked.plan, checked.verdict);
    const isWhole = checked.script.unaccounted.length === 0 && options.format !== 'json';
    const input = { snapshot, plan: checked.plan, policy, request };
    const remedies = isWhole ? await remediesOf(input, checked.verdict, true) : undefined;
    return { subject: { ...checked, remedies, ...origins }, result };
  }
  const snapshot = await loadOrReuseCluster(options, io);
  warnOfPolicySlips(policy, snapshot, io);
  const verdict = verdictWithSuggestions(check({ snapshot, plan, policy, request }), snapshot);
  record(plan, verdict);
  const remedies =
    options.format === 'json' ? undefined : await remediesOf({ snapshot, plan, policy, request }, verdict);
  return { subject: { verdict, plan, remedies, ...origins }, result: verdict };
}
