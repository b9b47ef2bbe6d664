import type { Forecast } from '@planproof/planner';
import { goalSentences } from '../check/goal.js';
import { clusterLine } from '../check/phrases.js';
import type { CheckSubject } from '../check/subject.js';
import { join, say } from '../language/say.js';
import { type Block, list, paragraph, type Report, type Section, type Text } from '../model.js';
import { HEADINGS } from '../templates/check.js';
import { FORECAST } from '../templates/forecast.js';
import { BLOCKED } from '../templates/planner.js';
import { adviceItems, blockedNodeItems } from './blocked-nodes.js';
import { addNodesSentences, fewNames, supposedSentences } from './names.js';

export interface ForecastSubject extends Pick<CheckSubject, 'cluster'> {
  forecast: Forecast;
}

const MAX_WAVES = 25;

const number = (count: number): Text => say(FORECAST.number, { count });

function duration(seconds: number): Text {
  if (seconds < 120) return say(FORECAST.seconds, { count: Math.round(seconds) });
  if (seconds < 7200) return say(FORECAST.minutes, { count: Math.round(seconds / 60) });
  return say(FORECAST.hours, { count: Math.round(seconds / 360) / 10 });
}

function waveBlocks({ waves, parallel, pace, seconds }: Forecast): Block[] {
  if (waves.length === 0) return [];
  const total = (key: 'podsMoved' | 'restarts' | 'temporaryReplicas'): number =>
    waves.reduce((count, wave) => count + wave[key], 0);
  const widest = waves.reduce((most, { nodes }) => Math.max(most, nodes.length), 0);
  const rows = waves
    .slice(0, MAX_WAVES)
    .map(({ nodes, podsMoved, seconds }, index) => [
      number(index + 1),
      number(nodes.length),
      number(podsMoved),
      duration(seconds),
      fewNames(nodes),
    ]);
  const churn = { pods: total('podsMoved'), restarts: total('restarts'), spares: total('temporaryReplicas') };
  return [
    paragraph(say(FORECAST.width, { widest, parallel })),
    paragraph(
      say(pace.maintainSeconds > 0 ? FORECAST.time : FORECAST.timeOfDrains, { time: duration(seconds), ...pace }),
    ),
    paragraph(say(FORECAST.churn, churn)),
    paragraph(say(FORECAST.onlyFirst)),
    { kind: 'table', header: Object.values(FORECAST.columns).map((column) => say(column)), rows },
    ...(waves.length > MAX_WAVES ? [paragraph(say(FORECAST.moreWaves, { count: waves.length - MAX_WAVES }))] : []),
  ];
}

/** The ways to go on with harm, which only a person can choose. */
function harmHint({ blocked }: Forecast): Text {
  const reasons = new Set(blocked.flatMap(({ blockers }) => blockers.map((one) => 'reason' in one && one.reason)));
  return join([
    reasons.has('no-ready-pod') ? say(FORECAST.downtimeHint) : [],
    reasons.has('empty-dir') || reasons.has('node-data') ? say(FORECAST.dataHint) : [],
  ]);
}

/** The report of `planproof upgrade --dry-run`, which is also what a person approves. */
export function forecastReport(subject: ForecastSubject): Report {
  const { nodes, waves, blocked, advice, addNodes, newNodes, accepted } = subject.forecast;
  const counts = { nodes, waves: waves.length, blocked: blocked.length, done: nodes - blocked.length };
  const hint = harmHint(subject.forecast);
  const harmsInOrder = ['downtime', 'dataLoss', 'deleted'].flatMap((it) =>
    accepted.filter(({ field }) => field === it),
  );
  const cautions = [
    ...(accepted.length > 0 ? goalSentences(harmsInOrder) : []),
    ...(newNodes ? [supposedSentences(newNodes)] : []),
  ];
  const changes = [
    ...(addNodes ? [paragraph(addNodesSentences(addNodes))] : []),
    ...list(adviceItems(advice.filter(({ lift }) => !(addNodes && lift.change === 'node')))),
  ];
  const sections: Section[] = [
    { heading: say(HEADINGS.caution), tone: 'unsure', blocks: list(cautions) },
    { heading: say(BLOCKED.advice), blocks: changes },
    {
      heading: say(BLOCKED.heading),
      tone: 'bad',
      blocks: [...list(blockedNodeItems(blocked)), ...(hint.length > 0 ? [paragraph(hint)] : [])],
    },
    { heading: say(FORECAST.heading), blocks: waveBlocks(subject.forecast) },
  ];
  return {
    title: say(blocked.length > 0 ? FORECAST.blockedTitle : FORECAST.title, counts),
    subtitle: clusterLine(subject),
    sections: sections.filter(({ blocks }) => blocks.length > 0),
  };
}
