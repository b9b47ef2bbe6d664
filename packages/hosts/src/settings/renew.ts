import type { Entry } from './entries.js';

type Fields = Record<string, unknown>;

const textsIn = (value: unknown): unknown[] =>
  typeof value === 'object' && value !== null
    ? Object.values(value).flatMap(textsIn)
    : typeof value === 'string'
      ? [value]
      : [];

/** A server keeps all that the user has set, such as a KUBECONFIG of its own. Only the command is ours. */
function renewedServer(earlier: Fields, ours: Fields): Fields {
  const server = { ...earlier };
  for (const [key, value] of Object.entries(ours)) {
    if (key === 'command' || key === 'args') server[key] = value;
    else if (key === 'env') server[key] = { ...(value as Fields), ...(earlier[key] as Fields) };
    else server[key] ??= value;
  }
  return server;
}

/** What takes the place of an entry that an earlier install made, or nothing if that is up to date. */
export function renewed(earlier: Fields, { key, value }: Entry): object | undefined {
  if (key === undefined) return textsIn(value).every((text) => textsIn(earlier).includes(text)) ? undefined : value;
  // The user has wrapped it in a program of their own, which may choose the credentials.
  if ([earlier.command].flat()[0] !== 'node') return undefined;
  const server = renewedServer(earlier, value as Fields);
  return JSON.stringify(server) === JSON.stringify(earlier) ? undefined : server;
}
