import { basename } from 'node:path';
import { fileLabel, InputError } from '@planproof/input';
import type { Snapshot } from '@planproof/kernel';
import { WriteError } from '@planproof/snapshot';
import {
  type CheckedScript,
  type CheckResult,
  checkScript,
  checkScriptWrites,
  type KubeContext,
  resultOf,
  type ScriptWritesInput,
} from '@planproof/translate';
import type { Io } from '../frame/io.js';
import { type ClusterOptions, loadCluster } from '../load/cluster.js';
import { loadOrReuseCluster } from '../load/kept-snapshot.js';
import { type InvocationOptions, invocationOf } from './invocation.js';
import { readScriptInput } from './script-inputs.js';
import { verdictWithSuggestions } from './suggestions.js';

type ScriptOptions = ClusterOptions & InvocationOptions & { namespace?: string | undefined };

/** A dump does not say which context it came from, so beside one, `--context` says it. */
async function contextOf({ cluster, context, namespace }: ScriptOptions, io: Io): Promise<KubeContext> {
  if (cluster !== undefined) return { name: context, namespace };
  const live = await (await import('@planproof/cluster')).connect({ context, env: io.env, cwd: io.cwd });
  return { name: live.context, namespace: namespace ?? live.namespace };
}

/** A script with none of these words has no write that needs the cluster's objects, which take much memory. */
const MAY_WRITE =
  /\b(apply|create|delete|patch|env|resources|undo|taint|label|annotate|ds|daemonsets?|source)\b(?![-=]| bash| sh\b)|^\s*\. /im;

/** With a stored snapshot, there are no objects. */
async function loadWithObjects(options: ClusterOptions, io: Io): Promise<{ snapshot: Snapshot; objects: object[] }> {
  const objects: object[] = [];
  const snapshot = await loadCluster(options, io, (object) => objects.push(object as object), {
    async readMore(cluster) {
      const { readForManifests } = await import('@planproof/cluster');
      return (await readForManifests(cluster, { apiVersions: [], namespaces: [] })).objects;
    },
    finish: (builder, sha256) => builder.finish(sha256),
  });
  return { snapshot, objects };
}

export async function checkScriptFile(
  path: string,
  given: Pick<ScriptWritesInput, 'source' | 'policy' | 'request' | 'accept'>,
  options: ScriptOptions,
  io: Io,
): Promise<{ checked: CheckedScript; result: CheckResult; snapshot: Snapshot }> {
  const invocation = await invocationOf(path, options, io);
  const from = options.cluster === undefined ? options : { cluster: options.cluster };
  const { snapshot, objects } = MAY_WRITE.test([given.source, ...(options.args ?? [])].join(' '))
    ? await loadWithObjects(from, io)
    : { snapshot: await loadOrReuseCluster(from, io), objects: [] };
  const name = path === '-' ? 'script' : basename(path).slice(0, 253);
  const input = { ...given, ...invocation, name, snapshot, context: await contextOf(options, io) };
  const found =
    objects.length === 0
      ? checkScript(input)
      : await checkScriptWrites({ ...input, objects, readInput: (source) => readScriptInput(path, source, io) }).catch(
          (error) => {
            if (!(error instanceof WriteError)) throw error;
            const cause = error.message.replace('is not as Kubernetes writes it', 'is not valid');
            throw new InputError({ file: fileLabel(path), cause, fix: 'Correct what the script writes.' });
          },
        );
  const checked = { ...found, verdict: verdictWithSuggestions(found.verdict, snapshot) };
  return { checked, result: resultOf(checked), snapshot };
}
