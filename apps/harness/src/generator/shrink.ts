import { isWorkload, type Part } from '@planproof/testkit';
import { explore, isAtRest } from '../oracle/explore.js';
import { build, type Case } from './cases.js';
import type { Edit } from './sync/edits.js';

/** Takes out parts, pods, steps and options, one at a time, for as long as the case still shows what it showed. */
export function shrink(original: Case, stillShows: (smaller: Case) => boolean): Case {
  const smaller = simplifications(original).find((candidate) => isWellFormed(candidate) && stillShows(candidate));
  return smaller ? shrink(smaller, stillShows) : original;
}

function isWellFormed(candidate: Case): boolean {
  try {
    explore(build(candidate), { maxStates: 1 });
  } catch {
    return false; // It names a node or a workload that was taken out.
  }
  const { parts, steps, edits = [], failed = [] } = candidate;
  if (!failed.every((name) => parts.some((part) => part.name === name))) return false;
  return (
    steps.length + edits.length + failed.length > 0 &&
    parts.some(isWorkload) &&
    parts.some(({ kind }) => kind === 'Node') &&
    isAtRest(parts)
  );
}

const NEEDED = [
  'kind',
  'name',
  'on',
  'op',
  'node',
  'nodes',
  'deployment',
  'statefulset',
  'replicas',
  'container',
  'image',
];

const withoutOneItem = <T>(items: T[]): T[][] => items.map((_, index) => items.toSpliced(index, 1));
const withOneSimpler = <T>(items: T[], simpler: (item: T) => T[]): T[][] =>
  items.flatMap((item, index) => simpler(item).map((replacement) => items.with(index, replacement)));
const withoutOneKey = <T extends object>(item: T, needed = NEEDED): T[] =>
  Object.keys(item)
    .filter((key) => !needed.includes(key))
    .map((key) => Object.fromEntries(Object.entries(item).filter(([other]) => other !== key)) as T);

function simplerParts(part: Part): Part[] {
  if (part.kind === 'PodDisruptionBudget') return withoutOneKey(part, [...NEEDED, 'minAvailable', 'maxUnavailable']);
  if (!isWorkload(part)) return withoutOneKey(part, [...NEEDED, 'min', 'max', 'selector', 'targets', 'keys']);
  const healed = withOneSimpler(part.on, (place) => (typeof place !== 'string' && place.node ? [place.node] : []));
  const pods = [...(part.on.length > 1 ? withoutOneItem(part.on) : []), ...healed];
  return [...withoutOneKey(part), ...pods.map((on) => ({ ...part, on }))];
}

function simplerEdits(edit: Edit): Edit[] {
  if ('create' in edit) return simplerParts(edit.create).map((create) => ({ create }));
  return 'set' in edit ? withoutOneKey(edit.set, []).map((set) => ({ ...edit, set })) : [];
}

function simplifications(current: Case): Case[] {
  const { parts, steps, accept = [], policy = {}, edits = [] } = current;
  // Steps on one node mostly make sense only together.
  const withoutOneNode = parts.map(({ name }) => steps.filter((step) => !('node' in step) || step.node !== name));
  const fewerSteps = [...withoutOneNode.filter(({ length }) => length < steps.length), ...withoutOneItem(steps)];
  return [
    ...withoutOneKey(current, ['parts', 'steps']),
    ...[...withoutOneItem(edits), ...withOneSimpler(edits, simplerEdits)].map((edits) => ({ ...current, edits })),
    ...[...fewerSteps, ...withOneSimpler(steps, withoutOneKey)].map((steps) => ({ ...current, steps })),
    ...[...withoutOneItem(parts), ...withOneSimpler(parts, simplerParts)].map((parts) => ({ ...current, parts })),
    ...withoutOneItem(current.rollback ?? []).map((rollback) => ({ ...current, rollback })),
    ...withoutOneItem(accept).map((accept) => ({ ...current, accept })),
    ...withoutOneKey(policy).map((policy) => ({ ...current, policy })),
  ];
}
