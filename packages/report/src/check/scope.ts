import { type Assumption, nameOf, RULE_OF, type Rule } from '@planproof/kernel';
import { atMost, foldingList } from '../folding.js';
import { firstOf, someNames } from '../language/names.js';
import { join, quote, say } from '../language/say.js';
import { type Block, type Item, list, omitting, paragraph, type Room, type Text } from '../model.js';
import { ASSUMPTIONS, CHECK, LABELS, PROVED_CHECKS } from '../templates/check.js';
import { FOLDING } from '../templates/folding.js';
import { SCRIPT } from '../templates/script.js';
import { groupBy } from './group-by.js';
import { keywords } from './phrases.js';
import { scriptAssumptions } from './script.js';
import type { CheckSubject, ScratchVolume } from './subject.js';

const MAX_NAMES = 7;
const OF_SYNCS: Rule[] = ['accepted', 'references', 'endpoints'];

export const shortDigest = (digest: string): string => digest.replace(/^sha256:(.{12}).*/, '$1');

function rulesThatHold({ verdict, plan, script }: CheckSubject): Text[] {
  if (script?.unaccounted?.length) return [say(SCRIPT.incomplete)];
  const { rollback, ...always } = PROVED_CHECKS;
  if (verdict.result === 'Proved') {
    return [...Object.values(always), ...(plan.rollback?.length ? [rollback] : [])].map((template) => say(template));
  }
  const broken = new Set(verdict.failures.map(({ rule }) => rule));
  if (broken.has('input')) return [say(CHECK.inputOnly)];
  const applies = (rule: Rule): boolean =>
    rule === 'rollback' ? plan.rollback !== undefined : rule !== 'request' || verdict.digests.request !== undefined;
  const rules = [...new Set(Object.values(RULE_OF))].filter(
    (rule) => applies(rule) && !broken.has(rule) && !OF_SYNCS.includes(rule),
  );
  return [say(CHECK.noFailure, { whole: verdict.unknowns.length === 0, rules: keywords(rules) })];
}

export function checksDone(subject: CheckSubject): Block[] {
  const { policyFile: file, verdict } = subject;
  const { plan, snapshot, policy } = verdict.digests;
  const digests = say(CHECK.inputs, {
    plan: shortDigest(plan),
    snapshot: shortDigest(snapshot),
    policy: shortDigest(policy),
  });
  const origin = file === undefined ? [] : file === null ? say(CHECK.defaultPolicy) : say(CHECK.policyFile, { file });
  return list([...rulesThatHold(subject), join([origin, digests])]);
}

function goalQuestion({ verdict, requestName }: CheckSubject): Text {
  if (verdict.digests.request === undefined) return say(CHECK.question);
  const request = requestName ?? shortDigest(verdict.digests.request);
  return say(verdict.result === 'Proved' ? CHECK.requestMatches : CHECK.requestCompared, { request });
}

/** One item, with a sentence for each assumption. */
export function assumedItems(assumptions: Assumption[], subject: Pick<CheckSubject, 'script'>, room: Room): Item[] {
  const assumed = groupBy(assumptions, ({ code }) => code).map((group) => {
    const names = group.flatMap(({ subject }) => (subject === undefined ? [] : [nameOf(subject)]));
    return say(ASSUMPTIONS[group[0].code], { subjects: someNames(names, atMost(MAX_NAMES, room.names)) });
  });
  const all = [...assumed, ...scriptAssumptions(subject)];
  if (all.length === 0) return [];
  const count = all.length - room.details;
  const more = count > 0 ? [omitting(say(FOLDING.items, { count }))] : [];
  return [{ text: say(LABELS.assumes), details: [join([...all.slice(0, room.details), ...more])] }];
}

/** By the name of the volume, which is what tells a reader whether it is scratch. */
export function scratchSentences({ scratch = [] }: Pick<CheckSubject, 'scratch'>, room: Room): Text[] {
  if (scratch.length === 0) return [];
  const byName = groupBy(scratch, ({ volume }) => volume).sort((a, b) => b.length - a.length);
  const entryOf = ({ object, volume }: ScratchVolume): Text => quote(`${nameOf(object)}/${volume}`);
  const limit = atMost(MAX_NAMES, room.names);
  const names =
    scratch.length <= limit
      ? join(scratch.map(entryOf), ', ')
      : omitting(
          firstOf(byName, limit, (alike) => say(FOLDING.counted, { name: alike[0].volume, count: alike.length })),
        );
  return [say(CHECK.scratch, { count: scratch.length, names })];
}

export function notChecked(subject: CheckSubject): Block[] {
  const { assumptions, absentKinds } = subject.verdict;
  return [
    paragraph(goalQuestion(subject)),
    foldingList((room) => [
      say(CHECK.notModelled),
      ...scratchSentences(subject, room),
      ...(absentKinds.length > 0 && !subject.isLive ? [say(CHECK.absentKinds, { kinds: keywords(absentKinds) })] : []),
      ...assumedItems(assumptions, subject, room),
    ]),
  ];
}
