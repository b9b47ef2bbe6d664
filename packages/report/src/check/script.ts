import { someNames } from '../language/names.js';
import { join, say } from '../language/say.js';
import { type Item, omitting, type Text } from '../model.js';
import { SCRIPT, SCRIPT_ASSUMPTIONS, SCRIPT_UNKNOWNS } from '../templates/script.js';
import type { CheckSubject } from './subject.js';

const MAX_LINES = 8;

/** The lines that the check could not follow, and how to wait where the script does not. */
export function scriptCautions({ script, verdict }: Pick<CheckSubject, 'script' | 'verdict'>): (Item | Text)[] {
  if (script === undefined) return [];
  const { unaccounted = [], idleLines = [], deletedNodes = [] } = script;
  const items = unaccounted.slice(0, MAX_LINES).map(({ trigger, name, line }) => ({
    text: say<string>(SCRIPT_UNKNOWNS[trigger][0], { name, line }),
    details: [say(SCRIPT_UNKNOWNS[trigger][1])],
  }));
  const count = unaccounted.length - items.length;
  const lacksWait = verdict.failures.some(
    ({ rule, step = 0, causedBy = step }) => rule === 'settled' || causedBy < step,
  );
  const idle = idleLines.slice(0, 3).map((line) => say(SCRIPT.idle, { line }));
  const names = someNames(deletedNodes.map(({ node }) => node));
  return [
    ...deletedNodes
      .slice(0, 1)
      .map(({ line }) => say(SCRIPT.deletesNodes, { line, count: deletedNodes.length, names })),
    ...items,
    ...(count > 0 ? [omitting(say(SCRIPT.more, { count }))] : []),
    ...(lacksWait ? [join([...idle, say(SCRIPT.howToWait)])] : []),
  ];
}

export const scriptAssumptions = ({ script }: Pick<CheckSubject, 'script'>): Text[] =>
  (script?.assumptions ?? []).map(({ code, line = 1, subject = '' }) =>
    say<string>(SCRIPT_ASSUMPTIONS[code], { line, subject }),
  );
