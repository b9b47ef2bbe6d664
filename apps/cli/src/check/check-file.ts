import {
  fileLabel,
  InputError,
  isFolder,
  isManifest,
  type Manifest,
  manifestsOf,
  parseDocument,
  parseManifestText,
  readManifests,
  readText,
} from '@planproof/input';
import { check } from '@planproof/kernel';
import {
  type CheckSubject,
  checkReport,
  type Report,
  type SyncSubject,
  scriptSyncSubject,
  syncReport,
} from '@planproof/report';
import type { CheckResult } from '@planproof/translate';
import type { Io } from '../frame/io.js';
import { clusterNameOf } from '../load/cluster-name.js';
import { wholeFileError } from '../load/file-kinds.js';
import { loadOrReuseCluster } from '../load/kept-snapshot.js';
import { isScript, planFrom } from '../load/plan-file.js';
import { loadPolicy, originsOf } from '../load/policy-file.js';
import { requestInForce } from '../load/request-in-force.js';
import type { InvocationOptions } from './invocation.js';
import { remediesOf } from './remedies.js';
import { scratchOf } from './scratch.js';
import { verdictWithSuggestions, warnOfPolicySlips } from './suggestions.js';
import type { SyncOptions } from './sync.js';

export interface CheckOptions extends SyncOptions, InvocationOptions {
  policy?: string | undefined;
  request?: string | undefined;
  /** The JSON form holds no advice, so none is looked for. */
  format?: string | undefined;
}

/** `subject` is for the report, and `result` is its JSON form. */
export interface Checked {
  subject: CheckSubject | SyncSubject;
  result: CheckResult;
}

export const reportOf = ({ subject }: Checked): Report =>
  'plan' in subject ? checkReport(subject) : syncReport(subject);

/** Checks a change plan, a kubectl script or manifests. */
export async function checkFile(path: string, options: CheckOptions, io: Io): Promise<Checked> {
  const { subject, result } = await checkChange(path, options, io);
  const cluster = await clusterNameOf(options, io);
  // The JSON for a dump depends on its content alone, which `digests.snapshot` names.
  return { subject: { ...subject, cluster }, result: 'dump' in cluster ? result : { ...result, cluster } };
}

/** Nothing if the text is a plan or a script. An empty text is what a failed render command leaves. */
async function manifestsIn(
  path: string,
  source: string | undefined,
  options: CheckOptions,
  io: Io,
): Promise<Manifest[] | undefined> {
  if (source === undefined) return readManifests(path, io);
  const hasKind = /^[ \t{["'-]*(apiVersion|kind)["']? *:|^[ \t]*\{\{/m.test(source);
  const isShell =
    /\.(ba)?sh$/i.test(path) ||
    source.startsWith('#!') ||
    /^[^#\n]*\bkubectl .*<</m.test(source.slice(0, source.search(/^(apiVersion|kind):/m)));
  // It spares a plan a second parse. Further in, the same line can be the value of a ConfigMap.
  const isPlan = /^apiVersion: planproof\/v1/m.test(source) || /^\{\W*apiVersion\W+planproof\/v1/.test(source);
  if (isShell || isPlan) return undefined;
  if (!hasKind && options.base === undefined) return undefined;
  const documents = await parseManifestText(source, path, io);
  const isRendered = documents.length !== 1 || options.base !== undefined || isManifest(documents[0]?.value);
  const manifests = isRendered ? await manifestsOf(documents) : undefined;
  if (manifests?.some(({ object }) => object.kind === 'Node' && 'status' in object))
    throw wholeFileError(path, 'this is a cluster dump, but a change plan belongs here', 'Give a dump with --cluster.');
  return manifests;
}

async function checkChange(path: string, options: CheckOptions, io: Io): Promise<Checked> {
  // The small files come first, so that a slip in one does not wait for a large cluster.
  const source = isFolder(path, io) ? undefined : await readText(path, io);
  const manifests = await manifestsIn(path, source, options, io);
  if (manifests || source === undefined) {
    if (options.request !== undefined)
      throw new InputError({ cause: 'manifests have no goal to compare with --request', fix: 'Leave it out.' });
    const { checkManifestFile } = await import('./sync.js');
    const { subject, result } = await checkManifestFile(
      path,
      manifests ?? [],
      await loadPolicy(options.policy, io),
      options,
      io,
    );
    return { subject: { ...subject, ...originsOf(options, io) }, result };
  }
  const misplaced = (['base', 'accept'] as const).find(
    (name) => options[name]?.length && (name === 'base' || !isScript(path, source)),
  );
  if (misplaced) {
    const cause = `--${misplaced} is for manifests, but this is ${isScript(path, source) ? 'a script' : 'a plan'}`;
    throw new InputError({
      file: fileLabel(path),
      line: 1,
      cause,
      fix: 'Leave it out. A plan accepts harm in its goal.',
    });
  }
  const plan = isScript(path, source) ? undefined : await planFrom(await parseDocument(source, fileLabel(path)));
  const policy = await loadPolicy(options.policy, io);
  const { request, requestName, record } = await requestInForce(options.request, io);
  const origins = { ...originsOf(options, io), requestName };

  if (plan === undefined) {
    const { checkScriptFile } = await import('./script.js');
    const accept = options.accept?.length ? (await import('./sync.js')).acceptedIn(options.accept) : [];
    const { checked, result, snapshot } = await checkScriptFile(path, { source, policy, request, accept }, options, io);
    if (checked.writes) return { subject: { ...scriptSyncSubject(fileLabel(path), checked), ...origins }, result };
    if (accept.length > 0 && checked.script.unaccounted.length === 0) {
      const fix = 'Leave it out. Accept harm in the policy, or in the goal of a --request.';
      throw new InputError({
        file: fileLabel(path),
        cause: '--accept is for a script that writes objects, as with kubectl apply',
        fix,
      });
    }
    record(checked.plan, checked.verdict);
    const isWhole = checked.script.unaccounted.length === 0 && options.format !== 'json';
    const input = { snapshot, plan: checked.plan, policy, request };
    const remedies = isWhole ? await remediesOf(input, checked.verdict, true) : undefined;
    return { subject: { ...checked, remedies, scratch: scratchOf(input, checked.verdict), ...origins }, result };
  }
  if (options.args?.length || options.env?.length) {
    throw new InputError({
      file: fileLabel(path),
      cause: 'only a script takes arguments or --env',
      fix: 'Leave them out.',
    });
  }
  const snapshot = await loadOrReuseCluster(options, io);
  warnOfPolicySlips(policy, snapshot, io);
  const verdict = verdictWithSuggestions(check({ snapshot, plan, policy, request }), snapshot);
  record(plan, verdict);
  const remedies =
    options.format === 'json' ? undefined : await remediesOf({ snapshot, plan, policy, request }, verdict);
  return {
    subject: { verdict, plan, remedies, scratch: scratchOf({ snapshot, policy }, verdict), ...origins },
    result: verdict,
  };
}
