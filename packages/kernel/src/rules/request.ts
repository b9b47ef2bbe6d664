// The plan's goal holds all of the request's, and adds only what it allows. `frame` then holds the plan to its goal.
import { type GoalEntry, type GoalPattern, settingKey, settingOf } from '../formats/goal.js';
import { matchesGlob } from '../globs.js';
import { fail, type Rule } from './rule.js';
import { factsOf } from './settings.js';

export const request: Rule = {
  *plan({ goal }, _, request) {
    if (!request) return;
    const planned = new Set(goal.map(keyOf));
    const asked = new Set(request.goal.map(keyOf));
    for (const entry of request.goal) {
      const setting = settingOf(entry);
      if (!planned.has(keyOf(entry)))
        yield fail('request-not-met', setting.object, { ...factsOf(setting), needed: entry.to });
    }
    for (const entry of goal) {
      if (asked.has(keyOf(entry)) || mayAlso(request.mayAlso ?? [], entry)) continue;
      const setting = settingOf(entry);
      yield fail('not-requested', setting.object, { ...factsOf(setting), found: entry.to });
    }
  },
};

const keyOf = (entry: GoalEntry): string => `${settingKey(settingOf(entry))} ${entry.to}`;

const NAME_KEYS = ['node', 'deployment', 'statefulset', 'pod', 'workload', 'container'] as const;

/** Whether one of a request's `mayAlso` patterns lets a plan add this entry. */
export function mayAlso(patterns: readonly GoalPattern[], entry: GoalEntry): boolean {
  const names: Partial<Record<(typeof NAME_KEYS)[number], string | undefined>> = entry;
  const matches = (glob: string | undefined, name: string | undefined): boolean =>
    glob === undefined || (name !== undefined && matchesGlob(glob, name));
  return patterns.some(
    ({ field, to = entry.to, ...globs }) =>
      field === entry.field &&
      (to === entry.to || (typeof to === 'string' && matchesGlob(to, String(entry.to)))) &&
      NAME_KEYS.every((key) => matches(globs[key], names[key])),
  );
}
