export { causeFinder } from './manifests/causes.js';
export {
  type CheckedWrites,
  checkManifests,
  checkWrites,
  type ReadCluster,
  type WriteStep,
} from './manifests/check.js';
export type { Advice, Caution, Change, ManifestFacts } from './manifests/format.js';
export { goalFromManifests, type ManifestInput, type OtherChange } from './manifests/goal.js';
export { LiveObjects } from './manifests/live.js';
export { mergePatch } from './manifests/merge.js';
export type { KubeObject } from './manifests/objects.js';
export type { Fault } from './manifests/validation.js';
export type { Write } from './manifests/writes.js';
export { type CheckedScript, checkScript, resultOf, type ScriptInput } from './script/check.js';
export { checkScriptWrites, type ScriptWritesInput } from './script/check-writes.js';
export * from './script/format.js';
export { type Kuberc, kubercSchema } from './script/kuberc.js';
export type { FileSystem } from './script/shell/files.js';
export type { Invocation } from './script/shell/session.js';
export { targetOf } from './script/targets.js';
export type { KubeContext } from './script/translate.js';
export { type WrittenScript, writeScript } from './script/write.js';
export type { InputSource } from './script/writes/inputs.js';
