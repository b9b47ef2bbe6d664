// The pictures of a survey. They are plain HTML, so that they wrap to any number of nodes.

import type { DrainAnswer, Loss, Survey, SurveyedNode } from '@planproof/planner';
import { groupBy } from '../check/group-by.js';
import { allNames } from '../language/names.js';
import { quote, say } from '../language/say.js';
import type { Block, Text } from '../model.js';
import { escapeHtml, escapeQuoted } from '../render/escape.js';
import { inlineHtml } from '../render/html.js';
import { DRAINS, LOSSES } from '../templates/survey.js';

/** Up to this many nodes, each tile shows its name. */
const MAX_NAMED_TILES = 60;
const MAX_BLOCKERS_IN_TIP = 5;
const MAX_LISTED = 500;

const DRAIN_ANSWERS = Object.keys(DRAINS.keys) as DrainAnswer[];

const nameOf = (object: string): string => object.slice(object.indexOf('/') + 1);
const shown = (text: string): string => escapeHtml(escapeQuoted(text));
const label = (name: string | undefined): string => inlineHtml(name === undefined ? say(DRAINS.none) : quote(name));
const key = (kind: string, text: Text): string => `<span class="key ${kind}">${inlineHtml(text)}</span>`;
const distinct = (names: (string | undefined)[]): (string | undefined)[] => [...new Set(names)].sort();

function tile({ object, drain, blockers }: SurveyedNode, isNamed: boolean): string {
  const causes = blockers.slice(0, MAX_BLOCKERS_IN_TIP).map((one) => one.object);
  const tip = [`${nameOf(object)}: ${drain}`, ...causes, ...(blockers.length > causes.length ? ['…'] : [])];
  return `<span class="tile ${drain}" title="${tip.map(shown).join('&#10;')}">${isNamed ? shown(nameOf(object)) : ''}</span>`;
}

export function nodeMap(nodes: SurveyedNode[]): Block {
  const draw = (): string => {
    const zones = distinct(nodes.map(({ zone }) => zone));
    const byAnswer = nodes.toSorted((a, b) => DRAIN_ANSWERS.indexOf(a.drain) - DRAIN_ANSWERS.indexOf(b.drain));
    const pools = groupBy(byAnswer, ({ pool }) => pool ?? '').sort((a, b) => b.length - a.length);
    const cell = (members: SurveyedNode[], zone: string | undefined): string =>
      `<td>${members
        .filter((node) => node.zone === zone)
        .map((node) => tile(node, nodes.length <= MAX_NAMED_TILES))
        .join('')}</td>`;
    const rows = pools.map(
      (members) => `<tr><th>${label(members[0].pool)}</th>${zones.map((zone) => cell(members, zone)).join('')}</tr>`,
    );
    const keys = DRAIN_ANSWERS.map((answer) => key(answer, say(DRAINS.keys[answer]))).join(' ');
    const header = `<tr><th></th>${zones.map((zone) => `<th>${label(zone)}</th>`).join('')}</tr>`;
    return `<table class="map">${header}${rows.join('\n')}</table><p>${keys}</p>`;
  };
  return { kind: 'figure', caption: say(DRAINS.map), draw };
}

type Fate = Exclude<keyof typeof LOSSES.keys, 'up'>;

function fatesOf({ down, stranded }: Loss): [Fate, string[]][] {
  const [isDown, isStranded] = [new Set(down), new Set(stranded)];
  return [
    ['lost', down.filter((one) => isStranded.has(one))],
    ['down', down.filter((one) => !isStranded.has(one))],
    ['stranded', stranded.filter((one) => !isDown.has(one))],
  ];
}

function zoneView(loss: Loss, total: number): string {
  const fates = fatesOf(loss).filter(([, objects]) => objects.length > 0);
  const up = Math.max(
    0,
    fates.reduce((left, [, objects]) => left - objects.length, total),
  );
  const parts = [
    ...fates.map(([fate, objects]) => [fate, objects.length] as const),
    ...(up > 0 ? [['up', up] as const] : []),
  ];
  const bar = parts.map(([fate, count]) => `<span class="${fate}" style="flex:${count}">${count}</span>`).join('');
  const lists = fates.map(([fate, objects]) => {
    const summary = say(LOSSES.list, {
      zone: nameOf(loss.domain),
      what: say(LOSSES.keys[fate]),
      count: objects.length,
    });
    const names = inlineHtml(allNames(objects.slice(0, MAX_LISTED).map(nameOf)));
    return `<details><summary>${inlineHtml(summary)}</summary>${names}${objects.length > MAX_LISTED ? ' …' : ''}</details>`;
  });
  return `<div class="zone"><div>${label(nameOf(loss.domain))}</div><div><div class="bar">${bar}</div>${lists.join('')}</div></div>`;
}

export function zoneFigure(zones: Loss[], { workloads: count }: Survey): Block {
  const keys = Object.entries(LOSSES.keys).map(([fate, text]) => key(fate, say(text)));
  const draw = (): string => `${zones.map((loss) => zoneView(loss, count)).join('\n')}<p>${keys.join(' ')}</p>`;
  return { kind: 'figure', caption: say(LOSSES.figure, { count }), draw };
}
