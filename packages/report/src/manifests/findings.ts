// Each failure and unknown of a sync: where it comes from, what goes wrong, and what to change.

import { type Failure, nameOf, type Unknown } from '@planproof/kernel';
import type { Advice, ManifestFacts } from '@planproof/translate';
import { factsOf, refusalSentences, remedyOf, sameFailure, sameUnknown } from '../check/findings.js';
import { groupBy } from '../check/group-by.js';
import { keyword, objectPhrase } from '../check/phrases.js';
import { firstAndRest } from '../folding.js';
import { join, say } from '../language/say.js';
import type { Item, Room, Text } from '../model.js';
import { FAILURES } from '../templates/failures.js';
import { PHRASES } from '../templates/plan.js';
import { ADVICE, ENDPOINTS, REMEDIES, SYNC } from '../templates/sync.js';
import { UNKNOWNS } from '../templates/unknowns.js';

export type Place = { file?: string | undefined; line?: number | undefined };
export type PlacedFailure = Failure & Place & { advice?: Advice | undefined };

export interface Findings {
  failures: PlacedFailure[];
  unknowns: (Unknown & Place)[];
  manifests?: Pick<ManifestFacts, 'changes'>;
}

/** A plan fails at a step, and a sync has none. */
const during = (template: string): string => template.replace(/^At \{at\}/, 'During {at}');

const remedyOr = (code: string, general: string): string => (REMEDIES as Record<string, string>)[code] ?? general;

function failureItem(failure: PlacedFailure, { manifests }: Findings): Item {
  const { reason, field, advice, related = [] } = failure;
  // What the change does not write is missing already.
  const isWritten = manifests?.changes.some(({ object }) => object === related[0]) ?? false;
  const facts = { ...factsOf(failure, {}), isWritten, at: say(SYNC.theChange), cause: say(SYNC.theChange) };
  const [problem, remedy] =
    reason === 'no-endpoint' ? ENDPOINTS[field as keyof typeof ENDPOINTS] : [FAILURES[reason][0], remedyOf(failure)];
  // It is the workload that goes down, and so the workload whose downtime a person accepts.
  const accept = field === 'pods' && { accept: keyword(`--accept ${related.join()}`) };
  const hint = advice
    ? say<string>(ADVICE[advice.code], { ...advice, resource: keyword(advice.found), amount: keyword(advice.meant) })
    : [];
  const fix = say<string>(remedyOr(reason, remedy), { ...facts, ...accept });
  return {
    text: say(during(problem), facts),
    details: [refusalSentences(failure), join([hint, fix])].filter((text) => text.length > 0),
  };
}

function unknownItem({ trigger, object, name }: Unknown): Item {
  const [gap, remedy] = UNKNOWNS[trigger];
  const named = name === undefined ? [] : say(PHRASES.named, { name });
  const facts = { at: say(SYNC.theChange), object: objectPhrase(object), subject: nameOf(object), named };
  return { text: say(during(gap), facts), details: [say<string>(remedyOr(trigger, remedy), facts)] };
}

/** A Service that has no endpoint only while its workload is down is not told of again. */
function worthTelling(failures: PlacedFailure[]): PlacedFailure[] {
  const down = new Set(failures.filter(({ rule }) => rule === 'never-zero').map(({ object }) => object));
  const isEcho = ({ reason, field, related = [] }: Failure): boolean =>
    reason === 'no-endpoint' && (field === 'pods' || field === 'port') && related.every((one) => down.has(one));
  const urgency = ({ rule }: Failure): number =>
    rule === 'accepted' ? 0 : ['never-zero', 'endpoints', 'local-data'].includes(rule) ? 1 : 2;
  return failures.filter((failure) => !isEcho(failure)).sort((a, b) => urgency(a) - urgency(b));
}

function withPlace({ file, line }: Place, item: Item): Item {
  return file && line ? { ...item, text: join([say(SYNC.place, { file, line }), item.text]) } : item;
}

/** Advice that the item above has too is not repeated. */
function withoutRepeats(items: (Item | Text)[]): (Item | Text)[] {
  const adviceOf = (item: Item | Text | undefined): string => JSON.stringify((item as Item | undefined)?.details);
  return items.map((item, index) =>
    !Array.isArray(item) && adviceOf(item) === adviceOf(items[index - 1]) ? item.text : item,
  );
}

export function findingItems(findings: Findings, room: Room): (Item | Text)[] {
  const { failures, unknowns } = findings;
  const causes = groupBy(
    worthTelling(failures),
    ({ reason, field }) => `${reason} ${reason === 'no-endpoint' && field}`,
  );
  return withoutRepeats([
    ...causes.flatMap((alike) =>
      firstAndRest(
        alike,
        room.alike,
        (one) => withPlace(one, failureItem(one, findings)),
        (rest) => sameFailure(rest, room),
      ),
    ),
    ...groupBy(unknowns, ({ trigger }) => trigger).flatMap((alike) =>
      firstAndRest(
        alike,
        room.alike,
        (one) => withPlace(one, unknownItem(one)),
        (rest) => sameUnknown(rest, room),
      ),
    ),
  ]);
}

export interface Annotation extends Place {
  level: 'error' | 'warning';
  text: Text;
}

/** One for each finding, for a tool that shows them beside the lines of a change. */
export function annotationsOf(findings: Findings): Annotation[] {
  const { failures, unknowns } = findings;
  const annotation = (level: Annotation['level'], { file, line }: Place, { text, details = [] }: Item): Annotation => ({
    level,
    file,
    line,
    text: join([text, ...details]),
  });
  return [
    ...worthTelling(failures).map((failure) => annotation('error', failure, failureItem(failure, findings))),
    ...unknowns.map((unknown) => annotation('warning', unknown, unknownItem(unknown))),
  ];
}
