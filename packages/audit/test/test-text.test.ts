import { expect, it } from 'vitest';
import { asserts, bodyOf, withDefinitions, withoutComments, withoutFormat } from '../src/table/test-text.js';

it.each([
  'assert.equal(total([]), 0)',
  'expect(\n  total([]),\n).toBe(0)',
  'await expect(load()).rejects.toThrow()',
  'total([]).should.equal(0)',
  'request(app).get("/").expect(200)',
  't.is(total([]), 0)',
  't.assert.deepStrictEqual(found, [])',
  'assert total([]) == 0',
  'self.assertIsNone(find())',
  'with pytest.raises(ValueError):',
  'if got != want {\n\tt.Errorf("wrong")',
  'require.NoError(t, err)',
  'assert_eq!(total(&[]), 0);',
  'fmt.Println(Total())\n// Output: 0',
])('%j asserts', (text) => {
  expect(asserts(withoutComments(text))).toBe(true);
});

it.each([
  '',
  'total([])',
  'const expected = total([]);',
  "const assert = require('node:assert');",
  'total([]) // assert.ok(x)',
  'total([])  # assert x',
  'console.log("should assert(x)")',
  'total([]); assert.ok(true);',
  'expect(1).toBe(1)',
  'assert True',
  'self.assertTrue(True)',
  't.Log(err.Error())',
  'assert!(true);',
])('%j asserts nothing', (text) => {
  expect(asserts(withoutComments(text))).toBe(false);
});

it.each([
  [
    'b > one',
    "describe('a', () => {\n  it('one', () => no());\n});\ndescribe('b', () => {\n  it('one', () => yes());\n  it('two', () => no());\n});",
  ],
  ['one', "it(\n  'one',\n  () => {\n    yes();\n  },\n);\nit('two', () => no());"],
  [
    'TestA > test_one[1]',
    'def test_one():\n    no()\n\nclass TestA:\n    def test_one(self, n):\n        x = """\nflush\n"""\n        yes()\n\n    def test_two(self):\n        no()',
  ],
  [
    'TestOne > row',
    'package a\n\nfunc TestOne(t *testing.T) {\n\thelp(t)\n}\n\nfunc TestTwo(t *testing.T) {\n\tno()\n}\n\nfunc help(t *testing.T) {\n\tyes()\n}',
  ],
])('finds the lines of %s, and what they call', (name, text) => {
  const found = withDefinitions(bodyOf({ name }, text), [text]);
  expect([found.includes('yes()'), found.includes('no()')]).toEqual([true, false]);
});

it('a formatter changes nothing, and another value does', () => {
  const format = withoutFormat("export default {include: ['a b'], map: x => x}");
  expect(withoutFormat('// Tests\nexport default {\n  include: ["a b"],\n  map: (x) => x,\n};\n')).toBe(format);
  expect(withoutFormat("export default {include: ['ab'], map: x => x}")).not.toBe(format);
});
