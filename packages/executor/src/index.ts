export { apply } from './apply.js';
export {
  type Action,
  type Approval,
  approvalSchema,
  type Change,
  clusterIdOf,
  signApproval,
  subjectOf,
  verifyApproval,
} from './approval.js';
export { targetsOf } from './fields.js';
export type { ApplyOptions, Person, Progress, Settings } from './options.js';
export { executorManifests, type RbacOptions, readerManifests } from './rbac.js';
export type { ApplyResult, RunSummary } from './result.js';
export { Stop, type StopCause, type StopReport } from './stop.js';
