export { joinWords, splitWords } from './command-line.js';
export { coverageBreaches, planFor } from './coverage.js';
export * from './criteria.js';
export * from './files.js';
export { toPddl } from './formal/pddl.js';
export { findOrder, formalBreaches, modelsOf } from './formal/search.js';
export {
  type Check,
  type CheckOf,
  checkKey,
  checkSchema,
  describeCheck,
  type FormalPlanning,
  isProcessCheck,
  type ProcessCheck,
  spellOutCheck,
  withoutDefaults,
} from './formats/check.js';
export * from './formats/config.js';
export { isBinding, type Request, type Requirement, requestSchema } from './formats/request.js';
export * from './formats/task-plan.js';
export { type Edges, edgesOf, inGraphOrder } from './graph.js';
export { weakenings } from './tightening.js';
