import { expect, test } from 'vitest';
import { parseSelector, selects } from '../src/selectors.js';

const labels = { pool: 'general', 'example.com/zone': 'a', spot: '', cores: '8' };

test.for([
  ['pool=general', true],
  ['pool == general , example.com/zone!=b', true],
  ['pool=general,example.com/zone!=a', false],
  ['spot=', true],
  ['gpu=', false],
  ['gpu!=yes', true],
  ['spot', true],
  ['constructor', false],
  ['!spot', false],
  ['! gpu', true],
  ['pool in (batch, general),spot', true],
  ['pool notin (batch,general)', false],
  ['gpu notin (yes)', true],
])('%s', ([text, expected]) => {
  expect(selects(parseSelector(text), labels)).toBe(expected);
});

test.for(['', 'pool=a b', 'pool in a', 'pool=a,', '=a', 'pool=*', 'a'.repeat(4097)])(
  'text %# is no selector',
  (text) => {
    expect(parseSelector(text)).toBeUndefined();
  },
);

test.for([
  ['cores', 'Gt', '7', true],
  ['cores', 'Gt', '8', false],
  ['cores', 'Lt', '10', true],
  ['cores', 'Lt', '8', false],
  ['cores', 'Gt', '7.5', false],
  ['cores', 'Lt', '9.5', false],
  ['spot', 'Lt', '1', false],
  ['spot', 'Gt', '-1', false],
])('%s %s %s', ([key, operator, value, expected]) => {
  expect(selects([{ key, operator, values: [value] }], labels)).toBe(expected);
});
