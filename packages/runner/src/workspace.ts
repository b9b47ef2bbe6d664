// An entry of its own, which loads no schema and runs no check.
export {
  type Fingerprint,
  fingerprint,
  hashFile,
  type Mode,
  modeOf,
  type Stamp,
  stateOf,
} from './workspace/fingerprint.js';
export { type Change, Freeze } from './workspace/freeze.js';
export { type Environment, git, splitPaths } from './workspace/git.js';
export { captureScope, hasSameRules, trackedFiles } from './workspace/ignore-rules.js';
export { listAll, listWorkspace, type Scope } from './workspace/scope.js';
