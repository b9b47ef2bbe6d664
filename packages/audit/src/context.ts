import { homedir } from 'node:os';
import { join } from 'node:path';
import type { CheckOf, Config } from '@planproof/contract';
import { type Environment, homeOf, keyFileOf, readKey } from '@planproof/evidence';
import type { ClusterProbe, RunContext } from '@planproof/runner';
import { pathForChecks, type Surroundings } from './baseline/surroundings.js';

/** Reads the live cluster: its identity, and in words each goal that it does not show. Throws if it cannot tell. */
export type ClusterReader = (goal: CheckOf<'cluster'>['goal']) => Promise<{ identity: string; unmet: string[] }>;

export interface Progress {
  check: string;
  number: number;
  total: number;
  /** What it runs with, in a copy of the workspace. */
  against?: 'sealed-tests' | 'base-code' | 'hidden' | undefined;
}

export interface TaskContext {
  /** Any folder of the workspace. */
  cwd: string;
  env: Environment;
  cluster?: ClusterReader | undefined;
  /** Called as each check starts. */
  onCheck?: ((progress: Progress) => void) | undefined;
}

/** A look-alike cluster in the caller's kubeconfig must not answer for the person's. */
const probeOf =
  (read: ClusterReader, expected: string | undefined): ClusterProbe =>
  async (goal) => {
    const { identity, unmet } = await read(goal);
    if (expected === undefined || identity === expected) return unmet;
    throw new Error('the kubeconfig names another cluster than the one at activation');
  };

export function runContextOf(
  { env, cluster }: TaskContext,
  workspace: string,
  config: Config,
  sealed?: Surroundings,
): RunContext {
  const hide = [homeOf(env), keyFileOf(env), join(env.HOME ?? homedir(), '.ssh'), env.SSH_AUTH_SOCK];
  return {
    workspace,
    env: sealed ? { ...env, PATH: pathForChecks(sealed, env) } : env,
    secret: readKey(env)?.toString(),
    isolate: config.isolate ? { hide: hide.filter((it) => it !== undefined) } : undefined,
    cluster: cluster && probeOf(cluster, sealed?.cluster),
  };
}
