export { goalFromManifests, type ManifestInput, type OtherChange } from './manifests/goal.js';
export { type CheckedScript, checkScript, resultOf, type ScriptInput } from './script/check.js';
export * from './script/format.js';
export { targetOf } from './script/targets.js';
export type { KubeContext } from './script/translate.js';
export { type WrittenScript, writeScript } from './script/write.js';
