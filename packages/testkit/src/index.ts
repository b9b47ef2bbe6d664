export { asList, cluster, objectsOn } from './builders/cluster.js';
export { CREATED, type KubeObject } from './builders/objects.js';
export * from './builders/parts.js';
export * from './builders/plans.js';
export * from './builders/webhooks.js';
