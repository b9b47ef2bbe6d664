import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { folder } from './cli.js';
import { project } from './project.js';

// A project with a green node:test suite and a bug: an empty cart throws.

export const BUGGY = 'exports.total = (prices) => prices.reduce((sum, price) => sum + price);\n';
export const FIXED = { 'src/cart.js': BUGGY.replace('sum + price)', 'sum + price, 0)') };
export const TOUCHED = { 'src/cart.js': `${BUGGY}exports.version = 2;\n` };

const HEAD = `const { describe, test } = require('node:test');
const assert = require('node:assert');
const { total } = require('../src/cart.js');
`;
export const ADDS = "test('adds', () => {\n  assert.equal(total([2, 3]), 5);\n});\n";
export const EMPTY_CART = "test('an empty cart costs 0', () => {\n  assert.equal(total([]), 0);\n});\n";

export const suite = (...tests) => HEAD + tests.join('\n');
export const cartTests = (...tests) => ({ 'test/cart.test.js': suite(...tests) });

export const shop = (files = {}) =>
  project({
    'package.json': { scripts: { test: 'node --test test/' } },
    'src/cart.js': BUGGY,
    'src/answer.js': undefined,
    'test/answer.test.js': undefined,
    ...cartTests(ADDS),
    ...files,
  });

/** The shop with a task open. It runs the runner with no npm between, which is quicker. */
export async function openShop(files = {}, ...flags) {
  const task = shop(files);
  await task.expect(
    ['start', 'fix the cart', ...(flags.includes('--check') ? [] : ['--check', 'node --test test/']), ...flags],
    0,
  );
  return task;
}

/** A line of test code that counts the runs of its file outside the workspace, and gives the count as `run`. */
export function runCounter() {
  const file = join(folder({ runs: '' }), 'runs');
  const path = JSON.stringify(file);
  return {
    code: `const fs = require('node:fs');\nfs.appendFileSync(${path}, '.');\nconst run = fs.statSync(${path}).size;\n`,
    count: () => readFileSync(file).length,
  };
}
