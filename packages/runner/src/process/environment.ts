import { delimiter } from 'node:path';
import type { Environment } from '../workspace/git.js';

const OURS = /^PLANPROOF_(HMAC_KEY|HMAC_KEY_FILE|HOME|IN_RUNNER|IN_SCRIPT|REPORT|COPY|COPY_OF)$/i;
// Whatever launched us sets these, so they differ between honest callers. They can also change what `npm test`
// runs (npm_config_script_shell), or make `node --test` run nothing (NODE_TEST_CONTEXT).
const LAUNCHERS = /^(p?npm_(config|package|lifecycle)_|NODE_TEST_CONTEXT$)/i;
const NETWORK_SETTINGS = /^p?npm_config_(.*registry|.*proxy|ca|cafile|cache|store_dir|strict_ssl|\/\/.*)$/i;

/** The variables that a check gets: the caller's, less the key and less a launcher's own. */
export function checkEnvironment(env: Environment, secret?: string): Record<string, string> {
  const result: Record<string, string> = {};
  for (const [name, value] of Object.entries(env)) {
    if (value === undefined || OURS.test(name) || (secret && value.includes(secret))) continue;
    if (!LAUNCHERS.test(name) || NETWORK_SETTINGS.test(name)) result[name] = value;
  }
  // pnpm's shims put their own store on NODE_PATH.
  const nodePath = result.NODE_PATH?.split(delimiter).filter((it) => !/node_modules[\\/]\.pnpm[\\/]/.test(it));
  if (nodePath?.length) result.NODE_PATH = nodePath.join(delimiter);
  else delete result.NODE_PATH;
  return result;
}

/** The variables for a check in a copy: what named the workspace names the copy, and no tool writes to a shared place. */
export function environmentInCopy(env: Record<string, string>, original: string, copy: string): Record<string, string> {
  return {
    ...Object.fromEntries(Object.entries(env).map(([name, value]) => [name, movedTo(copy, original, value)])),
    PLANPROOF_COPY: copy,
    PLANPROOF_COPY_OF: original,
    // Python takes bytecode for current if its source has the same size and the same second.
    PYTHONDONTWRITEBYTECODE: '1',
    CARGO_TARGET_DIR: `${copy}/target`,
    // These would install the copy into the workspace's own packages.
    UV_NO_SYNC: '1',
    pnpm_config_verify_deps_before_run: 'false',
  };
}

/** The text, with each path in `original` made the same path in `copy`. */
export const movedTo = (copy: string, original: string, text: string): string =>
  text.replaceAll(original, (path, at: number) =>
    /[\w.-]/.test((text[at - 1] ?? '') + (text[at + path.length] ?? '')) ? path : copy,
  );
