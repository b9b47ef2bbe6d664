import { type Failure, nameOf, type Reason, type Unknown } from '@planproof/kernel';
import { atMost, firstAndRest } from '../folding.js';
import { namedOrCounted, someNames } from '../language/names.js';
import { join, say, type Value } from '../language/say.js';
import { syncFactsOf } from '../manifests/facts.js';
import type { Item, Room, Text } from '../model.js';
import { ADMISSION, AVAILABILITY, FAILURES, FOLDED, REFUSALS, SLIPS } from '../templates/failures.js';
import { PHRASES } from '../templates/plan.js';
import { FAULTS } from '../templates/sync.js';
import { UNKNOWNS } from '../templates/unknowns.js';
import { groupBy } from './group-by.js';
import { keyword, objectPhrase, propertyPhrase, stepPhrase } from './phrases.js';
import { remedyLines } from './remedies.js';
import type { CheckSubject } from './subject.js';

/** Up to this many findings of one kind each get their sentences. */
export const MAX_IN_FULL = 3;
const MAX_NAMES = 7;

const isOutage = ({ reason }: Failure): boolean =>
  ['below-minimum', 'below-min-ready', 'no-ready-pod'].includes(reason);

/** A quota's amounts as its manifest writes them. The kernel counts CPU in thousandths, and memory in bytes. */
function inUnits({ reason, name = '' }: Failure, value: Failure['found']): Value | undefined {
  if (reason !== 'quota-exceeded' || typeof value !== 'number') return value;
  if (/(^|\.)cpu$/.test(name)) return keyword(`${value}m`);
  return /(memory|storage)$/.test(name) && value % 2 ** 20 === 0 ? keyword(`${value / 2 ** 20}Mi`) : value;
}

export function factsOf(failure: Failure, subject: Pick<CheckSubject, 'script'>): Record<string, Value> {
  const { object, step, inRollback, related = [] } = failure;
  const none = say(PHRASES.noValue);
  return {
    at: stepPhrase(subject, step, inRollback),
    cause: stepPhrase(subject, failure.causedBy ?? step, inRollback),
    object: objectPhrase(object),
    subject: nameOf(object),
    property: propertyPhrase(object, failure.field, failure.name),
    certain: failure.certain,
    needed: inUnits(failure, failure.needed) ?? none,
    found: inUnits(failure, failure.found) ?? none,
    name: failure.name ?? none,
    ...syncFactsOf(failure),
    related: related.length === 1 ? objectPhrase(related[0] as string) : someNames(related.map(nameOf)),
  };
}

const onlyWorkloadOf = ({ reason, related }: Failure): string | undefined =>
  reason === 'below-minimum' && related?.length === 1 ? related[0] : undefined;

/** The workload that has no ready pod, if this failure of its own budget says so. */
const emptiedBy = (failure: Failure): string | undefined => (failure.found === 0 ? onlyWorkloadOf(failure) : undefined);

/** These failures have their cause as their `name`. */
const BY_NAME: Partial<Record<Reason, Record<string, string>>> = { 'invalid-field': FAULTS, 'not-admitted': ADMISSION };

export function remedyOf({ reason, related, name = '' }: Failure): string {
  if (reason === 'missing-object' && related) return SLIPS.meant;
  return BY_NAME[reason]?.[name] ?? FAILURES[reason][1];
}

export const refusalSentences = ({ refusals = [] }: Failure): Text =>
  join(refusals.map(({ cause, nodes, name }) => say(REFUSALS[cause], { nodes, name: name ?? say(PHRASES.room) })));

function failureItem(failure: Failure, subject: CheckSubject): Item {
  const facts = factsOf(failure, subject);
  const [problem] = FAILURES[failure.reason];
  const workload = onlyWorkloadOf(failure);
  const forBudget: string = failure.found === 0 ? AVAILABILITY.noPodForBudget : AVAILABILITY.fewPodsForBudget;
  const leaving = isOutage(failure) && failure.name ? say(AVAILABILITY.leaving, { name: failure.name }) : [];
  const remedies = subject.remedies?.get(failure);
  const advice = remedies ? remedyLines(failure.reason, remedies, facts) : [say(remedyOf(failure), facts)];
  return {
    text: workload ? say(forBudget, { ...facts, subject: nameOf(workload) }) : say<string>(problem, facts),
    details: [refusalSentences(failure), leaving, ...advice].filter((text) => text.length > 0),
  };
}

/** The sentence for the failures that the first of their kind speaks for. */
export function sameFailure(rest: Failure[], room: Room): Text {
  const objects = rest.map(({ object }) => object);
  const isDown = rest[0]?.reason === 'no-ready-pod';
  const where = namedOrCounted(objects, isDown ? room.names : atMost(MAX_NAMES, room.names));
  const certain = rest.every((failure) => failure.certain);
  return say(isDown ? FOLDED.down : FOLDED.same, { count: rest.length, certain, where });
}

export function sameUnknown(rest: Unknown[], room: Room): Text {
  const objects = rest.map(({ object }) => object);
  return say(FOLDED.unknown, { count: rest.length, where: namedOrCounted(objects, atMost(MAX_NAMES, room.names)) });
}

const urgency = (failure: Failure): number => (failure.inRollback ? 2 : isOutage(failure) ? 0 : 1);

/** Outages come first. One that a budget's sentence already tells is not told again. */
export function failureItems(subject: CheckSubject, room: Room): (Item | Text)[] {
  const limit = atMost(MAX_IN_FULL, room.alike);
  const failures = subject.verdict.failures.toSorted((a, b) => urgency(a) - urgency(b));
  const kindOf = ({ reason, inRollback }: Failure): string => `${reason} ${inRollback}`;
  const moment = (workload: string | undefined, { step, inRollback }: Failure): string =>
    `${workload} ${step} ${inRollback}`;
  const told = new Set(
    groupBy(failures, kindOf)
      .flatMap((alike) => (alike.length <= limit ? alike : alike.slice(0, 1)))
      .map((failure) => moment(emptiedBy(failure), failure)),
  );
  const untold = failures.filter((it) => it.reason !== 'no-ready-pod' || !told.has(moment(it.object, it)));
  return groupBy(untold, kindOf).flatMap((alike) =>
    firstAndRest(
      alike,
      limit,
      (failure) => failureItem(failure, subject),
      (rest) => sameFailure(rest, room),
    ),
  );
}

function unknownItem({ trigger, object, step, inRollback, name }: Unknown, subject: CheckSubject): Item {
  const [gap, remedy] = UNKNOWNS[trigger];
  const named = name === undefined ? [] : say(PHRASES.named, { name });
  const facts = {
    at: stepPhrase(subject, step, inRollback),
    object: objectPhrase(object),
    subject: nameOf(object),
    named,
  };
  return { text: say(gap, facts), details: [say(remedy)] };
}

export const unknownItems = (subject: CheckSubject, room: Room): (Item | Text)[] =>
  groupBy(subject.verdict.unknowns, ({ trigger }) => trigger).flatMap((alike) =>
    firstAndRest(
      alike,
      atMost(MAX_IN_FULL, room.alike),
      (unknown) => unknownItem(unknown, subject),
      (rest) => sameUnknown(rest, room),
    ),
  );
