export { audit } from './audit.js';
export { auditAgainstBase, type BaseAuditOptions } from './base-audit.js';
export type { ClusterReader, Progress, TaskContext } from './context.js';
export { type Diagnosis, diagnose } from './doctor.js';
export { type Finding, findingSchema, isFailure, Refusal } from './findings.js';
export * from './gate.js';
export { inTotoStatement } from './in-toto.js';
export { type Activation, activate, type NewRequest } from './life/activate.js';
export { type Amendment, amend } from './life/amend.js';
export { abandon, blocked, close } from './life/close.js';
export { importableFiles, importFiles, init } from './life/init.js';
export type { Person, Proposal } from './life/person.js';
export { type Sealed, seal } from './life/seal.js';
export { type StartOptions, start } from './life/start.js';
export {
  type AuditResult,
  auditResultSchema,
  type CheckReport,
  type Outcome,
  type RunResult,
  runResultSchema,
  type Status,
  type StepReport,
  statusSchema,
  type TaskEvent,
  type WorkReport,
} from './results.js';
export { runSteps } from './run.js';
export { status } from './status.js';
export { findingsOf } from './task.js';
