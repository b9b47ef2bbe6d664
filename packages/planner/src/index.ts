export {
  type CheckedScript,
  checkScript,
  goalFromManifests,
  type KubeContext,
  type ManifestInput,
  type OtherChange,
  resultOf,
  type ScriptInput,
  type WrittenScript,
  writeScript,
} from '@planproof/translate';
export * from './proposal.js';
export { goalForNodes, NODE_ACTIONS, type NodeAction, selectNodes } from './propose/goals.js';
export { propose } from './propose/propose.js';
export type { ProposeInput } from './propose/task.js';
export { repair } from './repair/repair.js';
export { DEFAULT_PACE, type ForecastInput, forecast } from './upgrade/forecast.js';
export * from './upgrade/format.js';
export { type BlockedNode, type PlannedWave, planWave, type Wave, type WaveInput } from './upgrade/wave.js';
export { withLifts } from './whatif/lifts.js';
export { withNewNodes } from './whatif/new-nodes.js';
