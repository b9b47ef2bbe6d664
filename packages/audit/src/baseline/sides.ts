import { posix } from 'node:path';
import { type Check, checkKey, type Request } from '@planproof/contract';
import { STATE_DIRECTORY } from '@planproof/evidence';
import type { EarlyExit, Version } from '@planproof/runner';
import { type Base, textOf, type Work, workVersion } from '../base/base.js';
import type { Finding } from '../findings.js';
import type { Sides } from '../table/changes.js';
import { bindingChecksOf } from '../table/runs.js';
import { withoutFormat } from '../table/test-text.js';
import { isIdleTypeTest, isTestFile, isTestSupport, testConfigMatcher } from './conventions.js';
import type { Pins } from './pins.js';
import { settingsIn, withoutIdleSections } from './test-config.js';

/** Tells tests and test config from code. */
export function sidesOf(pins: Pins, work: Work): Sides {
  const named = new Set(pins.files.filter(([, kind]) => kind === 'test').map(([path]) => path));
  const isConfig = testConfigMatcher(pins.tools, pins.folders);
  const meaningOf = (path: string, version: Version | undefined): string | undefined => {
    const name = posix.basename(path);
    const settings = settingsIn(name, () => textOf(version), pins);
    return settings ?? (version && withoutFormat(withoutIdleSections(name, textOf(version), pins)));
  };
  return {
    isTest: (path) =>
      !isIdleTypeTest(path, pins.tools) &&
      (isTestSupport(path) || named.has(path) || (isTestFile(path) && !isConfig(path))),
    isOtherConfig: (path, version) =>
      isConfig(path) && meaningOf(path, version) !== meaningOf(path, workVersion(work, path)),
  };
}

/** Whether code under test ended a test script. A fixture is a program that a test starts, and may well be ended so. */
export const earlyExitMatcher =
  ({ isTest }: Pick<Sides, 'isTest'>) =>
  ({ script, from }: EarlyExit): boolean =>
    isTest(script) && !/fixture|testdata/.test(script) && !from.startsWith('/') && !isTest(from);

/** The paths that a check names as its words or as its schema. */
function pathsNamedBy(check: Check): string[] {
  if (check.type === 'json_schema') return typeof check.schema === 'string' ? [check.schema] : [];
  const words = check.type === 'run' ? check.argv : check.type === 'pytest' ? check.args : [];
  return words.map((word) => posix.join('cwd' in check ? check.cwd : '.', word));
}

/**
 * The findings about pins that still need the person. A test may change, since the audit runs the sealed one too, unless
 * only a plan's check names it. Config may be formatted anew. What others changed on the main branch is not the work's.
 */
export function unsettled(
  findings: Finding[],
  { request, checks }: { request: Request; checks: readonly Check[] },
  { base, work, sides }: { base: Base; work: Work; sides: Sides },
): Finding[] {
  const compared = bindingChecksOf(request).filter(({ type }) => type !== 'json_schema');
  const [keys, run] = [new Set(compared.map(checkKey)), new Set(compared.flatMap(pathsNamedBy))];
  const held = new Set(checks.filter((check) => !keys.has(checkKey(check))).flatMap(pathsNamedBy));
  // The base has neither the files of the state nor what lies behind a link.
  const isKept = (path: string): boolean =>
    !path.startsWith(`${STATE_DIRECTORY}/`) && workVersion(work, path)?.mode !== 'l';
  const isSettled = ({ code }: Finding, path: string): boolean => {
    if (!/^(?:test|protected)-/.test(code)) return false;
    if (!base.sealed.has(path)) return base.moved.has(path) || (code === 'test-changed' && isKept(path));
    if (code.startsWith('protected')) return false;
    return sides.isTest(path) ? run.has(path) || !held.has(path) : !sides.isOtherConfig(path, base.sealed.get(path));
  };
  return findings.flatMap((finding) => {
    const related = finding.related?.filter((path) => !isSettled(finding, path));
    return related?.length === 0 ? [] : [related ? { ...finding, related } : finding];
  });
}
