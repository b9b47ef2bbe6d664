import type { Forecast } from '@planproof/planner';
import { acceptedHarmBlock } from '../check/harms.js';
import { clusterLine } from '../check/phrases.js';
import type { CheckSubject } from '../check/subject.js';
import { atMost } from '../folding.js';
import { someNames } from '../language/names.js';
import { join, say } from '../language/say.js';
import {
  asAdvice,
  type Block,
  folding,
  list,
  omitting,
  type PlainBlock,
  paragraph,
  type Report,
  type Room,
  type Section,
  type Text,
} from '../model.js';
import { HEADINGS } from '../templates/check.js';
import { FORECAST, UPGRADE_HARMS } from '../templates/forecast.js';
import { BLOCKED } from '../templates/planner.js';
import { adviceItems, blockedNodeItems, keepsData } from './blocked-nodes.js';
import { addNodesSentences, supposedSentences } from './names.js';

export interface ForecastSubject extends Pick<CheckSubject, 'cluster'> {
  forecast: Forecast;
  /** Of a resume: the nodes of the whole upgrade, and what it has done. */
  past?: { nodes: number; nodesDone: number; waves: number } | undefined;
}

const MAX_WAVES = 25;

const number = (count: number): Text => say(FORECAST.number, { count });

function duration(seconds: number): Text {
  if (seconds < 120) return say(FORECAST.seconds, { count: Math.round(seconds) });
  if (seconds < 7200) return say(FORECAST.minutes, { count: Math.round(seconds / 60) });
  return say(FORECAST.hours, { count: Math.round(seconds / 360) / 10 });
}

function waveTable({ forecast: { waves }, past }: ForecastSubject, room: Room): PlainBlock[] {
  const rows = waves
    .slice(0, atMost(MAX_WAVES, room.items))
    .map(({ nodes, podsMoved, seconds }, index) => [
      number((past?.waves ?? 0) + index + 1),
      number(nodes.length),
      number(podsMoved),
      duration(seconds),
      someNames(nodes, atMost(3, room.names)),
    ]);
  const count = waves.length - rows.length;
  return [
    { kind: 'table', header: Object.values(FORECAST.columns).map((column) => say(column)), rows },
    ...(count > 0 ? [paragraph(omitting(say(FORECAST.moreWaves, { count })))] : []),
  ];
}

function waveBlocks(subject: ForecastSubject): Block[] {
  const { waves, parallel, pace, seconds } = subject.forecast;
  const before = subject.past ? [paragraph(say(FORECAST.past, subject.past))] : [];
  if (waves.length === 0) return before;
  const total = (key: 'podsMoved' | 'restarts' | 'temporaryReplicas'): number =>
    waves.reduce((count, wave) => count + wave[key], 0);
  const widest = waves.reduce((most, { nodes }) => Math.max(most, nodes.length), 0);
  const churn = { pods: total('podsMoved'), restarts: total('restarts'), spares: total('temporaryReplicas') };
  return [
    ...before,
    paragraph(say(FORECAST.width, { widest, parallel })),
    paragraph(
      say(pace.maintainSeconds > 0 ? FORECAST.time : FORECAST.timeOfDrains, { time: duration(seconds), ...pace }),
    ),
    paragraph(say(FORECAST.churn, churn)),
    asAdvice(paragraph(say(FORECAST.onlyFirst))),
    folding((room) => waveTable(subject, room)),
  ];
}

/** The ways to go on with harm, which only a person can choose. */
function harmHint({ blocked }: Forecast): Text {
  const blockers = blocked.flatMap((one) => one.blockers);
  return join([
    blockers.some((one) => 'reason' in one && one.reason === 'no-ready-pod') ? say(FORECAST.downtimeHint) : [],
    blockers.some(keepsData) ? say(FORECAST.dataHint) : [],
  ]);
}

/** The report of `planproof upgrade --dry-run`, which is also what a person approves. */
export function forecastReport(subject: ForecastSubject): Report {
  const { nodes, waves, blocked, advice, addNodes, newNodes, accepted } = subject.forecast;
  const counts = { nodes, waves: waves.length, blocked: blocked.length, done: nodes - blocked.length };
  const hint = harmHint(subject.forecast);
  const cautions = [
    acceptedHarmBlock(accepted, UPGRADE_HARMS),
    ...(newNodes ? [paragraph(supposedSentences(newNodes))] : []),
  ];
  const changes = [
    ...(addNodes ? [paragraph(addNodesSentences(addNodes))] : []),
    ...list(adviceItems(advice.filter(({ lift }) => !(addNodes && lift.change === 'node')))),
  ];
  const sections: Section[] = [
    { heading: say(HEADINGS.caution), tone: 'unsure', blocks: cautions },
    { heading: say(BLOCKED.advice), blocks: changes.map(asAdvice) },
    {
      heading: say(BLOCKED.heading),
      tone: 'bad',
      blocks: [
        asAdvice(folding((room) => list(blockedNodeItems(blocked, room)))),
        ...(hint.length > 0 ? [paragraph(hint)] : []),
      ],
    },
    { heading: say(FORECAST.heading), blocks: waveBlocks(subject) },
  ];
  return {
    title: say(blocked.length > 0 ? FORECAST.blockedTitle : FORECAST.title, counts),
    subtitle: clusterLine(subject),
    sections,
  };
}
