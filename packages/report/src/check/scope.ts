import { nameOf, RULE_OF, type Rule } from '@planproof/kernel';
import { join, say } from '../language/say.js';
import { type Block, list, paragraph, type Text } from '../model.js';
import { ASSUMPTIONS, CHECK, LABELS, PROVED_CHECKS } from '../templates/check.js';
import { SCRIPT } from '../templates/script.js';
import { groupBy } from './group-by.js';
import { keywords, someNames } from './phrases.js';
import { scriptAssumptions } from './script.js';
import type { CheckSubject } from './subject.js';

const OF_SYNCS: Rule[] = ['accepted', 'references', 'endpoints'];

export const shortDigest = (digest: string): string => digest.replace(/^sha256:(.{12}).*/, '$1');

function rulesThatHold({ verdict, plan, script }: CheckSubject): Text[] {
  if (script?.unaccounted?.length) return [say(SCRIPT.incomplete)];
  const { rollback, ...always } = PROVED_CHECKS;
  if (verdict.result === 'Proved') {
    return [...Object.values(always), ...(plan.rollback ? [rollback] : [])].map((template) => say(template));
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

export function notChecked(subject: CheckSubject): Block[] {
  const { assumptions, absentKinds } = subject.verdict;
  const assumed = groupBy(assumptions, ({ code }) => code).map((group) => {
    const subjects = someNames(group.flatMap(({ subject }) => (subject === undefined ? [] : [nameOf(subject)])));
    return say(ASSUMPTIONS[group[0].code], { subjects });
  });
  assumed.push(...scriptAssumptions(subject));
  return [
    paragraph(goalQuestion(subject)),
    ...list([
      say(CHECK.notModelled),
      ...(absentKinds.length > 0 && !subject.isLive ? [say(CHECK.absentKinds, { kinds: keywords(absentKinds) })] : []),
      ...(assumed.length > 0 ? [{ text: say(LABELS.assumes), details: [join(assumed)] }] : []),
    ]),
  ];
}
