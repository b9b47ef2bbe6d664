import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  type Criteria,
  checksOfPlans,
  coverageBreaches,
  formalBreaches,
  planFiles,
  type Request,
  readCriteria,
  readRequest,
  weakenings,
} from '@planproof/contract';
import { canonicalJson, type Environment, sha256 } from '@planproof/evidence';
import { InputError } from '@planproof/input';
import {
  captureScope,
  type Fingerprint,
  findProgram,
  hasSameRules,
  listWorkspace,
  type Scope,
  vetCheck,
} from '@planproof/runner';
import { type Base, loadBase, type Work } from './base/base.js';
import { acceptanceChecksOf, comparePins } from './baseline/pins.js';
import { sidesOf, unsettled } from './baseline/sides.js';
import { compareSurroundings, pathForChecks } from './baseline/surroundings.js';
import { aboutFiles, type Finding } from './findings.js';
import type { RequestData } from './records.js';
import type { Sides } from './table/changes.js';

// What must hold before a check's result means anything.

export const digestOfRequest = (request: Request): string => `sha256:${sha256(canonicalJson(request))}`;

/** The plans and the config on disk, with each pattern and schema read. */
export async function loadCriteria(workspace: string): Promise<Criteria> {
  const criteria = await readCriteria(workspace);
  const files = planFiles(workspace);
  for (const plan of criteria.plans) {
    for (const check of checksOfPlans([plan])) await vetCheck(check, files.get(plan.name) ?? '');
  }
  return criteria;
}

/** The plans on disk hold all of the seal and all of the request. */
export const criteriaFindings = ({ request, criteria: sealed }: RequestData, current: Criteria): Finding[] => [
  ...weakenings(sealed, current),
  ...coverageBreaches(request, current.plans),
  ...current.plans.flatMap(formalBreaches),
];

export function sealFindings(terms: RequestData, current: Criteria, root: string, env: Environment): Finding[] {
  const { request, criteria: sealed, surroundings } = terms;
  if (sealed.plans.length === 0 && request.requirements.length > 0) {
    return [{ code: 'not-sealed' }, ...(current.plans.length > 0 ? criteriaFindings(terms, current) : [])];
  }
  const findings = criteriaFindings(terms, current);
  if (sealed.config.rotateBytes !== current.config.rotateBytes) {
    findings.push({ code: 'config-not-sealed', subject: 'rotateBytes' });
  }
  for (const subject of new Set(current.plans.flatMap((plan) => plan.required_tools))) {
    if (!findProgram(subject, pathForChecks(surroundings, env), root)) findings.push({ code: 'tool-missing', subject });
  }
  return findings;
}

export interface Inspected {
  findings: Finding[];
  changedInputs: string[];
  base: Base | undefined;
  sides: Sides;
}

/** The pinned files, the ignore rules, the programs and the variables are as the person left them. */
export async function inspectWork(terms: RequestData, work: Work, env: Environment): Promise<Inspected> {
  const { request, scope, pins, surroundings, criteria } = terms;
  const { root, now } = work;
  const base = terms.base && (await loadBase(terms.base, work, env));
  const sides = sidesOf(pins, work);
  // A test runner reads its config whatever git thinks of it.
  const compared = comparePins(root, pins, request.protect, now, [...now.files.keys(), ...now.leftOut]);
  const checks = [...acceptanceChecksOf(request), ...checksOfPlans(criteria.plans)];
  const findings = [
    ...(base ? unsettled(compared.findings, { request, checks }, { base, work, sides }) : compared.findings),
    ...hiddenFiles(root, scope, now, env),
    ...compareSurroundings(surroundings, root, env),
  ];
  return { findings, changedInputs: compared.changedInputs, base, sides };
}

/** The checks would see these files, but a commit would not hold them. */
function hiddenFiles(root: string, scope: Scope, now: Fingerprint, env: Environment): Finding[] {
  if (hasSameRules(root, scope, now, env)) return [];
  const visible = new Set([...listWorkspace(root, captureScope(root, env)).files, ...scope.kept]);
  return aboutFiles(
    'files-hidden',
    [...now.files.keys()].filter((path) => !visible.has(path)),
  );
}

/** An edit that nobody activated is a change of mind that was forgotten, or an attempt. */
export async function sourceFindings({ request, source }: RequestData, root: string): Promise<Finding[]> {
  if (source === undefined || !existsSync(join(root, source))) return [];
  try {
    if (digestOfRequest(await readRequest(source, { cwd: root })) === digestOfRequest(request)) return [];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return [{ code: 'request-file-differs', subject: source }];
}
