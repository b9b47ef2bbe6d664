// The report of `planproof check` on manifests.
import { type Harm, nameOf, type Step, type Verdict } from '@planproof/kernel';
import type { CheckedScript, ManifestFacts } from '@planproof/translate';
import { groupBy } from '../check/group-by.js';
import { nearestToFloor } from '../check/outcome.js';
import { allNames, clusterLine, keywords, objectPhrase, someNames } from '../check/phrases.js';
import { stepItems } from '../check/procedure.js';
import { scriptAssumptions, scriptCautions } from '../check/script.js';
import type { CheckSubject } from '../check/subject.js';
import { join, say } from '../language/say.js';
import { type Block, list, paragraph, type Report, type Section, type Text } from '../model.js';
import { ASSUMPTIONS, CHECK, HEADINGS, LABELS, RESULTS, VERDICTS } from '../templates/check.js';
import { ACCEPTED_BY, HARM_PARTS, HARMS } from '../templates/harms.js';
import { SCRIPT } from '../templates/script.js';
import { CAUTIONS, CHANGES, SYNC } from '../templates/sync.js';
import { changeBlocks, uncheckedLines } from './changes.js';
import { type Findings, findingItems, type Place } from './findings.js';

export interface SyncSubject extends Pick<CheckSubject, 'cluster' | 'isLive' | 'policyFile' | 'script'> {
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

function harmLine({ kind, object, acceptedBy, related = [], count = 0 }: Harm): Text {
  const by = acceptedBy === 'policy' ? ACCEPTED_BY.policy : acceptedBy && SYNC.accepted;
  const names = kind === 'port-lost' ? related : related.map(nameOf);
  return join([
    say<string>(HARMS[kind], { object: objectPhrase(object), related: someNames(names), count }),
    by ? say<string>(by, {}) : [],
  ]);
}

/** Of more harms of one kind, the rest are only named. None goes unnamed. */
const MAX_HARMS = 4;

const harmLines = (harms: Harm[]): Text[] =>
  groupBy(harms, ({ kind }) => kind).flatMap((group) => {
    const rest = group.slice(MAX_HARMS).map(({ object }) => nameOf(object));
    const folded = rest.length > 0 ? [say(HARM_PARTS.same, { count: rest.length, names: allNames(rest) })] : [];
    return [...group.slice(0, MAX_HARMS).map(harmLine), ...folded];
  });

function caution({ result, script }: SyncSubject): Section[] {
  const tone = result.result === 'Refuted' ? 'bad' : 'unsure';
  const [Refuted, Unknown] = script ? [SCRIPT.doNotRun, SCRIPT.settleFirst] : [SYNC.doNotApply, SYNC.settleFirst];
  const order = { Refuted, Unknown, Proved: undefined }[result.result];
  const blocks = [
    ...(order ? [paragraph(say<string>(order, {}), tone)] : []),
    ...list([
      ...findingItems(result),
      ...scriptCautions({ script, verdict: result }),
      ...harmLines(result.harms ?? []),
      ...result.manifests.cautions.map(({ code, object }) => say(CAUTIONS[code], { object: objectPhrase(object) })),
    ]),
  ];
  return blocks.length === 0 ? [] : [{ heading: say(HEADINGS.caution), tone, blocks }];
}

function resultBlocks({ result: verdict, policyFile: file, script }: SyncSubject): Block[] {
  const { result, failures, unknowns, workloads } = verdict;
  const rules = [...new Set(failures.map(({ rule }) => rule))];
  const certain = rules.every((rule) => failures.some((failure) => failure.rule === rule && failure.certain));
  const sentence = {
    Proved: () => paragraph(join([script ? say(SCRIPT.Proved) : say(SYNC.Proved), say(SYNC.checks)]), 'good'),
    Refuted: () => paragraph(say(SYNC.Refuted, { certain, count: rules.length, rules: keywords(rules) }), 'bad'),
    Unknown: () =>
      paragraph(say(RESULTS.Unknown, { count: unknowns.length + (script?.unaccounted?.length ?? 0) }), 'unsure'),
  }[result]();
  const origin =
    file === undefined ? [] : [paragraph(file === null ? say(CHECK.defaultPolicy) : say(CHECK.policyFile, { file }))];
  return [sentence, ...nearestToFloor(workloads), ...origin];
}

function notChecked({ result, hasBase, isLive, script }: SyncSubject): Block[] {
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
    { text: say(LABELS.assumes), details: [join([...assumed, ...scriptAssumptions({ script })])] },
  ]);
}

export function syncReport(subject: SyncSubject): Report {
  const { file, result, others } = subject;
  const procedure = list(stepItems(others?.steps ?? [], others?.lines));
  return {
    title: say<string>(others ? SCRIPT.title : SYNC.title, { file, result: say(VERDICTS[result.result]) }),
    subtitle: clusterLine(subject),
    sections: [
      ...caution(subject),
      { heading: say(CHANGES.heading), blocks: changeBlocks(result.manifests) },
      ...(others?.steps.length ? [{ heading: say(HEADINGS.procedure), blocks: procedure }] : []),
      { heading: say(HEADINGS.result), blocks: resultBlocks(subject) },
      { heading: say(HEADINGS.notChecked), blocks: notChecked(subject) },
    ],
  };
}
