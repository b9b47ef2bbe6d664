// The report of `planproof check` on manifests.

import type { Step, Verdict } from '@planproof/kernel';
import type { CheckedScript, ManifestFacts } from '@planproof/translate';
import { groupBy } from '../check/group-by.js';
import { harmBlocks } from '../check/harms.js';
import { workloadTable } from '../check/outcome.js';
import { clusterLine, keywords, objectPhrase } from '../check/phrases.js';
import { procedure } from '../check/procedure.js';
import { assumedItems, scratchSentences } from '../check/scope.js';
import { scriptCautions } from '../check/script.js';
import type { CheckSubject } from '../check/subject.js';
import { firstAndRest, foldingList } from '../folding.js';
import { namedOrCounted } from '../language/names.js';
import { join, say } from '../language/say.js';
import {
  asAdvice,
  type Block,
  folding,
  type Item,
  list,
  paragraph,
  type Report,
  type Room,
  type Section,
  type Text,
} from '../model.js';
import { CHECK, HEADINGS, RESULTS, VERDICTS } from '../templates/check.js';
import { FOLDED } from '../templates/failures.js';
import { ACCEPTED_BY, HARM_PARTS } from '../templates/harms.js';
import { SCRIPT } from '../templates/script.js';
import { CAUTIONS, CHANGES, SYNC } from '../templates/sync.js';
import { changeBlocks, uncheckedLines } from './changes.js';
import { type Findings, findingItems, type Place } from './findings.js';

export interface SyncSubject extends Pick<CheckSubject, 'cluster' | 'isLive' | 'policyFile' | 'scratch' | 'script'> {
  file: string;
  result: Omit<Verdict, keyof Findings> & Findings & { manifests: ManifestFacts };
  hasBase: boolean;
  /** A script's steps other than its writes, and their lines. */
  others?: { steps: Step[]; lines: number[] };
}

/** For a script that writes objects. */
export function scriptSyncSubject(file: string, { plan, verdict, script, writes }: CheckedScript): SyncSubject {
  const placed = <Finding extends { step?: number | undefined }>(finding: Finding): Finding & Place => ({
    ...finding,
    file,
    line: script.lines[(finding.step ?? 0) - 1],
  });
  const manifests = writes?.manifests ?? { changes: [], unchanged: 0, cautions: [], idleHooks: [] };
  const result = {
    ...verdict,
    failures: verdict.failures.map(placed),
    unknowns: verdict.unknowns.map(placed),
    manifests,
  };
  return { file, result, script, hasBase: true, others: { steps: plan.steps, lines: writes?.planLines ?? [] } };
}

function cautionItems({ cautions }: ManifestFacts, room: Room): (Item | Text)[] {
  const objectsOf = (some: typeof cautions): string[] => some.map(({ object }) => object);
  return groupBy(cautions, ({ code }) => code).flatMap((alike) =>
    firstAndRest(
      alike,
      room.alike,
      ({ code, object }) => say(CAUTIONS[code], { object: objectPhrase(object) }),
      (rest) =>
        say(FOLDED.same, { count: rest.length, certain: true, where: namedOrCounted(objectsOf(rest), room.names) }),
    ),
  );
}

function caution({ result, script }: SyncSubject): Section {
  const tone = result.result === 'Refuted' ? 'bad' : 'unsure';
  const [Refuted, Unknown] = script ? [SCRIPT.doNotRun, SCRIPT.settleFirst] : [SYNC.doNotApply, SYNC.settleFirst];
  const order = { Refuted, Unknown, Proved: undefined }[result.result];
  const { grave, lesser } = harmBlocks(result.harms, [], { ...ACCEPTED_BY, goal: SYNC.accepted, step: SYNC.accepted });
  const blocks = [
    ...(order ? [paragraph(say<string>(order, {}), tone)] : []),
    grave,
    asAdvice(foldingList((room) => findingItems(result, room))),
    ...list(scriptCautions({ script, verdict: result })).map(asAdvice),
    lesser,
    foldingList((room) => cautionItems(result.manifests, room)),
  ];
  return { heading: say(HEADINGS.caution), tone, blocks };
}

function resultBlocks({ result: verdict, policyFile: file, script }: SyncSubject): Block[] {
  const { result, failures, unknowns, workloads, harms } = verdict;
  const rules = [...new Set(failures.map(({ rule }) => rule))];
  const certain = rules.every((rule) => failures.some((failure) => failure.rule === rule && failure.certain));
  const sentence = {
    Proved: () =>
      paragraph(
        join([script ? say(SCRIPT.Proved) : say(SYNC.Proved), say(SYNC.checks), harms ? say(HARM_PARTS.inResult) : []]),
        harms ? 'unsure' : 'good',
      ),
    Refuted: () => paragraph(say(SYNC.Refuted, { certain, count: rules.length, rules: keywords(rules) }), 'bad'),
    Unknown: () =>
      paragraph(say(RESULTS.Unknown, { count: unknowns.length + (script?.unaccounted?.length ?? 0) }), 'unsure'),
  }[result]();
  const origin =
    file === undefined ? [] : [paragraph(file === null ? say(CHECK.defaultPolicy) : say(CHECK.policyFile, { file }))];
  const next = result === 'Proved' ? [asAdvice(paragraph(say(SYNC.readFirst)))] : [];
  return [sentence, ...next, workloadTable(workloads), ...origin];
}

function notChecked(subject: SyncSubject): Block[] {
  const { result, hasBase, isLive } = subject;
  const kinds = result.absentKinds.filter((kind) => kind !== 'Secret');
  return [
    folding((room) => list(uncheckedLines(result.manifests, room))),
    foldingList((room) => [
      say(CHECK.notModelled),
      ...scratchSentences(subject, room),
      ...(hasBase ? [] : [say(SYNC.noBase)]),
      ...(kinds.length > 0 && !isLive ? [say(CHECK.absentKinds, { kinds: keywords(kinds) })] : []),
      ...assumedItems(result.assumptions, subject, room),
    ]),
  ];
}

export function syncReport(subject: SyncSubject): Report {
  const { file, result, others } = subject;
  return {
    title: say<string>(others ? SCRIPT.title : SYNC.title, { file, result: say(VERDICTS[result.result]) }),
    subtitle: clusterLine(subject),
    sections: [
      caution(subject),
      { heading: say(HEADINGS.result), blocks: resultBlocks(subject) },
      { heading: say(CHANGES.heading), blocks: [folding((room) => changeBlocks(result.manifests, room))] },
      { heading: say(HEADINGS.procedure), blocks: others ? [procedure(others.steps, others.lines)] : [] },
      { heading: say(HEADINGS.notChecked), blocks: notChecked(subject) },
    ],
  };
}
