export { budgetsOf } from './budgets.js';
export {
  type Answer,
  backoffMs,
  type Call,
  Cluster,
  connect,
  describeRefusal,
  isTransient,
  type Status,
} from './cluster.js';
export { ClusterError, Unreachable } from './errors.js';
export { readForManifests } from './for-manifests.js';
export {
  ADD_ON_KINDS,
  type Address,
  ALL_KINDS,
  type ClusterObject,
  KINDS,
  type Kind,
  keyOf,
  MANIFEST_KINDS,
  type ObjectOf,
  pathOf,
  REFERENCED_KINDS,
} from './kinds.js';
export type { ConnectOptions } from './kubeconfig.js';
export { type ReadOptions, readCluster } from './list.js';
export { type Change, Mirror } from './mirror.js';
export { PodIndex } from './pod-index.js';
export * from './pods.js';
export * from './settling.js';
