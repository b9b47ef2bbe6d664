import type { Check } from './formats/check.js';
import type { Config } from './formats/config.js';
import type { TaskPlan, TaskStep } from './formats/task-plan.js';

/** The name of `.planproof/plan.json` among the named plans. */
export const DEFAULT_PLAN = 'default';

export type NamedPlan = TaskPlan & { name: string };

/** All that a seal covers. */
export interface Criteria {
  plans: NamedPlan[];
  config: Config;
}

export const BREACHES = [
  // The plans against the request. Subject: the requirement's id.
  'requirement-missing',
  'requirement-changed',
  'requirement-uncovered',
  'requirement-unknown',
  'acceptance-check-missing', // name: the check
  'formal-actions', // step: it has no action, or two, or is not in the plan
  'formal-unreachable',
  'formal-bound',
  // The plans and the config against their seal.
  'plan-dropped',
  'task-changed', // needed, found
  'step-dropped',
  'check-dropped', // subject: the check; name: the output, if it is one's check
  'check-changed', // the same; related: the fields that differ
  'edge-dropped', // needed: the step that it waited for
  'output-dropped', // subject: its name
  'output-use-dropped', // subject: its name; needed: the step that makes it
  'coverage-dropped', // subject: the requirement
  'requirement-dropped', // subject: the requirement
  'tool-dropped', // subject: the tool
  'config-lowered', // subject: the setting; needed, found
] as const;

/** One way in which criteria fall short of the request or of their seal. */
export interface Breach {
  code: (typeof BREACHES)[number];
  plan?: string;
  step?: number;
  subject?: string;
  name?: string | undefined;
  needed?: string | number;
  found?: string | number;
  related?: string[];
}

const checksOfStep = (step: TaskStep): Check[] => [...step.verify, ...step.outputs.flatMap((it) => it.verify)];

export const checksOfPlans = (plans: readonly TaskPlan[]): Check[] =>
  plans.flatMap((plan) => plan.steps.flatMap(checksOfStep));
