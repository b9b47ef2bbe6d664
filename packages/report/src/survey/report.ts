import { nameOf } from '@planproof/kernel';
import type { DrainAnswer, GateResult, Loss, Stuck, Survey } from '@planproof/planner';
import { groupBy } from '../check/group-by.js';
import { clusterLine, keyword, objectPhrase } from '../check/phrases.js';
import type { CheckSubject } from '../check/subject.js';
import { atMost, foldingList } from '../folding.js';
import { someNames } from '../language/names.js';
import { join, say } from '../language/say.js';
import {
  asAdvice,
  type Block,
  folding,
  type Item,
  list,
  omitting,
  type PlainBlock,
  paragraph,
  type Report,
  type Room,
  type Section,
  type Text,
  type Tone,
} from '../model.js';
import { adviceItems, blockedNodeItems } from '../planner/blocked-nodes.js';
import { blockerSentences } from '../planner/blockers.js';
import { CHECK, HEADINGS } from '../templates/check.js';
import { BLOCKED } from '../templates/planner.js';
import { DRAINS, GATE, LOSSES, STUCK, SURVEY } from '../templates/survey.js';
import { nodeMap, zoneFigure } from './figures.js';

export interface SurveySubject extends Pick<CheckSubject, 'cluster' | 'isLive'> {
  survey: Survey;
  /** What it was narrowed to, as the person wrote it. */
  scope?: string[] | undefined;
  gates?: GateResult[] | undefined;
  /** Name more objects, as for one part of a cluster. */
  isLong?: boolean | undefined;
}

const MAX_ZONES = 4;
const MAX_STUCK_CAUSES = 4;
const TONES: Record<DrainAnswer, Tone | undefined> = {
  plain: 'good',
  planned: undefined,
  blocked: 'bad',
  unknown: 'unsure',
};

type Names = (objects: string[]) => { count: number; names: Text };

function resultBlocks({ nodes, losses, stuck }: Survey): Block[] {
  const count = (answer: DrainAnswer): number => nodes.filter(({ drain }) => drain === answer).length;
  const drains = {
    plain: count('plain'),
    planned: count('planned'),
    blocked: count('blocked'),
    unknown: count('unknown'),
  };
  const down = new Set(losses.flatMap((loss) => (loss.domain.startsWith('node/') ? loss.down : []))).size;
  const risks = { down, stuck: new Set(stuck.map(({ object }) => object)).size };
  return [paragraph(say(SURVEY.drains, drains)), paragraph(say(SURVEY.risks, risks))];
}

function changeItems({ advice, secondReplicas }: Survey, named: Names): Item[] {
  const items = adviceItems(advice);
  const replicas: Item = {
    label: String(items.length + 1),
    text: say(SURVEY.secondReplicas, named(secondReplicas)),
    details: [say(SURVEY.secondReplicasGain, { count: secondReplicas.length })],
  };
  return secondReplicas.length > 0 ? [...items, replicas] : items;
}

function drainItems({ nodes }: Survey, named: Names): Item[] {
  return (Object.keys(TONES) as DrainAnswer[]).flatMap((answer): Item[] => {
    const own = nodes.filter(({ drain }) => drain === answer);
    const atRisk = [...new Set(own.flatMap((node) => node.atRisk ?? []))];
    const byOthers = answer === 'blocked' ? own.filter(({ blockers }) => blockers.length === 0).length : 0;
    const details = [
      ...(atRisk.length > 0 ? [say(DRAINS.atRisk, named(atRisk))] : []),
      ...(byOthers > 0 ? [say(DRAINS.byOthers, { count: byOthers })] : []),
    ];
    const text = say(DRAINS[answer], named(own.map(({ object }) => object)));
    return own.length > 0 ? [{ text, tone: TONES[answer], details }] : [];
  });
}

function nodeLossItems(losses: Loss[], named: Names): Item[] {
  const all = (part: 'down' | 'stranded'): string[] => [...new Set(losses.flatMap((loss) => loss[part]))];
  const [down, stranded] = [all('down'), all('stranded')];
  const [worst] = losses.toSorted((a, b) => b.down.length - a.down.length);
  const details =
    worst && worst.down.length > 1 && losses.length > 1
      ? [say(LOSSES.worstNode, { object: objectPhrase(worst.domain), count: worst.down.length })]
      : [];
  return [
    down.length > 0
      ? { text: say(LOSSES.nodeLoss, named(down)), details }
      : { text: say(LOSSES.noNodeLoss), tone: 'good' },
    ...(stranded.length > 0 ? [{ text: say(LOSSES.nodeStranded, named(stranded)) }] : []),
  ];
}

const lossesOf = ({ losses }: Survey, kind: string): Loss[] => losses.filter(({ domain }) => domain.startsWith(kind));

function lossBlocks(survey: Survey, named: Names, room: Room): PlainBlock[] {
  const zones = lossesOf(survey, 'zone/');
  const worstZones = zones.toSorted((a, b) => b.down.length - a.down.length).slice(0, atMost(MAX_ZONES, room.items));
  const zoneItems = zones
    .filter((loss) => worstZones.includes(loss))
    .map(
      ({ domain, down, stranded }): Item => ({
        text: say(down.length > 0 ? LOSSES.zoneDown : LOSSES.zoneHolds, { zone: nameOf(domain), ...named(down) }),
        details: stranded.length > 0 ? [say(LOSSES.zoneStranded, named(stranded))] : [],
      }),
    );
  const more = zones.length - worstZones.length;
  return [
    ...list([...nodeLossItems(lossesOf(survey, 'node/'), named), ...zoneItems]),
    ...(more > 0 ? [paragraph(omitting(say(LOSSES.moreZones, { count: more })))] : []),
  ];
}

function stuckItem({ cause, ...failure }: Stuck): Item {
  const blocker = { ...failure, object: cause ?? failure.object, obstacles: [], lifts: [] };
  const { problem, remedy } = blockerSentences(blocker, say(STUCK.aRestart));
  return {
    text: cause ? join([say(STUCK.by, { object: objectPhrase(failure.object) }), problem]) : problem,
    details: [remedy],
  };
}

function stuckBlocks({ survey: { stuck, notJudged }, isLong }: SurveySubject, named: Names, room: Room): PlainBlock[] {
  const kinds = atMost(MAX_STUCK_CAUSES, room.items);
  const ofAKind = isLong ? room.alike : atMost(1, room.alike);
  const byReason = groupBy(stuck, ({ reason }) => reason).sort((a, b) => b.length - a.length);
  const objectsOf = (some: { object: string }[]): string[] => some.map(({ object }) => object);
  const items = byReason.slice(0, kinds).flatMap((alike) => {
    const rest = alike.slice(ofAKind);
    return [
      ...alike.slice(0, ofAKind).map(stuckItem),
      ...(rest.length > 0 ? [omitting(say(STUCK.same, named(objectsOf(rest))))] : []),
    ];
  });
  const others = objectsOf(byReason.slice(kinds).flat());
  const allPass: Item = { text: say(STUCK.none), tone: 'good' };
  return list([
    ...items,
    ...(others.length > 0 ? [say(STUCK.others, named(others))] : []),
    ...(notJudged.length > 0 ? [say(STUCK.notJudged, named(objectsOf(notJudged)))] : []),
    ...(stuck.length + notJudged.length === 0 ? [allPass] : []),
  ]);
}

function gateItem({ gate: name, failing, unknown }: GateResult, named: Names): Item {
  const gate = keyword(name);
  if (failing.length > 0) return { text: say(GATE.fails, { gate, ...named(failing) }), tone: 'bad' };
  if (unknown.length > 0) return { text: say(GATE.unknown, { gate, ...named(unknown) }), tone: 'unsure' };
  return { text: say(GATE.passes, { gate }), tone: 'good' };
}

/** The report of `planproof survey`. */
export function surveyReport(subject: SurveySubject): Report {
  const { survey, scope = [], gates = [], isLong, isLive } = subject;
  const namedIn =
    (room: Room): Names =>
    (objects) => ({
      count: objects.length,
      names: someNames(objects.map(nameOf), atMost(isLong ? 7 : 3, room.names)),
    });
  const zones = lossesOf(survey, 'zone/');
  const blocked = survey.nodes.map(({ object, blockers }) => ({ node: nameOf(object), blockers }));
  const absent =
    isLive || survey.absentKinds.length === 0 ? [] : [say(CHECK.absentKinds, { kinds: survey.absentKinds })];
  const notes = [...absent, ...(isLong || scope.length > 0 ? [] : [say(SURVEY.narrowHint)])];
  const subtitle = join([clusterLine(subject) ?? [], scope.length > 0 ? say(SURVEY.narrowed, { scope }) : []]);
  const sections: Section[] = [
    {
      heading: say(GATE.heading),
      blocks: [folding((room) => list(gates.map((gate) => gateItem(gate, namedIn(room)))))],
    },
    { heading: say(HEADINGS.result), blocks: resultBlocks(survey) },
    { heading: say(BLOCKED.advice), blocks: [asAdvice(foldingList((room) => changeItems(survey, namedIn(room))))] },
    {
      heading: say(DRAINS.heading),
      blocks: [
        folding((room) => list(drainItems(survey, namedIn(room)))),
        ...(survey.nodes.length > 0 ? [nodeMap(survey.nodes)] : []),
      ],
    },
    { heading: say(DRAINS.causes), blocks: [folding((room) => list(blockedNodeItems(blocked, room, isLong ? 8 : 2)))] },
    {
      heading: say(LOSSES.heading),
      blocks: [
        folding((room) => lossBlocks(survey, namedIn(room), room)),
        zones.length > 0 ? zoneFigure(zones, survey) : paragraph(say(LOSSES.noZones)),
      ],
    },
    { heading: say(STUCK.heading), blocks: [folding((room) => stuckBlocks(subject, namedIn(room), room))] },
    { heading: say(SURVEY.notes), blocks: notes.map((note) => paragraph(note)) },
  ];
  return {
    title: say(SURVEY.title, { nodes: survey.nodes.length, workloads: survey.workloads }),
    subtitle: subtitle.length > 0 ? subtitle : undefined,
    sections,
  };
}
