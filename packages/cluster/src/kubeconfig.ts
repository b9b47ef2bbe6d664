import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { type Document, readDocument, suggest } from '@planproof/input';
import * as z from 'zod';
import { ClusterError } from './errors.js';

export type Environment = Record<string, string | undefined>;

export interface ConnectOptions {
  /** In place of the kubeconfig's current context. */
  context?: string | undefined;
  /** Where KUBECONFIG, HOME and the proxy are read. The process's own by default. */
  env?: Environment | undefined;
  cwd?: string | undefined;
}

const text = z.string().nullish();
// kubectl reads YAML 1.1, where `yes` is true.
const flag = z.union([z.boolean(), z.stringbool()]).nullish();
const listOf = <Item extends z.ZodType>(item: Item) => z.array(item).nullish();

/** client-go, tools/clientcmd/api/v1/types.go. Each path starts from the folder of the file that holds it. */
function schemasIn(folder: string) {
  const path = text.transform((value) => value && resolve(folder, value));
  const cluster = z.object({
    server: text,
    'tls-server-name': text,
    'insecure-skip-tls-verify': flag,
    'certificate-authority': path,
    'certificate-authority-data': text,
    'proxy-url': text,
    'disable-compression': flag,
    extensions: listOf(z.object({ name: text, extension: z.unknown().optional() })),
  });
  const exec = z.object({
    apiVersion: text,
    command: text.transform((command) => (command && /[/\\]/.test(command) ? resolve(folder, command) : command)),
    args: listOf(z.string()),
    env: listOf(z.object({ name: z.string(), value: text })),
    installHint: text,
    provideClusterInfo: flag,
    interactiveMode: text,
  });
  const user = z.object({
    'client-certificate': path,
    'client-certificate-data': text,
    'client-key': path,
    'client-key-data': text,
    token: text,
    tokenFile: path,
    username: text,
    password: text,
    as: text,
    'as-uid': text,
    'as-groups': listOf(z.string()),
    'as-user-extra': z.record(z.string(), z.array(z.string())).nullish(),
    'auth-provider': z.object({ name: text, config: z.object({ 'id-token': text }).nullish() }).nullish(),
    exec: exec.nullish(),
  });
  const context = z.object({ cluster: text, user: text, namespace: text });
  const file = z.object({
    'current-context': text,
    clusters: listOf(z.object({ name: text, cluster: cluster.nullish() })),
    users: listOf(z.object({ name: text, user: user.nullish() })),
    contexts: listOf(z.object({ name: text, context: context.nullish() })),
  });
  return { cluster, user, exec, file };
}

type Parsed<Part extends keyof ReturnType<typeof schemasIn>> = Partial<z.output<ReturnType<typeof schemasIn>[Part]>>;
export type ExecConfig = Parsed<'exec'>;
export type User = Parsed<'user'>;

/** One context of a kubeconfig, with its cluster and user looked up. */
export interface Context {
  name: string;
  namespace: string | undefined;
  cluster: Parsed<'cluster'> & { server: string };
  user: User;
  env: Environment;
}

const SERVICE_ACCOUNT = '/var/run/secrets/kubernetes.io/serviceaccount';

/** client-go, rest/config.go, InClusterConfig. */
function inClusterContext(host: string, env: Environment): Context {
  const namespaceFile = join(SERVICE_ACCOUNT, 'namespace');
  return {
    name: 'inCluster',
    namespace:
      env.POD_NAMESPACE || (existsSync(namespaceFile) ? readFileSync(namespaceFile, 'utf8').trim() : undefined),
    cluster: {
      server: `https://${host.includes(':') ? `[${host}]` : host}:${env.KUBERNETES_SERVICE_PORT ?? 443}`,
      'certificate-authority': join(SERVICE_ACCOUNT, 'ca.crt'),
    },
    user: { tokenFile: join(SERVICE_ACCOUNT, 'token') },
    env,
  };
}

async function parseKubeconfig({ file, value, lineOf }: Document, cwd: string): Promise<Parsed<'file'>> {
  const { data, error } = schemasIn(dirname(resolve(cwd, file))).file.safeParse(value ?? {});
  if (data) return data;
  const [{ path = [], message = '' } = {}] = error.issues;
  throw new ClusterError({
    file,
    line: await lineOf(path),
    cause: `this is not a usable kubeconfig at ${path.join('.') || 'its top'}: ${message}`,
    fix: 'Correct it, or set KUBECONFIG to another file.',
  });
}

function contextIn(
  configs: Parsed<'file'>[],
  file: string,
  { context: asked, env = process.env }: ConnectOptions,
): Context {
  const name = asked || configs.map((config) => config['current-context']).find(Boolean);
  const contexts = configs.flatMap((config) => config.contexts ?? []);
  const context = contexts.find((entry) => entry.name === name)?.context;
  if (!name || !context) {
    const names = contexts.flatMap((entry) => entry.name ?? []);
    throw new ClusterError({
      file,
      cause: name ? `there is no context ${name}` : 'no context is current',
      fix: names.length > 0 ? `Name one with --context. ${suggest(name ?? '', names)}` : undefined,
    });
  }
  const { cluster } = configs.flatMap((it) => it.clusters ?? []).find((it) => it.name === context.cluster) ?? {};
  const { user } = configs.flatMap((it) => it.users ?? []).find((it) => it.name === context.user) ?? {};
  const server = cluster?.server ?? '';
  if (!/^https?:\/\//.test(server) || !URL.canParse(server)) {
    throw new ClusterError({
      file,
      cause: `the cluster ${context.cluster} of context ${name} has no server URL`,
      fix: 'Give that cluster a `server` that starts with https://, or name another context with --context.',
    });
  }
  return { name, namespace: context.namespace || undefined, cluster: { ...cluster, server }, user: user ?? {}, env };
}

/** Finds and merges kubeconfig files as kubectl does (client-go, tools/clientcmd/loader.go): the first to set a value wins. */
export async function loadContext(options: ConnectOptions): Promise<Context> {
  const { context, env = process.env, cwd = '' } = options;
  const paths = env.KUBECONFIG ? env.KUBECONFIG.split(delimiter) : [join(env.HOME ?? homedir(), '.kube', 'config')];
  const files = paths.filter((path) => path && existsSync(resolve(cwd, path)));
  if (files.length > 0) {
    const configs = await Promise.all(
      files.map(async (file) => parseKubeconfig(await readDocument(file, { cwd }), cwd)),
    );
    return contextIn(configs, files.join(delimiter), options);
  }
  if (env.KUBERNETES_SERVICE_HOST && !env.KUBECONFIG && !context)
    return inClusterContext(env.KUBERNETES_SERVICE_HOST, env);
  throw new ClusterError({
    cause: `there is no kubeconfig at ${paths.join(' or ')}`,
    fix: 'Set KUBECONFIG to the file that kubectl uses for the cluster.',
  });
}

/** A certificate or a key, which a kubeconfig holds in base64 or names by its file. */
export function pemOf(base64: string | null | undefined, file: string | null | undefined): string | undefined {
  if (base64) return Buffer.from(base64, 'base64').toString();
  return file ? readFileSync(file, 'utf8') : undefined;
}
