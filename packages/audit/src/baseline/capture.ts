import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { type Criteria, checksOfPlans, type Request } from '@planproof/contract';
import type { Environment } from '@planproof/evidence';
import { captureScope, type Fingerprint, listAll, listWorkspace, type Scope } from '@planproof/runner';
import type { Kept } from '../base/base.js';
import { packFolderOf, writePack } from '../base/pack.js';
import { headOf } from '../base/upstream.js';
import type { Seal } from '../records.js';
import type { Runs } from '../table/runs.js';
import { baseOf, globMatcher, nameMatcher } from './globs.js';
import { acceptanceChecksOf, PinPolicy, reportPathsOf } from './pins.js';
import { type Reach, reachOf } from './reach.js';
import { captureSurroundings, withPrograms } from './surroundings.js';

const SANDBOX: Reach = { cwd: '.', program: 'bwrap', words: [], inPackage: false, commands: [], judges: [] };

/** Today's scope, and with it each ignored file that the request protects on purpose, not as litter in a folder. */
function scopeFor(root: string, { protect }: Request, env: Environment): Scope {
  const scope = captureScope(root, env);
  if (protect.length === 0) return scope;
  const bases = protect.map(baseOf).filter(Boolean);
  const [isProtected, isNamed] = [globMatcher(protect), nameMatcher(protect)];
  const ignored = listWorkspace(root, scope).leftOut.flatMap((path) => {
    if (!path.endsWith('/')) return isNamed(path) ? [path] : [];
    return bases.some((base) => `${base}/`.startsWith(path)) ? listAll(root, path).filter(isProtected) : [];
  });
  return { ...scope, kept: [...new Set([...scope.kept, ...ignored])] };
}

/** Fixes what the checks rest on as it is now: the scope, the files, the pins, the programs and the variables. */
export function captureBaseline(
  root: string,
  request: Request,
  criteria: Criteria,
  env: Environment,
  atStart?: Runs,
): Seal & { scope: Scope; now: Fingerprint; kept: Kept } {
  const asked = acceptanceChecksOf(request);
  const checks = [...asked, ...checksOfPlans(criteria.plans)];
  const scope = { ...scopeFor(root, request, env), reports: reportPathsOf(checks) };
  const { pack, now } = writePack(packFolderOf(root), root, scope, atStart);
  const reaches = reachOf(checks, root, env.PATH);
  const pins = new PinPolicy(request.protect, checks, reaches).pinWorkspace(root, now);
  const required = [...reachOf(asked, root, env.PATH), ...(criteria.config.isolate ? [SANDBOX] : [])];
  const surroundings = withPrograms(withPrograms(captureSurroundings(env), required, root, true), reaches, root, false);
  return { criteria, scope, now, pins, surroundings, kept: { pack, head: headOf(root, env) } };
}

/** Extends a baseline to the checks that a seal adds. Nothing is pinned again, and new tests stay free. */
export function extendBaseline(root: string, before: Seal & { scope: Scope }, criteria: Criteria, since: number): Seal {
  const checks = checksOfPlans(criteria.plans);
  const reaches = reachOf(checks, root, before.surroundings.path);
  const policy = new PinPolicy([], checks, reaches);
  const pinned = new Set(before.pins.files.map(([path]) => path));
  const isOld = (path: string): boolean => lstatSync(join(root, path)).ctimeMs <= since;
  const named = listWorkspace(root, before.scope).files.filter(
    (path) => !pinned.has(path) && policy.kindOf(path) && isOld(path),
  );
  const added = policy.pin(root, named).files;
  return {
    criteria,
    pins: { ...before.pins, files: [...before.pins.files, ...added] },
    surroundings: withPrograms(
      before.surroundings,
      [...reaches, ...(criteria.config.isolate ? [SANDBOX] : [])],
      root,
      false,
    ),
  };
}
