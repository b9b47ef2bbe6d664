// What a rule is. To add one, write a file like local-data.ts, and list it in all.ts.
import type { RequestedGoal } from '../formats/goal.js';
import type { Plan, Step } from '../formats/plan.js';
import type { Cause } from '../formats/snapshot.js';
import type { Assumption, Facts, Failure, Harm, Reason } from '../formats/verdict.js';
import type { Givens } from '../state/givens.js';
import type { State } from '../state/state.js';
import type { EffectData } from '../steps/effects.js';

/** A rule has a method for each thing that it reads. Each yields findings, and changes nothing. */
export type Rule = TextRule & EffectRule;

/** These run first, on plain data. */
interface TextRule {
  /** The steps that are checked: the plan's and then the rollback's, or a part of a plan that is under way. */
  steps?(steps: readonly PlacedStep[], givens: Givens): Findings;
  /** The plan as a whole. */
  plan?(plan: Plan, givens: Givens, request: RequestedGoal | undefined): Findings;
}

type EffectRule = {
  [Kind in keyof EffectData]?: (effect: EffectData[Kind], state: State, earlier: EarlierFindings) => Findings;
};

export type Findings = Iterable<Finding>;

/** Without a `place`, a finding belongs to the step that is running. */
export type Finding =
  | { kind: 'failure'; reason: Reason; object: string; facts: Facts; place: Place | undefined }
  | { kind: 'unknown'; cause: Cause; object: string; place: Place | undefined }
  | { kind: 'assumption'; assumption: Assumption }
  | { kind: 'harm'; harm: Harm };

export type Place = Pick<Failure, 'step' | 'inRollback'>;

export interface PlacedStep {
  readonly step: Step;
  readonly place: Place;
}

export interface EarlierFindings {
  /** Whether a new pod of the workload has already been found to lack a node. One such finding is enough. */
  lacksNode(object: string): boolean;
}

/** The kernel cannot rule out that some run breaks the rule. */
export function fail(reason: Reason, object: string, facts: Facts = {}, place?: Place): Finding {
  return { kind: 'failure', reason, object, facts, place };
}

/** The plan touches something that the model does not cover. */
export function unknown(object: string, cause: Cause, place?: Place): Finding {
  return { kind: 'unknown', cause, object, place };
}

/** The plan does this, and breaks no rule by it. */
export function harm(kind: Harm['kind'], object: string, facts: Omit<Harm, 'kind' | 'object'> = {}): Finding {
  const { acceptedBy, ...others } = facts;
  return { kind: 'harm', harm: { kind, object, ...(acceptedBy && { acceptedBy }), ...others } };
}

export function assume(code: Assumption['code'], subject?: string): Finding {
  return { kind: 'assumption', assumption: subject === undefined ? { code } : { code, subject } };
}
