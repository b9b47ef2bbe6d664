// The report of `planproof check` on manifests.
import { type Harm, nameOf, type Verdict } from '@planproof/kernel';
import type { ManifestFacts } from '@planproof/translate';
import { groupBy } from '../check/group-by.js';
import { nearestToFloor } from '../check/outcome.js';
import { clusterLine, keywords, objectPhrase, someNames } from '../check/phrases.js';
import type { CheckSubject } from '../check/subject.js';
import { join, say } from '../language/say.js';
import { type Block, list, paragraph, type Report, type Section, type Text } from '../model.js';
import { ASSUMPTIONS, CHECK, HEADINGS, LABELS, RESULTS, VERDICTS } from '../templates/check.js';
import { ACCEPTED_BY, HARMS } from '../templates/harms.js';
import { CAUTIONS, CHANGES, SYNC } from '../templates/sync.js';
import { changeBlocks, uncheckedLines } from './changes.js';
import { type Findings, findingItems } from './findings.js';

export interface SyncSubject extends Pick<CheckSubject, 'cluster' | 'isLive' | 'policyFile'> {
  file: string;
  result: Omit<Verdict, keyof Findings> & Findings & { manifests: ManifestFacts };
  hasBase: boolean;
}

function harmLine({ kind, object, acceptedBy, related = [], count = 0 }: Harm): Text {
  const by = acceptedBy === 'policy' ? ACCEPTED_BY.policy : acceptedBy && SYNC.accepted;
  const names = kind === 'port-lost' ? related : related.map(nameOf);
  return join([
    say<string>(HARMS[kind], { object: objectPhrase(object), related: someNames(names), count }),
    by ? say<string>(by, {}) : [],
  ]);
}

function caution({ result }: SyncSubject): Section[] {
  const tone = result.result === 'Refuted' ? 'bad' : 'unsure';
  const order = { Refuted: SYNC.doNotApply, Unknown: SYNC.settleFirst, Proved: undefined }[result.result];
  const blocks = [
    ...(order ? [paragraph(say<string>(order, {}), tone)] : []),
    ...list([
      ...findingItems(result),
      ...(result.harms ?? []).map(harmLine),
      ...result.manifests.cautions.map(({ code, object }) => say(CAUTIONS[code], { object: objectPhrase(object) })),
    ]),
  ];
  return blocks.length === 0 ? [] : [{ heading: say(HEADINGS.caution), tone, blocks }];
}

function resultBlocks({ result: verdict, policyFile: file }: SyncSubject): Block[] {
  const { result, failures, unknowns, workloads } = verdict;
  const rules = [...new Set(failures.map(({ rule }) => rule))];
  const certain = rules.every((rule) => failures.some((failure) => failure.rule === rule && failure.certain));
  const sentence = {
    Proved: () => paragraph(join([say(SYNC.Proved), say(SYNC.checks)]), 'good'),
    Refuted: () => paragraph(say(SYNC.Refuted, { certain, count: rules.length, rules: keywords(rules) }), 'bad'),
    Unknown: () => paragraph(say(RESULTS.Unknown, { count: unknowns.length }), 'unsure'),
  }[result]();
  const origin =
    file === undefined ? [] : [paragraph(file === null ? say(CHECK.defaultPolicy) : say(CHECK.policyFile, { file }))];
  return [sentence, ...nearestToFloor(workloads), ...origin];
}

function notChecked({ result, hasBase, isLive }: SyncSubject): Block[] {
  const assumed = groupBy(result.assumptions, ({ code }) => code).map((group) => {
    const subjects = someNames(group.flatMap(({ subject }) => (subject === undefined ? [] : [nameOf(subject)])));
    return say(ASSUMPTIONS[group[0].code], { subjects });
  });
  const kinds = result.absentKinds.filter((kind) => kind !== 'Secret');
  return list([
    ...uncheckedLines(result.manifests),
    say(CHECK.notModelled),
    ...(hasBase ? [] : [say(SYNC.noBase)]),
    ...(kinds.length > 0 && !isLive ? [say(CHECK.absentKinds, { kinds: keywords(kinds) })] : []),
    { text: say(LABELS.assumes), details: [join(assumed)] },
  ]);
}

export function syncReport(subject: SyncSubject): Report {
  const { file, result } = subject;
  return {
    title: say(SYNC.title, { file, result: say(VERDICTS[result.result]) }),
    subtitle: clusterLine(subject),
    sections: [
      ...caution(subject),
      { heading: say(CHANGES.heading), blocks: changeBlocks(result.manifests) },
      { heading: say(HEADINGS.result), blocks: resultBlocks(subject) },
      { heading: say(HEADINGS.notChecked), blocks: notChecked(subject) },
    ],
  };
}
