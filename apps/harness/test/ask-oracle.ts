import { cordon, deployment, drain, node, statefulSet, wait } from '@planproof/testkit';
import { build } from '../src/generator/cases.js';
import { cleanRun, explore } from '../src/oracle/explore.js';

/** `safe`, or the rule that is broken and whether every run breaks one. */
export function ask(parts, steps, { harms, ...rest } = {}) {
  const question = { ...build({ parts: parts.flat(), steps, ...rest }), harms };
  const answer = explore(question);
  if (answer.found !== 'unsafe') return answer.found;
  return `${cleanRun(question) === 'none' ? 'does' : 'can'} break ${answer.breach.rule}`;
}

export const empty = (name, pace) => [cordon(name), drain(name, pace), wait()];
export const web = (options) => deployment('web', { on: ['n1', 'n2'], ...options });
export const db = (options) => statefulSet('db', { on: ['n1', 'n2'], ...options });
export const zones = (...names) => names.map((zone, index) => node(`n${index + 1}`, { zone }));
