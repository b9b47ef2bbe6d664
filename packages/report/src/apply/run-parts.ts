// What the reports of `apply` and `upgrade` share. The executor imports this package, so its results are described here.

import { atMost } from '../folding.js';
import { someNames } from '../language/names.js';
import { join, say } from '../language/say.js';
import { type Block, list, paragraph, type Room, type Section, type Text } from '../model.js';
import { escapeLine } from '../render/escape.js';
import { RUN } from '../templates/executor.js';

export interface FieldChange {
  object: string;
  field: string;
  from?: unknown;
  to?: unknown;
}

export interface RunEnd {
  outcome: 'done' | 'refused' | 'stopped';
  stop?: { code: string; message: string } | undefined;
  validation?:
    | { writes: number; problems: string[]; auditLog?: { confirmed: number; otherWrites: string[] } }
    | undefined;
}

/** The executor made the message from these templates, and it comes here as plain text. */
export const messageText = (line: string): Text => [{ kind: 'words', text: escapeLine(line.trim()) }];

/** The first line of a message is its cause and the last is its advice, so a long one loses its middle. */
export function whySection({ stop }: RunEnd): Section {
  const [first = '', ...details] = stop?.message.split('\n') ?? [];
  const blocks = stop ? list([{ text: messageText(first), details: details.map(messageText) }]) : [];
  return { heading: say(RUN.why), tone: 'bad', blocks };
}

/** A sentence that names these, or none. */
export const naming = (template: string, names: string[], room: Room): Text[] =>
  names.length > 0 ? [say(template, { names: someNames(names, atMost(7, room.names)) })] : [];

export function validationBlocks({ validation }: RunEnd): Block[] {
  if (!validation || validation.problems.length > 0) return [];
  const { writes, auditLog } = validation;
  const others = auditLog?.otherWrites ?? [];
  const text = join([
    say(RUN.writes, { count: writes }),
    auditLog ? say(RUN.audited, { count: auditLog.confirmed }) : [],
    others.length > 0 ? say(RUN.otherWrites, { names: someNames(others) }) : [],
  ]);
  return [paragraph(text)];
}
