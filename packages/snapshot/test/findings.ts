import { verdictOf } from './support.js';

/** Each failure's reason, and each unknown's trigger with its name. None means Proved. */
export function findingsOf(parts, steps, options = {}) {
  const { failures, unknowns } = verdictOf(parts, steps, options);
  return [
    ...failures.map(({ reason }) => reason),
    ...unknowns.map(({ trigger, name }) => (name ? `${trigger} ${name}` : trigger)),
  ];
}
