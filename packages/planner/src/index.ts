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
export { namespaceOf, zoneOf } from './inventory.js';
export * from './proposal.js';
export { goalForNodes, NODE_ACTIONS, type NodeAction, selectNodes } from './propose/goals.js';
export { propose } from './propose/propose.js';
export type { ProposeInput } from './propose/task.js';
export { repair } from './repair/repair.js';
export { blockedDrains } from './survey/drains.js';
export * from './survey/format.js';
export { judgeGate } from './survey/gate.js';
export type { Narrowing } from './survey/scope.js';
export { POOL_LABELS, type SurveyInput, survey } from './survey/survey.js';
export { DEFAULT_PACE, type ForecastInput, forecast } from './upgrade/forecast.js';
export * from './upgrade/format.js';
export { type BlockedNode, type PlannedWave, planWave, type Wave, type WaveInput } from './upgrade/wave.js';
export { withLifts } from './whatif/lifts.js';
export { withNewNodes } from './whatif/new-nodes.js';
