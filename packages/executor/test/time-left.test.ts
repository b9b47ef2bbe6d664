import { expect, test } from 'vitest';
import { TimeLeft } from '../src/upgrade/time-left.js';

/** Waves of 100 s each. The last is under way. */
function after(widths) {
  const time = new TimeLeft();
  for (const [index, width] of widths.entries()) {
    time.start(width, 100 * index);
    if (index < widths.length - 1) time.end(true, 100 * (index + 1));
  }
  return time;
}

test('the first wave gives no time, since it is one node', () => {
  expect(after([1]).seconds(20, 50)).toBeUndefined();
});

test('the time left is the rest of this wave, and as many more as the last ones suggest', () => {
  expect(after([1, 5]).seconds(20, 130)).toBe(70 + 300);
});

test('one narrow wave does not stand for all to come', () => {
  expect(after([1, 5, 6, 1]).seconds(21, 300)).toBe(100 + 500);
});

test('a wave that runs late leaves the later ones their time', () => {
  expect(after([1, 5]).seconds(10, 900)).toBe(100);
});

test('a wave that stopped is not timed', () => {
  const time = after([1, 5]);
  time.end(false, 101);
  expect(time.seconds(10, 101)).toBe(200);
});
