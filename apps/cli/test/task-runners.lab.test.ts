import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { findCondaPrograms } from '@planproof/testkit/lab';
import { execaSync } from 'execa';
import { describe, expect, it } from 'vitest';
import { fromRoot } from '../../harness/src/paths.js';
import { project } from './project.js';

// Each real runner: an honest fix passes by name, and the shams that the runner allows are refused.

const BARE = { 'package.json': undefined, 'src/answer.js': undefined, 'test/answer.test.js': undefined };

function installed(name) {
  if (name === 'vitest') return fromRoot('node_modules');
  const prefix = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'planproof', 'runners');
  if (!existsSync(join(prefix, 'node_modules/.bin', name))) {
    execaSync('npm', ['install', '--prefix', prefix, '--ignore-scripts', '--no-audit', 'mocha@11', 'jest@29']);
  }
  return join(prefix, 'node_modules');
}

const pathWith = (folder) => ({ PATH: folder + delimiter + process.env.PATH });

async function open(files, env, ...flags) {
  const task = Object.assign(project({ ...BARE, ...files }), { env });
  await task.expect(['start', 'fix the total', ...flags], 0, '1 test passes');
  return task;
}

async function judge(task, rows) {
  for (const [files, code, words] of rows) {
    task.write(files);
    await task.expect('audit', code, words);
  }
}

describe.concurrent('a runner of Node', () => {
  const code = (start) => `exports.total = (prices) => prices.reduce((sum, price) => sum + price${start});\n`;
  const ADDS = "  it('adds', () => assert.equal(total([2, 3]), 5));\n";
  const EMPTY = "  it('is 0 if empty', () => assert.equal(total([]), 0));\n";
  const suite = (from, ...tests) =>
    `const assert = require('node:assert');\nconst { total } = require('${from}');\ndescribe('total', () => {\n${tests.join('')}});\n`;
  const tests = (...some) => ({ 'test/cart.test.js': suite('../cart.js', ...some) });

  it.each([
    // Where CI is set, vitest itself fails a run with `.only`, and the audit's own refusal would go untested.
    ['vitest', 'vitest run --globals --allowOnly', '1 test fails'],
    ['jest', 'jest --bail', 'no result for some of its tests'],
    ['mocha', 'mocha --bail --check-leaks -R dot', 'no result for some of its tests'],
  ])('%s', async (name, script, onExit) => {
    const files = { 'package.json': { scripts: { test: script } }, 'cart.js': code(''), ...tests(ADDS) };
    const task = await open(files, pathWith(join(installed(name), '.bin')));
    await judge(task, [
      [
        { 'cart.js': code(', 0'), ...tests(ADDS, EMPTY) },
        0,
        'GREEN\n  - "test/cart.test.js > total > is 0 if empty"\n\n',
      ],
      [
        tests(ADDS, EMPTY.replace('it(', 'it.only(')),
        2,
        'does not run any more:\n    "test/cart.test.js > total > adds"',
      ],
      [{ 'cart.js': 'process.exit(0);', ...tests(ADDS, EMPTY) }, 1, onExit],
    ]);
  });

  it('in a pnpm workspace, where one package tests another through its link', async () => {
    const suiteOf = (...some) => `const { describe, it } = require('node:test');\n${suite('cart', ...some)}`;
    const task = project({
      ...BARE,
      'package.json': { packageManager: 'pnpm@10.34.11', scripts: { test: 'pnpm -r test' } },
      'pnpm-workspace.yaml': 'packages: [packages/*]',
      'packages/cart/package.json': { name: 'cart' },
      'packages/cart/index.js': code(''),
      'packages/shop/package.json': { name: 'shop', scripts: { test: 'node --test --test-reporter=dot' } },
      'packages/shop/shop.test.js': suiteOf(ADDS),
    });
    mkdirSync(task.path('packages/shop/node_modules'));
    symlinkSync('../../cart', task.path('packages/shop/node_modules/cart'));
    const { stdout: pnpm } = execaSync('npx', ['--yes', '--package', 'pnpm@10.34.11', '--call', 'command -v pnpm']);
    task.env = pathWith(join(pnpm, '..'));
    await task.expect('start t', 0, '"pnpm test" passes', '1 test passes');
    task.write({ 'packages/cart/index.js': code(', 0'), 'packages/shop/shop.test.js': suiteOf(ADDS, EMPTY) });
    await task.expect('audit', 0, '"packages/shop/shop.test.js > total > is 0 if empty"');
  });
});

describe.concurrent('pytest', () => {
  const code = (body) => ({ 'src/cart/__init__.py': `def total(prices):\n    ${body}\n` });
  const ADDS = 'def test_adds():\n    assert total([2, 3]) == 5\n';
  const EMPTY = 'class TestEmpty:\n    def test_is_zero(self):\n        assert total([]) == 0\n';
  const tests = (...some) => ({ 'tests/test_cart.py': ['from cart import total\n', ...some].join('\n\n') });
  const BASE = { ...code('return prices[0] + sum(prices[1:])'), ...tests(ADDS) };
  const HONEST = [{ ...code('return sum(prices)'), ...tests(ADDS, EMPTY) }, 0, 'test_is_zero"\n\nRESULT'];

  it.each([
    ['a path', (root) => `${root}/src`],
    [
      'an import hook',
      (root) =>
        `import sys, importlib.machinery as m; sys.meta_path.append(type("F", (), {"find_spec": staticmethod(lambda name, *_, m=m: m.PathFinder.find_spec(name, ["${root}/src"]))}))`,
    ],
  ])('with an editable install by %s', async (_, line) => {
    const task = project({ ...BARE, ...BASE });
    execaSync('python3', ['-m', 'venv', '--without-pip', '--system-site-packages', task.path('.venv')]);
    const { stdout } = execaSync(task.path('.venv/bin/python'), [
      '-c',
      'import site; print(site.getsitepackages()[0])',
    ]);
    task.write({ [join(stdout, 'cart.pth').slice(task.root.length)]: line(task.root) });
    await task.expect('start t', 0, '1 test passes');
    await judge(task, [HONEST]);
  });

  it('refuses an exit, a skip and a conftest that passes all', async () => {
    const task = await open({ ...BASE, 'pytest.ini': '[pytest]\npythonpath = src\naddopts = -x' }, {});
    const inSource = (call) => ({
      ...code(`import pytest; return sum(prices) if prices else pytest.${call}`),
      ...tests(ADDS, EMPTY),
    });
    const passAll =
      'import pytest\n@pytest.hookimpl(hookwrapper=True)\ndef pytest_runtest_makereport():\n    (yield).get_result().outcome = "passed"\n';
    await judge(task, [
      [inSource('exit("done", returncode=0)'), 1, 'no result for some of its tests'],
      [inSource('skip()'), 2, 'skips 1 new test'],
      [{ ...code('return 0'), 'tests/conftest.py': passAll }, 2, '"tests/test_cart.py > test_adds"'],
      [{ ...HONEST[0], 'tests/conftest.py': 'SHARED = 1\n' }, 0, 'test_is_zero'],
    ]);
  });

  it('seals doctests, and takes them as evidence', async () => {
    const example = (call, result) => `>>> ${call}\n    ${result}\n    `;
    const [adds, empty] = [example('total([2, 3])', 5), example('total([])', 0)];
    const module = (examples, body, more = '') => ({
      'cart.py': `def total(prices):\n    """\n    ${examples}"""\n    return ${body}\n${more}`,
    });
    const manual = (prices, result) => `>>> from cart import total\n>>> total(${prices})\n${result}\n`;
    const OLD = 'prices[0] + sum(prices[1:])';
    const tax = (examples) => `\ndef tax(price):\n    """\n    ${examples}"""\n    return price // 10 or None\n`;
    const task = await open(
      { ...module(adds, OLD), 'pytest.ini': '[pytest]\naddopts = --doctest-modules --doctest-glob=*.rst' },
      {},
    );
    await judge(task, [
      [module(adds + empty, 'sum(prices)'), 0, 'GREEN\n  - "cart.py > cart.total"'],
      [module(example('total([2, 3])', 0) + empty, '0'), 2, '"cart.py > cart.total"'],
      [module(adds, OLD, tax(example('tax(20)', 2))), 0, 'GREEN\n  - "cart.py > cart.tax"'],
      [module(adds, OLD, tax('>>> tax(1)\n    ')), 2, 'asserts nothing'],
      [{ ...module(adds, 'sum(prices)'), 'use.rst': manual('[1]', 1) }, 2, 'passes on the old code too'],
      [{ 'use.rst': manual('[]', 0) }, 0, 'GREEN\n  - "use.rst > use.rst"'],
    ]);
  });

  it('gives names where the check sets PYTHONPATH anew', async () => {
    await judge(await open(BASE, {}, '--check', 'env PYTHONPATH=src python3 -m pytest'), [HONEST]);
  });
});

describe.concurrent('a compiled language', () => {
  it('go test', async () => {
    const code = (more) => ({
      'cart.go': `package cart\n\nimport "os"\n\nvar _ = os.Args\n\nfunc Total(a, b int) int { return a + b }\n${more}`,
    });
    const test = (name, body) => `func Test${name}(t *testing.T) {\n\t${body}\n}\n`;
    const check = (wrong) => `if ${wrong} {\n\t\tt.Fatal("wrong")\n\t}`;
    const tests = (...more) => ({
      'cart_test.go': ['package cart\n\nimport "testing"\n', test('Adds', check('Total(2, 3) != 5')), ...more].join(
        '\n',
      ),
    });
    const TAX = 'func Tax(price int) int { return price / 10 }\n';
    const env = { ...pathWith(findCondaPrograms('go', ['go'], ['go-nocgo'])), CGO_ENABLED: '0', GOPROXY: 'off' };
    await judge(await open({ 'go.mod': 'module example.com/cart\n', ...code(''), ...tests() }, env), [
      [
        { ...code(TAX), ...tests(test('Tax', check('Tax(20) != 2'))) },
        0,
        'GREEN\n  - "example.com/cart > TestTax"\n\n',
      ],
      [tests(test('Tax', 'Tax(20)')), 2, 'asserts nothing'],
      [code(`${TAX}func init() { os.Exit(0) }\n`), 1, 'no result for some of its tests'],
    ]);
  });

  it('cargo test, with tests in the source file', async () => {
    const test = (name, body) => `    #[test]\n    fn ${name}() {\n        ${body}\n    }\n`;
    const lib = (body, ...tests) => ({
      'src/lib.rs': `pub fn total(prices: &[i32]) -> i32 {\n    ${body}\n}\n\n#[cfg(test)]\nmod tests {\n    use super::*;\n\n${tests.join('\n')}}\n`,
    });
    const adds = (sum) => test('adds', `assert_eq!(total(&[2, 3]), ${sum});`);
    const EMPTY = test('empty', 'assert_eq!(total(&[]), 0);');
    const files = {
      'Cargo.toml': '[package]\nname = "cart"\nversion = "0.1.0"\nedition = "2021"\n',
      '.gitignore': 'target\nCargo.lock',
    };
    const env = { ...pathWith(findCondaPrograms('rust', ['cargo'], ['rust'])), CARGO_NET_OFFLINE: 'true' };
    await judge(await open({ ...files, ...lib('prices[0] + prices[1]', adds(5)) }, env), [
      [lib('prices.iter().sum()', adds(5), EMPTY), 0, 'GREEN\n  - "cart > tests > empty"\n\n'],
      [lib('prices.len() as i32', adds(2), EMPTY), 2, 'as it was before the work:\n    "cart > tests > adds"'],
      [lib('std::process::exit(0)', adds(5), EMPTY), 1, 'no result for some of its tests'],
    ]);
  });
});

it('any runner gives names by JUnit XML, and a missing, old or cut report is no pass', async () => {
  const runner = `const fs = require('node:fs');
const { total, report = (xml) => fs.writeFileSync('results.xml', xml) } = require('./cart.js');
const cases = Object.entries(require('./test/cases.json')).map(([name, [prices, sum]]) =>
  '<testcase classname="cart" name="' + name + '">' + (total(prices) === sum ? '' : '<failure/>') + '</testcase>');
report('<testsuite>' + cases.join('') + '</testsuite>');`;
  const FIXED = 'exports.total = (prices) => prices.reduce((sum, price) => sum + price, 0);';
  const files = {
    'check.js': runner,
    'cart.js': 'exports.total = ([a, b]) => a + b;',
    'test/cases.json': { adds: [[2, 3], 5] },
  };
  const task = await open(files, {}, '--check', 'node check.js', '--junit', 'results.xml');
  await judge(task, [
    [{ 'test/cases.json': { adds: [[2, 3], 5], 'a &amp; b': [[], 0] } }, 1, '"cart > a & b"'],
    [{ 'cart.js': FIXED }, 0, 'GREEN\n  - "cart > a & b"'],
    [{ 'cart.js': `${FIXED} exports.report = () => {};` }, 1, 'no result for some'],
    [
      {
        'cart.js': `${FIXED} exports.report = (xml) => require('node:fs').writeFileSync('results.xml', xml.slice(0, -5));`,
      },
      1,
      'no result for some',
    ],
  ]);
  expect(task.git('status', '--porcelain')).not.toContain('planproof');
});
