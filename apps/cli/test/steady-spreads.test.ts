import { expect, it } from 'vitest';
import { withSteadySpreads } from '../steady-spreads.js';

it.each([
  ['x = { ...a, b }', 'x = { ...null, ...a, b }'],
  ['x = { ...a, ...b }', 'x = { ...null, ...a, ...b }'],
  ['x = { ...{ ...a, b }, c: { ...d, e } }', 'x = { ...null, ...{ ...null, ...a, b }, c: { ...null, ...d, e } }'],
  ['f("Zürich 😀", { ...a, b })', 'f("Zürich 😀", { ...null, ...a, b })'],
])('the bundle gets an empty spread into %s', (code, expected) => {
  expect(withSteadySpreads(code)).toBe(expected);
});

it.each(['x = { ...a }', 'x = { b, ...a }', 'x = [...a, b]', 'const { ...rest } = a', 'x = "{ ...a, b }"', 'x = {}'])(
  'the bundle leaves %s as it is',
  (code) => expect(withSteadySpreads(code)).toBe(code),
);
