import type { Reason } from '@planproof/kernel';
import type { Change, Remedy } from '@planproof/planner/remedies';
import { someNames } from '../language/names.js';
import { join, say, type Value } from '../language/say.js';
import type { Text } from '../model.js';
import { CHANGES, CURES, REMEDY_PARTS } from '../templates/remedies.js';
import { keyword, objectPhrase } from './phrases.js';

function templateOf(change: Change): string {
  if (change.change === 'wait' && change.after === undefined) return REMEDY_PARTS.waits;
  if (change.change === 'rollout' && change.maxSurge > 0) return REMEDY_PARTS.surge;
  if (change.change === 'policy' && change.line.includes('handover:')) return REMEDY_PARTS.handover;
  return CHANGES[change.change as keyof typeof CHANGES];
}

function valuesOf(change: Change): Record<string, Value> {
  switch (change.change) {
    case 'pace':
      return { line: keyword(`pace: ${change.pace}`) };
    case 'timeout':
      return { line: keyword(`timeoutSeconds: ${change.seconds}`) };
    case 'cordon':
      return { names: someNames(change.nodes) };
    case 'node':
      return { count: change.add[0]?.count ?? 1, names: change.add.map(({ like }) => like) };
    default:
      return {
        ...('object' in change && { object: objectPhrase(change.object) }),
        ...('line' in change && { line: keyword(change.line) }),
        ...('to' in change && { to: change.to }),
      };
  }
}

/** One line for each remedy. `facts` are those of the failure. */
export function remedyLines(reason: Reason, remedies: Remedy[], facts: Record<string, Value>): Text[] {
  const tried = remedies.map((changes) =>
    join([
      ...changes.map((change) => say<string>(templateOf(change), { ...facts, ...valuesOf(change) })),
      changes.some((change) => 'harms' in change && change.harms) ? say(REMEDY_PARTS.harms) : [],
    ]),
  );
  const cure = CURES[reason];
  const lines = cure ? [say(cure, facts), ...tried] : tried;
  if (lines.length === 0) return [say(REMEDY_PARTS.none)];
  return lines.map((line, index) => (index === 0 ? line : join([say(REMEDY_PARTS.other), line])));
}
