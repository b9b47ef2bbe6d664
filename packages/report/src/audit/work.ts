import type { AuditResult, WorkReport } from '@planproof/audit';
import { atMost, cutList } from '../folding.js';
import { someNames } from '../language/names.js';
import { join, quote, say } from '../language/say.js';
import { type Block, folding, list, omitting, paragraph, type Text } from '../model.js';
import { AUDIT_LIMITS, WORK } from '../templates/audit.js';
import { FOLDING } from '../templates/folding.js';

const MAX_LISTED = 15;

/** One name a line, and a count of the rest. */
export const nameLines = (names: readonly string[]): Text[] => [
  ...names.slice(0, MAX_LISTED).map(quote),
  ...(names.length > MAX_LISTED ? [omitting(say(FOLDING.items, { count: names.length - MAX_LISTED }))] : []),
];

/** A sentence about some names, or none if there are none. */
export const about = (template: string, names: readonly string[] = []): Text[] =>
  names.length === 0 ? [] : [say<string>(template, { count: names.length, names: someNames(names) })];

export function evidenceBlocks({ result, work }: AuditResult): Block[] {
  if (result !== 'Passed' || !work?.tests) return [];
  const { turnedGreen, hidden } = work.tests;
  if (turnedGreen.length === 0 && !hidden?.failOnBase) return [];
  return [
    folding((room) => cutList(turnedGreen.map(quote), { ...room, items: atMost(MAX_LISTED, room.items) })),
    ...list(hidden?.failOnBase ? [say(WORK.hiddenTurned)] : []),
  ];
}

export function workBlocks({ tests, added, changed, removed, arrived, refactor }: WorkReport): Block[] {
  const counts = tests && [
    tests.passed > 0 ? say(WORK.passed, { count: tests.passed }) : [],
    tests.added > 0 ? say(WORK.added, { count: tests.added }) : [],
    tests.skipped > 0 ? say(WORK.skipped, { count: tests.skipped }) : [],
    !tests.hidden
      ? []
      : tests.hidden.passed > 0
        ? say(WORK.hidden, { count: tests.hidden.passed })
        : say(WORK.allHidden),
  ];
  return [
    join(counts ?? []),
    ...about(WORK.knownFailures, tests?.knownFailures),
    ...about(WORK.gone, tests?.gone),
    ...about(WORK.changedFiles, changed),
    ...about(WORK.addedFiles, added),
    ...about(WORK.removedFiles, removed),
    arrived > 0 ? say(WORK.arrived, { count: arrived }) : [],
    refactor ? say(WORK.refactor) : [],
  ]
    .filter((text) => text.length > 0)
    .map((text) => paragraph(text));
}

/** What the comparison with the base leaves open. */
export const workLimits = (work: WorkReport | undefined): Text[] =>
  work
    ? [
        ...about(AUDIT_LIMITS.byExitCode, work.tests?.byExitCode),
        ...(work.tests?.knownFailures.length ? [say(AUDIT_LIMITS.exitCodeLost)] : []),
      ]
    : [say(AUDIT_LIMITS.noBase)];
