import { expect } from 'vitest';
import { verdictOf } from '../support.js';

export * from '../support.js';

export const two = ['n1', 'n2'];
export const three = ['n1', 'n2', 'n3'];

/** The harms of a plan that must be Proved. */
export function harmsOf(parts, steps, options = {}) {
  const { result, harms = [] } = verdictOf(parts, steps, options);
  expect(result).toBe('Proved');
  return harms;
}
