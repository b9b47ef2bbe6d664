import type { Inputs } from './inputs.js';
import { type Call, planproof } from './measure.js';

export const VERDICT = /\b(Proved|Refuted|Unknown)\b/;

export const checkCall = ({ env, folder }: Inputs, plan: string, ...options: string[]): Call => ({
  ...planproof('check', plan, ...options),
  cwd: folder,
  env,
  outcome: VERDICT,
});
