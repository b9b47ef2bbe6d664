import { expect, it } from 'vitest';
import { asserts, computedBodiesOf } from '../src/table/test-text.js';

it.each([
  ['const done = true;\nassert.ok(done);', false],
  ['def test_a():\n    f()\n    done = True\n    assert done', false],
  ['const wanted = 2;\nassert.equal(f(), wanted);', true],
  ['const n = 2;\n{ const n = f();\nassert.ok(n); }', true],
  ['let called = false;\nf(() => { called = true; });\nassert.ok(called);', true],
  ['def test_a():\n    n = 0\n    for _ in f():\n        n += 1\n    assert n == 2', true],
])('%j asserts: %s', (text, expected) => {
  expect(asserts(text)).toBe(expected);
});

it.each([
  ["test('tax of ' + price, own);", true],
  ["test(price + ' of ', own);", true],
  ['test(`tax of \u0024{price}`, own);', true],
  ["it.each(prices)('tax of %d', own);", true],
  ["it.each(prices)('sum of %d', own);", false],
  ["test('tax of', own);", false],
])('%s can have the title "tax of 20": %s', (line, expected) => {
  const body = computedBodiesOf({ file: 'a.js', name: 'tax of 20', status: 'passed' }, `${line}\ntest('b', other);`);
  expect(body?.slice(-5)).toBe(expected ? 'own);' : undefined);
});
