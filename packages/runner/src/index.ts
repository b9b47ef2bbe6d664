export { isInside } from './checks/paths.js';
export { checkEnvironment } from './process/environment.js';
export { argvOf, findProgram } from './process/programs.js';
export {
  CHECK_CAUSES,
  type CheckCause,
  type CheckResult,
  type ClusterProbe,
  type EarlyExit,
  type RunContext,
} from './result.js';
export { runCheck, vetCheck } from './run-check.js';
export { type TestResult, WITHIN } from './tests/report.js';
export { type Overlay, type Version, versionOf, WorkspaceCopy } from './workspace/copy.js';
export { Scratch } from './workspace/scratch.js';
export * from './workspace.js';
