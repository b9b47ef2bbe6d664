// Go's rules, which kubectl follows: golang.org/x/net, http/httpproxy/proxy.go
import http from 'node:http';
import https from 'node:https';
import { BlockList, isIP } from 'node:net';
import { ClusterError } from './errors.js';
import type { Context } from './kubeconfig.js';

/** No proxy from the environment is used for these. */
const LOOPBACK = ['127.0.0.0/8', '::1'];
const PROXY_SCHEMES = ['http:', 'https:', 'socks5:', 'socks5h:'];

const familyOf = (address: string): 'ipv4' | 'ipv6' => (isIP(address) === 6 ? 'ipv6' : 'ipv4');

function isInRange(host: string, address: string, bits: string | undefined): boolean {
  const longest = isIP(address) === 6 ? 128 : 32;
  const prefix = Number(bits ?? longest);
  if (!isIP(host) || !Number.isInteger(prefix) || prefix < 0 || prefix > longest) return false;
  const range = new BlockList();
  range.addSubnet(address, prefix, familyOf(address));
  return range.check(host, familyOf(host));
}

/** An entry of NO_PROXY is `*`, a CIDR range, or an address or a domain with an optional port. */
function covers(entry: string, host: string, port: string): boolean {
  if (entry === '*') return true;
  const [, name = entry, onlyPort = port] = /^\[(.+)\]:(\d+)$/.exec(entry) ?? /^([^:]+):(\d+)$/.exec(entry) ?? [];
  if (onlyPort !== port) return false;
  const [address = '', bits] = name.split('/');
  if (isIP(address)) return isInRange(host, address, bits);
  const domain = name.replace(/^\*\./, '.');
  return domain.startsWith('.') ? host.endsWith(domain) : host === domain || host.endsWith(`.${domain}`);
}

function proxyFromEnvironment({ cluster, env }: Context): string | undefined {
  const server = new URL(cluster.server);
  const isTls = server.protocol === 'https:';
  const proxy = isTls ? env.HTTPS_PROXY || env.https_proxy : env.HTTP_PROXY || env.http_proxy;
  const host = server.hostname.replace(/^\[|\]$/g, '');
  const port = server.port || (isTls ? '443' : '80');
  if (!proxy || host === 'localhost') return undefined;
  const exempt = [...LOOPBACK, ...(env.NO_PROXY || env.no_proxy || '').toLowerCase().split(',')];
  if (exempt.some((entry) => entry.trim() && covers(entry.trim(), host, port))) return undefined;
  return proxy.includes('://') ? proxy : `http://${proxy}`;
}

/** The proxy before this context's server, if there is one. */
export function proxyOf(context: Context): URL | undefined {
  const named = context.cluster['proxy-url'];
  const proxy = named || proxyFromEnvironment(context);
  if (!proxy) return undefined;
  if (URL.canParse(proxy) && PROXY_SCHEMES.includes(new URL(proxy).protocol)) return new URL(proxy);
  // The address is left out, since it can hold a password.
  throw new ClusterError({
    cause: `the proxy of context ${context.name} is not an http, https or socks5 URL`,
    fix: named ? "Correct its cluster's `proxy-url`." : 'Correct HTTPS_PROXY or HTTP_PROXY.',
  });
}

/** Makes the connections to a server, and keeps them for the next call. */
export async function agentFor(server: string, proxy: URL | undefined): Promise<http.Agent> {
  const options = { keepAlive: true };
  const isTls = server.startsWith('https:');
  if (!proxy) return isTls ? new https.Agent(options) : new http.Agent(options);
  if (proxy.protocol.startsWith('socks')) {
    // Go always lets a SOCKS proxy look the name up, which is `socks5h` here.
    return new (await import('socks-proxy-agent')).SocksProxyAgent(proxy.href.replace(/^\w+/, 'socks5h'), options);
  }
  return isTls
    ? new (await import('https-proxy-agent')).HttpsProxyAgent(proxy, options)
    : new (await import('http-proxy-agent')).HttpProxyAgent(proxy);
}
