// `check` of Kubernetes manifests.

import { fileLabel, InputError, type Manifest, printable, suggest } from '@planproof/input';
import type { Failure, Policy, Unknown } from '@planproof/kernel';
import type { SyncSubject } from '@planproof/report';
import { WriteError } from '@planproof/snapshot';
import { type CheckedWrites, type CheckResult, causeFinder, checkManifests } from '@planproof/translate';
import type { Io } from '../frame/io.js';
import type { ClusterOptions } from '../load/cluster.js';
import { withClusterObjects } from '../load/cluster-objects.js';
import { wholeFileError } from '../load/file-kinds.js';
import { readBase } from './base.js';
import { scratchOf } from './scratch.js';
import { warnOfPolicySlips } from './suggestions.js';
import { adviceFor } from './sync-advice.js';

export interface SyncOptions extends ClusterOptions {
  base?: string | undefined;
  namespace?: string | undefined;
  accept?: string[] | undefined;
}

/** As kubectl abbreviates them, and as this tool names them. */
const KIND_NAMES: Record<string, string> = {
  deploy: 'deployment',
  sts: 'statefulset',
  ds: 'daemonset',
  svc: 'service',
  pvc: 'persistentvolumeclaim',
  pv: 'persistentvolume',
  ns: 'namespace',
  crd: 'customresourcedefinition',
};

export function acceptedIn(values: readonly string[] = []): string[] {
  return values
    .flatMap((value) => value.split(/[\s,]+/).filter(Boolean))
    .map((entry) => {
      const [kind = '', ...rest] = entry.split('/');
      if (rest.length < 1 || rest.length > 2 || rest.includes(''))
        throw new InputError({
          cause: `--accept cannot take "${entry}"`,
          fix: 'Write KIND/NAMESPACE/NAME, such as deployment/shop/old.',
        });
      return [
        Object.hasOwn(KIND_NAMES, kind.toLowerCase()) ? KIND_NAMES[kind.toLowerCase()] : kind.toLowerCase(),
        ...rest,
      ].join('/');
    });
}

/** A slip in a name accepts nothing, which the verdict shows. This says why. */
function warnOfUnusedAcceptance(accept: readonly string[], { verdict }: CheckedWrites, io: Io): void {
  const failed = verdict.failures.map(({ object }) => object);
  const known = new Set([...failed, ...(verdict.harms ?? []).map(({ object }) => object)]);
  for (const entry of failed.length > 0 ? accept.filter((one) => !known.has(one)) : [])
    io.stderr.write(
      `${printable(`warning: --accept ${entry} accepts nothing. ${suggest(entry, [...new Set(failed)])}`)}\n`,
    );
}

export async function checkManifestFile(
  path: string,
  manifests: Manifest[],
  policy: Policy,
  options: SyncOptions,
  io: Io,
): Promise<{ subject: SyncSubject; result: CheckResult }> {
  if (manifests.length === 0)
    throw wholeFileError(
      path,
      'there is no Kubernetes object in it',
      'Check that the command which rendered it succeeded.',
    );
  if (path === '-' && options.base === '-')
    throw new InputError({
      cause: 'the manifests and --base cannot both be standard input',
      fix: 'Give one as a file.',
    });
  const accept = acceptedIn(options.accept);
  const base = options.base === undefined ? [] : await readBase(options.base, io);
  const sources = new Map<object, Manifest>([...manifests, ...base].map((one) => [one.object, one]));
  const objectsOf = (list: Manifest[]): Manifest['object'][] => list.map(({ object }) => object);

  const checked = await withClusterObjects(options, io, objectsOf([...manifests, ...base]), (live, ofContext) => {
    const namespace = options.namespace ?? ofContext;
    return checkManifests({ live, manifests: objectsOf(manifests), base: objectsOf(base), namespace, policy, accept });
  }).catch(async (error) => {
    if (!(error instanceof WriteError)) throw error;
    const source = sources.get(error.source);
    const field = /: ([\w.[\]/"-]+): /.exec(error.message)?.[1]?.match(/[^.[\]"]+/g) ?? [];
    // The reader names a field of a pod's spec from the template down.
    const isInTemplate =
      'spec' in error.source && /^(containers|initContainers|tolerations|nodeSelector)$/.test(`${field[1]}`);
    const line = await source?.lineOf(isInTemplate ? ['spec', 'template', ...field] : field);
    const cause = error.message.replace('is not as Kubernetes writes it', 'is not valid');
    throw new InputError({ file: source?.file, line, cause, fix: 'Correct the manifest.' });
  });
  warnOfPolicySlips(policy, checked.question.snapshot, io);
  warnOfUnusedAcceptance(accept, checked, io);

  const { verdict, changes, unchanged, cautions, idleHooks, written } = checked;
  const causeOf = causeFinder(written);
  const placed = async <Finding extends Failure | Unknown>(
    finding: Finding,
  ): Promise<Finding & { file?: string; line?: number }> => {
    const cause = causeOf(finding);
    const source = cause && sources.get(cause.manifest);
    return source ? { ...finding, file: source.file, line: await source.lineOf(cause.path) } : finding;
  };
  const advice = adviceFor(checked);
  const withAdvice = (failure: Failure): Failure =>
    advice.has(failure) ? Object.assign({ ...failure }, { advice: advice.get(failure) }) : failure;
  const result = {
    ...verdict,
    failures: await Promise.all(verdict.failures.map(withAdvice).map(placed)),
    unknowns: await Promise.all(verdict.unknowns.map(placed)),
    manifests: { changes, unchanged, cautions, idleHooks },
  };
  const scratch = scratchOf({ snapshot: checked.question.snapshot, policy }, verdict);
  return { subject: { file: fileLabel(path), result, scratch, hasBase: options.base !== undefined }, result };
}
