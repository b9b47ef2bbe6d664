import type { Findings } from '../findings.js';
import { type GoalEntry, type GoalPattern, type RequestedGoal, settingKey, settingOf } from '../formats/goal.js';
import { factsOf } from '../formats/verdict.js';
import { matchesGlob } from '../globs.js';

const NAME_KEYS = ['node', 'deployment', 'statefulset', 'pod', 'container'] as const;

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

/** The `request` rule. The `frame` rule then holds the plan to its goal. */
export function checkRequest(findings: Findings, goal: readonly GoalEntry[], request: RequestedGoal): void {
  const keyOf = (entry: GoalEntry): string => `${settingKey(settingOf(entry))} ${entry.to}`;
  const [planned, asked] = [new Set(goal.map(keyOf)), new Set(request.goal.map(keyOf))];
  for (const entry of request.goal.filter((one) => !planned.has(keyOf(one)))) {
    const setting = settingOf(entry);
    findings.fail('request-not-met', setting.object, { ...factsOf(setting), needed: entry.to });
  }
  for (const entry of goal.filter((one) => !asked.has(keyOf(one)) && !mayAlso(request.mayAlso ?? [], one))) {
    const setting = settingOf(entry);
    findings.fail('not-requested', setting.object, { ...factsOf(setting), found: entry.to });
  }
}
