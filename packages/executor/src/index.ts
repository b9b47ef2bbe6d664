export { apply } from './apply.js';
export {
  type Action,
  type Approval,
  approvalSchema,
  type Change,
  clusterIdOf,
  signApproval,
  subjectOf,
  subjectOfUpgrade,
  type Terms,
  type ToSign,
  verifyApproval,
} from './approval.js';
export { targetsOf } from './fields.js';
export type { ApplyOptions, Person, Progress, Settings } from './options.js';
export { executorManifests, type RbacOptions, readerManifests } from './rbac.js';
export type { ApplyResult, RunSummary } from './result.js';
export { Stop, type StopCause, type StopReport } from './stop.js';
export type { UpgradeOptions, UpgradeProgress } from './upgrade/options.js';
export { type UpgradeResult, type UpgradeSummary, upgrade } from './upgrade/upgrade.js';
