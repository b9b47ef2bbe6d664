// One rule bounds every report: while it is too long, its longest list folds further.

import { cutList, ROOMS, WHOLE } from '../folding.js';
import { say } from '../language/say.js';
import type { Block, PlainBlock, Report, Room, Section, Text } from '../model.js';
import { FOLDING } from '../templates/folding.js';
import { blockLines, wrap } from './lines.js';

export const SCREEN_LINES = 24;
export const PAGE_LINES = 120;
/** Where lines do not wrap, a long one counts as the lines that a wide terminal makes of it. */
const WIDE_TERMINAL = 120;

/** A block of a report, as far as the page shows it. */
export interface Part {
  blocks: PlainBlock[];
  /** All of it, if the page leaves something out. */
  whole?: (() => PlainBlock[]) | undefined;
}

export interface Page extends Omit<Report, 'sections'> {
  sections: (Omit<Section, 'blocks'> & { parts: Part[] })[];
  /** Says that lists are folded, if any is. */
  footer?: Text | undefined;
}

interface Fit {
  block: Block;
  /** An index of ROOMS. */
  room: number;
  blocks: PlainBlock[];
  lines: number;
}

function inRoom(block: Block, room: Room): PlainBlock[] {
  if (block.kind === 'folding') return block.at(room);
  return block.kind === 'list' ? cutList(block.items, room) : [block];
}

export function textsOf(block: PlainBlock): Text[] {
  if (block.kind === 'list') return block.items.flatMap(({ text, details = [] }) => [text, ...details]);
  if (block.kind === 'table') return [...block.header, ...block.rows.flat()];
  return [block.kind === 'figure' ? block.caption : block.text];
}

const omitsSomething = (blocks: PlainBlock[]): boolean =>
  blocks.flatMap(textsOf).some((text) => text.some(({ omits }) => omits));

const linesOf = (blocks: PlainBlock[], width: number): number =>
  blocks.reduce((sum, block) => sum + blockLines(block, width).length, 0);

function fitOf(block: Block, room: number, width: number): Fit {
  const blocks = inRoom(block, ROOMS[room] as Room);
  return { block, room, blocks, lines: linesOf(blocks, width) };
}

/** Folds the longest of these, one room at a time, until they have `excess` lines fewer or none folds further. */
function shorten(fits: Fit[], excess: number, width: number): void {
  for (let saved = 0; saved < excess; ) {
    const [longest] = fits.filter(({ room }) => room < ROOMS.length - 1).sort((a, b) => b.lines - a.lines);
    if (!longest) return;
    const next = fitOf(longest.block, longest.room + 1, width);
    saved += Math.max(0, longest.lines - next.lines);
    Object.assign(longest, next.lines < longest.lines ? next : { room: next.room });
  }
}

/** Of a list of advice, the first screen needs the first item and the first line under it. */
const openingOf = ([first]: PlainBlock[]): PlainBlock[] =>
  first?.kind === 'list'
    ? [{ ...first, items: first.items.slice(0, 1).map((item) => ({ ...item, details: item.details?.slice(0, 1) })) }]
    : [first ?? []].flat();

export function pageOf({ title, subtitle, sections }: Report, columns = Infinity): Page {
  const width = Math.min(columns, WIDE_TERMINAL);
  const fitted = sections
    .map((section) => {
      const fits = section.blocks.map((block) => fitOf(block, 0, width));
      return { ...section, fits: fits.filter(({ blocks }) => blocks.length > 0) };
    })
    .filter(({ fits }) => fits.length > 0);
  const all = fitted.flatMap(({ fits }) => fits);
  const head = 1 + (subtitle ? wrap(subtitle, width).length : 0);
  /** A section takes an empty line and its heading. */
  const lengthOf = (some: Fit[]): number =>
    some.reduce((sum, { lines }) => sum + lines, head) +
    2 * fitted.filter(({ fits }) => fits.some((fit) => some.includes(fit))).length;

  const advice = all.find(({ block }) => block.isAdvice);
  if (advice) {
    const above = all.slice(0, all.indexOf(advice));
    const belowOpening = advice.lines - linesOf(openingOf(advice.blocks), width);
    shorten(above, lengthOf([...above, advice]) - belowOpening - SCREEN_LINES, width);
  }
  const footer = say(FOLDING.footer);
  shorten(all, lengthOf(all) + 1 + wrap(footer, width).length - PAGE_LINES, width);

  const partOf = ({ block, blocks }: Fit): Part => ({
    blocks,
    whole: block.kind !== 'paragraph' && omitsSomething(blocks) ? () => inRoom(block, WHOLE) : undefined,
  });
  return {
    title,
    subtitle,
    sections: fitted.map(({ heading, tone, fits }) => ({ heading, tone, parts: fits.map(partOf) })),
    footer: omitsSomething(all.flatMap(({ blocks }) => blocks)) ? footer : undefined,
  };
}
