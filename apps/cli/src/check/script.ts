import { basename } from 'node:path';
import type { Snapshot } from '@planproof/kernel';
import type { CheckResult } from '@planproof/translate';
import { type CheckedScript, checkScript, type KubeContext, resultOf, type ScriptInput } from '@planproof/translate';
import type { Io } from '../frame/io.js';
import type { ClusterOptions } from '../load/cluster.js';
import { loadOrReuseCluster } from '../load/kept-snapshot.js';
import { type InvocationOptions, invocationOf } from './invocation.js';
import { verdictWithSuggestions } from './suggestions.js';

/** A dump does not say which context it came from, so beside one, `--context` says it. */
async function contextOf({ cluster, context }: ClusterOptions, io: Io): Promise<KubeContext> {
  if (cluster !== undefined) return { name: context };
  const live = await (await import('@planproof/cluster')).connect({ context, env: io.env, cwd: io.cwd });
  return { name: live.context, namespace: live.namespace };
}

export async function checkScriptFile(
  path: string,
  input: Pick<ScriptInput, 'source' | 'policy' | 'request'>,
  options: ClusterOptions & InvocationOptions,
  io: Io,
): Promise<{ checked: CheckedScript; result: CheckResult; snapshot: Snapshot }> {
  const invocation = await invocationOf(path, options, io);
  const snapshot = await loadOrReuseCluster(options.cluster === undefined ? options : { cluster: options.cluster }, io);
  const name = path === '-' ? 'script' : basename(path).slice(0, 253);
  const found = checkScript({ ...input, name, snapshot, context: await contextOf(options, io), ...invocation });
  const checked = { ...found, verdict: verdictWithSuggestions(found.verdict, snapshot) };
  return { checked, result: resultOf(checked), snapshot };
}
