// client-go, tools/clientcmd/client_config.go and transport/round_trippers.go
import { readFileSync } from 'node:fs';
import type { OutgoingHttpHeaders } from 'node:http';
import type { RequestOptions } from 'node:https';
import { ClusterError } from './errors.js';
import { type Context, pemOf, type User } from './kubeconfig.js';

export interface Credentials {
  headers: OutgoingHttpHeaders;
  tls?: Pick<RequestOptions, 'ca' | 'cert' | 'key' | 'servername' | 'rejectUnauthorized'>;
  /** In milliseconds since 1970. */
  expiresAt: number;
}

interface Identity {
  authorization?: string | undefined;
  cert?: string | undefined;
  key?: string | undefined;
  expiresAt: number;
}

/** The kubelet replaces a pod's token file, so files are read again after this time. */
const FILE_MS = 60_000;

const bearer = (token: string | null | undefined): string | undefined => (token ? `Bearer ${token.trim()}` : undefined);

function impersonation(user: User): OutgoingHttpHeaders {
  if (!user.as) {
    // To go on as oneself could be to act with more rights than were meant.
    if (user['as-groups']?.length || user['as-uid']) throw new Error('`as-groups` and `as-uid` need a user in `as`.');
    return {};
  }
  const headers: OutgoingHttpHeaders = { 'impersonate-user': user.as };
  if (user['as-uid']) headers['impersonate-uid'] = user['as-uid'];
  if (user['as-groups']?.length) headers['impersonate-group'] = user['as-groups'];
  for (const [key, values] of Object.entries(user['as-user-extra'] ?? {})) {
    headers[`impersonate-extra-${encodeURIComponent(key)}`] = values;
  }
  return headers;
}

function storedAuthorization(user: User): string | undefined {
  const { token, tokenFile, username, password, 'auth-provider': provider } = user;
  if (tokenFile) return bearer(readFileSync(tokenFile, 'utf8'));
  if (token) return bearer(token);
  if (username) return `Basic ${Buffer.from(`${username}:${password ?? ''}`).toString('base64')}`;
  if (provider && provider.name !== 'oidc') {
    throw new Error(`The auth-provider ${provider.name} is no longer part of kubectl. Use its exec plugin.`);
  }
  // To renew this token can spend the refresh token, which only kubectl writes back.
  return bearer(provider?.config?.['id-token']);
}

async function identityOf(context: Context): Promise<Identity> {
  const { user } = context;
  const authorization = storedAuthorization(user);
  const cert = pemOf(user['client-certificate-data'], user['client-certificate']);
  const key = pemOf(user['client-key-data'], user['client-key']);
  if (authorization || cert || !user.exec) return { authorization, cert, key, expiresAt: Date.now() + FILE_MS };

  const status = await (await import('./exec-plugin.js')).runExecPlugin(user.exec, context);
  return {
    authorization: bearer(status.token),
    cert: status.clientCertificateData || undefined,
    key: status.clientKeyData || undefined,
    expiresAt: Date.parse(status.expirationTimestamp ?? '') || Infinity,
  };
}

/** What each call to this context's server carries. */
export async function credentialsOf(context: Context): Promise<Credentials> {
  const { cluster } = context;
  try {
    const headers = impersonation(context.user);
    // No secret goes out in the clear. Such a server is `kubectl proxy`, which adds its own.
    if (cluster.server.startsWith('http:')) return { headers, expiresAt: Infinity };
    const { authorization, cert, key, expiresAt } = await identityOf(context);
    if (authorization) headers.authorization = authorization;
    const tls = {
      ca: pemOf(cluster['certificate-authority-data'], cluster['certificate-authority']),
      servername: cluster['tls-server-name'] || undefined,
      rejectUnauthorized: !cluster['insecure-skip-tls-verify'],
      cert,
      key,
    };
    return { headers, tls, expiresAt };
  } catch (error) {
    throw new ClusterError({
      cause: `cannot get the credentials of context ${context.name}`,
      fix: (error as Error).message.trim(),
    });
  }
}
