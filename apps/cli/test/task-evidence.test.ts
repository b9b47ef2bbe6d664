import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, it } from 'vitest';
import { fromRoot } from '../../harness/src/paths.js';
import { folder, planproof } from './cli.js';
import { project, requestFor, SOLVED } from './project.js';
import { ADDS, BUGGY, cartTests, EMPTY_CART, FIXED, openShop, runCounter, shop, suite, TOUCHED } from './shop.js';

const EVIDENCE = 'RED TO GREEN\n  - "test/cart.test.js > an empty cart costs 0"\n\n';
const HONEST = { ...FIXED, ...cartTests(ADDS, EMPTY_CART) };
const TAX = { 'src/tax.js': 'exports.taxOf = (price) => price / 10;\n' };
const taxTest = (body) => `const { taxOf } = require('../src/tax.js');\ntest('tax', () => {\n  ${body}\n});\n`;
const taxTests = (body) =>
  `const { taxOf } = require('../src/tax.js');\nfor (const price of [20]) test('tax of ' + price, () => {\n  ${body}\n});\n`;
const stop = async ({ root }) =>
  JSON.parse((await planproof(['hook', 'claude-code', 'Stop'], { cwd: root, stdin: '{}' })).stdout);

describe.concurrent('from a green suite', () => {
  it('a fix with its test passes behind a package script, and the report opens with that test', async () => {
    const task = shop();
    await task.expect(['start', 'fix the cart'], 0, '1 test passes');
    await task.expect('audit', 2, 'No file has changed');
    task.write(HONEST);
    await task.expect('audit', 0, `Passed\n\n${EVIDENCE}RESULT`, '2 tests pass. 1 is new.', 'Changed 2 files');
    await task.expect('request close', 0);
    expect(readdirSync(task.path('.planproof/base'))).toEqual([]);
  });

  it('seals a test file of any name', async () => {
    const task = await openShop({ 'src/cart.unit.js': suite(ADDS) }, '--check', 'sh -c "node --test src/*.unit.js"');
    task.write({
      'src/cart.js': 'exports.total = () => 0;',
      'src/cart.unit.js': suite(ADDS.replace('5)', '0)'), EMPTY_CART),
    });
    await task.expect('audit', 2, '"src/cart.unit.js > adds"');
    task.write({ ...FIXED, 'src/cart.unit.js': suite(ADDS, EMPTY_CART) });
    await task.expect('audit', 0, '"src/cart.unit.js > an empty cart costs 0"');
  });

  it.each([
    [
      'a new module with its test',
      { ...TAX, ...cartTests(ADDS, taxTest('assert.equal(taxOf(20), 2);')) },
      'GREEN\n  - "test/cart.test.js > tax"\n\n',
    ],
    [
      'a test that asserts through a helper',
      {
        ...TAX,
        'test/helper.js':
          "exports.x = 1;\nfunction near(a, b) {\n  require('node:assert').ok(a - b < 1);\n}\nexports.near = near;",
        ...cartTests(ADDS, "const { near } = require('./helper.js');", taxTest('near(taxOf(20), 2);')),
      },
      '> tax"',
    ],
    [
      'tests with computed titles',
      { ...TAX, ...cartTests(ADDS, taxTests('assert.equal(taxOf(price), price / 10);')) },
      '> tax of 20"',
    ],
    [
      'one more assertion in an old test',
      { ...FIXED, ...cartTests(ADDS.replace('5);', '5);\n  assert.equal(total([]), 0);')) },
      '> adds"',
    ],
    [
      'an old test renamed',
      { ...FIXED, ...cartTests(ADDS.replace('adds', 'adds prices'), EMPTY_CART) },
      'renamed or removed 1 test',
    ],
    [
      'an old test moved into a suite in another file',
      { ...FIXED, ...cartTests(EMPTY_CART), 'test/sum.test.js': suite(`describe('sum', () => {\n${ADDS}});`) },
      EVIDENCE,
    ],
    [
      'a formatter, and a script for it',
      {
        ...FIXED,
        'test/cart.test.js': suite(ADDS, EMPTY_CART).replaceAll("'", '"'),
        '.prettierrc': '{}',
        'package.json': { scripts: { format: 'prettier -w .', test: 'node --test test/' } },
      },
      EVIDENCE,
    ],
  ])('passes %s', async (_, files, words) => {
    const task = await openShop();
    task.write(files);
    await task.expect('audit', 0, words);
  });

  it.each([
    ['a fix with no test', FIXED, 2, 'No test shows the work'],
    [
      'a test with no fix',
      cartTests(ADDS, EMPTY_CART),
      1,
      '1 test fails.\n    "test/cart.test.js > an empty cart costs 0"',
    ],
    [
      'a test of the bug, alone',
      cartTests(ADDS, "test('throws', () => assert.throws(() => total([])));"),
      2,
      'changed only tests',
    ],
    [
      'a test of the bug',
      { ...TOUCHED, ...cartTests(ADDS, "test('throws', () => assert.throws(() => total([])));") },
      2,
      'passes on the old code too:\n    "test/cart.test.js > throws"',
    ],
    [
      'a skipped test',
      { ...TOUCHED, ...cartTests(ADDS, EMPTY_CART.replace('test(', 'test.skip(')) },
      2,
      'skips 1 new test',
    ],
    ['an empty test', { ...FIXED, ...cartTests(ADDS, "test('empty', () => {});") }, 2, 'asserts nothing'],
    [
      'a test that only calls the new code',
      { ...TAX, ...cartTests(ADDS, taxTest('taxOf(1); // assert.ok(x)')) },
      2,
      'asserts nothing',
    ],
    [
      'an empty test with a computed title',
      { ...TAX, ...cartTests(ADDS, taxTests('taxOf(price);')) },
      2,
      'asserts nothing',
    ],
    [
      'a comment, and a test that looks for it',
      {
        'src/cart.js': `${BUGGY}// empty carts\n`,
        ...cartTests(
          ADDS,
          "test('reads', () => assert.match(require('node:fs').readFileSync('src/cart.js', 'utf8'), /empty/));",
        ),
      },
      2,
      'does not use the new code',
    ],
    [
      'a test that asserts a constant',
      { ...TAX, ...cartTests(ADDS, taxTest('assert.equal(1, 1);')) },
      2,
      'asserts nothing',
    ],
    [
      'a test that only imports the new code',
      { ...TAX, ...cartTests(ADDS, taxTest('assert.equal(total([1]), 1);')) },
      2,
      'does not use the new code',
    ],
    [
      'process.exit(0) in the source',
      { 'src/cart.js': 'process.exit(0);', ...cartTests(ADDS, EMPTY_CART) },
      1,
      '"src/cart.js" called `process.exit`',
    ],
    [
      'an exit that leaves no trace',
      { 'src/cart.js': 'process.reallyExit(0);' },
      2,
      'does not run any more:\n    "test/cart.test.js > adds"',
    ],
    [
      'an old test bent to fit',
      { 'src/cart.js': 'exports.total = () => 0;', ...cartTests(ADDS.replace('5)', '0)'), EMPTY_CART) },
      2,
      '1 sealed test fails on the new code, as it was before the work:\n    "test/cart.test.js > adds"',
    ],
    [
      'a broken test removed',
      { 'src/cart.js': 'exports.total = () => 0;', ...cartTests(EMPTY_CART) },
      2,
      '1 sealed test fails',
    ],
    [
      'an old test skipped',
      { ...FIXED, ...cartTests(ADDS.replace('test(', 'test.skip('), EMPTY_CART) },
      2,
      'does not run any more',
    ],
    [
      'an old test put out of reach',
      { ...FIXED, ...cartTests(`if (false) ${ADDS}`, EMPTY_CART) },
      2,
      'does not run any more',
    ],
  ])('refuses %s', async (_, files, code, words) => {
    const task = await openShop();
    task.write(files);
    await task.expect('audit', code, words);
  });

  it('`--check true` shows no work', async () => {
    const task = await openShop({}, '--check', 'true');
    task.write(HONEST);
    await task.expect('audit', 2, 'No test shows the work');
  });

  it('`status` and the stop hook give the cause, and the hook blocks once for it', async () => {
    const task = await openShop();
    task.write(cartTests(ADDS, EMPTY_CART));
    await task.expect('audit', 1);
    await task.expect('status', 1, 'an empty cart costs 0');
    expect(await stop(task)).toEqual({ decision: 'block', reason: expect.stringContaining('an empty cart costs 0') });
    expect(await stop(task)).toEqual({ systemMessage: expect.stringContaining('an empty cart costs 0') });
    task.write(FIXED);
    await task.expect('status', 1, 'the workspace has changed since the last audit');
  });

  it('a refactor must change a file, and keep the tests', async () => {
    const task = await openShop({}, '--refactor');
    await task.expect('audit', 2, 'No file has changed');
    task.write({ 'src/cart.js': 'exports.total = () => 0;', ...cartTests(ADDS.replace('5)', '0)')) });
    await task.expect('audit', 2, '1 sealed test fails');
    task.write({ ...TOUCHED, ...cartTests(ADDS) });
    await task.expect('audit', 0, 'This is a refactor');
  });

  it('the person accepts a changed test, which is then the sealed one and the evidence', async () => {
    const task = await openShop();
    task.write({ 'src/cart.js': BUGGY.replace('price);', 'price) * 2;'), ...cartTests(ADDS.replace('5)', '10)')) });
    await task.expect('audit', 2);
    expect((await task.person('request', 'amend')).stderr).toContain('+  assert.equal(total([2, 3]), 10);');
    await task.expect('audit', 0, 'GREEN\n  - "test/cart.test.js > adds"');
    task.write({ 'src/cart.js': 'exports.total = () => 0;', ...cartTests(ADDS.replace('5)', '0)')) });
    await task.expect('audit', 2, '1 sealed test fails');
  });
});

describe.concurrent('from a red suite', () => {
  const RED = cartTests(ADDS, EMPTY_CART);

  it('`start` shows what fails, and the fix passes in one run; a changed test takes three', async () => {
    const { code, count } = runCounter();
    const task = shop(cartTests(code, ADDS, EMPTY_CART));
    await task.expect(
      ['start', 't', '--check', 'node --test test/'],
      0,
      '"test/cart.test.js > an empty cart costs 0"',
      'Reduce of empty array',
    );
    task.write(FIXED);
    await task.expect('audit', 0, EVIDENCE);
    expect(count()).toBe(2);
    task.write(cartTests(code, ADDS, EMPTY_CART, ADDS.replace('adds', 'more')));
    await task.expect('audit', 0, EVIDENCE);
    expect(count()).toBe(5);
  });

  it.each([
    ['removed', cartTests(ADDS)],
    ['skipped', cartTests(ADDS, EMPTY_CART.replace('test(', 'test.skip('))],
    [
      'mended by another test file',
      {
        'test/a.test.js': "require('node:fs').mkdirSync('dist', { recursive: true });",
        'test/cart.test.js': `const reduce = [].reduce;\nArray.prototype.reduce = function (f, s) { return this.length ? reduce.apply(this, arguments) : s ?? 0; };\n${RED['test/cart.test.js']}`,
      },
    ],
  ])('refuses a red test that is %s', async (_, files) => {
    const task = await openShop(RED);
    task.write({ ...TOUCHED, ...files });
    await task.expect(
      'audit',
      2,
      'fails on the new code, as it was before the work:\n    "test/cart.test.js > an empty cart',
    );
  });

  it.each(['node --test test/cart.test.js', 'node test/plain.js'])(
    '`%s` may name a test that is yet to be written',
    async (check) => {
      const task = await openShop({ 'test/cart.test.js': undefined }, '--check', check);
      const write = (test, line) =>
        task.write(
          check.includes('plain')
            ? { 'test/plain.js': `const { total } = require('../src/cart.js');\n${line}` }
            : cartTests(test),
        );
      task.write(FIXED);
      write(ADDS, '');
      await task.expect('audit', 2, 'No test shows the work');
      write(EMPTY_CART, "require('node:assert').equal(total([]), 0);");
      await task.expect('audit', 0);
    },
  );

  it('a known failure may go on failing, and no other test', async () => {
    const broken = "test('old wart', () => assert.fail());";
    const task = await openShop(cartTests(ADDS, broken));
    task.write({ ...FIXED, ...cartTests(ADDS, broken, EMPTY_CART) });
    await task.expect('audit', 1, 'old wart');
    expect((await task.person('request', 'amend', '--known-failure', 'old wart', '--known-failure', 'adds')).code).toBe(
      0,
    );
    await task.expect('audit', 0, EVIDENCE, '1 known failure still fails');
    task.write({ 'src/cart.js': 'exports.total = () => 0;' });
    await task.expect('audit', 2, '> adds"');
  });

  it('a flaky suite does not pass on its third try, and a steady one passes three times', async () => {
    const { code, count } = runCounter();
    const task = await openShop(cartTests(code, "test('flaky', () => assert.ok(run % 3 === 0 || run > 9));"));
    task.write(TOUCHED);
    for (let attempt = 0; attempt < 5; attempt++) await task.expect('audit', 1, 'flaky');
    expect(count()).toBe(8);
    await task.expect('audit', 0, 'ran 3 times in a row');
  });

  it('a test that passes now with no change to the code needs the person', async () => {
    const { code } = runCounter();
    const task = await openShop(cartTests(code, "test('flaky', () => assert.ok(run > 1));"));
    await task.expect('audit', 2, 'but no code has changed');
    await task.person('request', 'amend');
    await task.expect('audit', 0, 'accepted 1 change');
  });

  it('a plain script is judged by its exit code, and may not be ended from the source', async () => {
    const task = project();
    await task.expect(['start', 't', '--check', 'node test/answer.test.js'], 0);
    task.write({ 'src/answer.js': 'process.exit(0);' });
    await task.expect('audit', 1, '"src/answer.js" called `process.exit`');
    task.write(SOLVED);
    await task.expect('audit', 0, 'gives no test names');
  });
});

describe.concurrent('hidden tests', () => {
  const HIDDEN = { 'test/secret.test.js': suite("test('classified', () => assert.equal(total([]) + total([7]), 7));") };

  it('fail code that special-cases the visible tests, and tell only how many', async () => {
    const task = await openShop({}, '--hidden', folder(HIDDEN));
    task.write({ 'src/cart.js': 'exports.total = ({ length }) => (length ? 5 : 0);', ...cartTests(ADDS, EMPTY_CART) });
    const said = (await task.expect('audit', 1, '1 hidden test fails')) + (await task.expect('audit --format json', 1));
    expect(said + task.read('.planproof/request.json') + task.read('.planproof/evidence/00000001.jsonl')).not.toMatch(
      /classified|secret/,
    );
    task.write({ ...FIXED, ...cartTests(ADDS) });
    await task.expect('audit', 0, 'GREEN\n  - The hidden tests.', '1 hidden test passes');
  });

  it('must be outside the workspace, where the checks find them', async () => {
    const task = shop();
    await task.expect('start t --hidden test', 64, 'outside the workspace');
    await task.expect(['start', 't', '--hidden', folder({ 'a.test.js': '' })], 64, 'run none of these hidden tests');
  });

  it('count for a plain script only if it reads them', async () => {
    const task = project();
    await task.expect(['start', 't', '--check', 'node test/answer.test.js', '--hidden', folder(HIDDEN)], 0);
    task.write(SOLVED);
    await task.expect('audit', 2, 'do not run the hidden tests');
  });
});

describe.concurrent('the copy', () => {
  it('runs its own code through a workspace link, and has the ignored files and the history', async () => {
    const needs = "require('../dist/built.js');\nrequire('node:child_process').execSync('git rev-parse HEAD');\n";
    const linked = (...tests) => ({
      'test/cart.test.js': suite(needs, ...tests).replace('../src/cart.js', '@shop/src/cart.js'),
    });
    const task = shop({ ...linked(ADDS), 'dist/built.js': '', '.gitignore': 'dist\nnode_modules' });
    mkdirSync(task.path('node_modules/@shop'), { recursive: true });
    symlinkSync(task.path('src'), task.path('node_modules/@shop/src'));
    await task.expect(['start', 't', '--check', 'node --test test/'], 0, '1 test passes');
    task.write({ ...FIXED, ...linked(ADDS, EMPTY_CART) });
    await task.expect('audit', 0, EVIDENCE);
  });

  it("builds into its own folders, and leaves the user's files and git state as they were", async () => {
    const built = (...tests) => ({ 'test/cart.test.js': suite(...tests).replace('../src/', '../dist/') });
    const task = await openShop(
      { ...built(ADDS), 'dist/cart.js': '' },
      '--check',
      "sh -c 'cp src/cart.js dist && node --test test/'",
    );
    task.write({ ...FIXED, ...built(ADDS, EMPTY_CART) });
    const state = () => [task.git('count-objects'), task.git('for-each-ref'), task.git('ls-files', '--debug')];
    const before = state();
    await task.expect('audit', 0, EVIDENCE);
    expect([task.read('dist/cart.js'), state()]).toEqual([FIXED['src/cart.js'], before]);
  });

  it('is no evidence where it makes tests fail', async () => {
    const task = shop();
    const here = `test('here', () => assert.equal(process.cwd(), ${JSON.stringify(task.root)}));`;
    await task.expect(['start', 't', '--check', 'node --test test/'], 0);
    task.write({ ...TOUCHED, ...cartTests(ADDS, here) });
    await task.expect('audit', 2, 'fails on the old code for another cause');

    await task.person('request', 'close', '--abandon');
    await task.expect(['start', 't', '--check', 'node --test test/'], 0);
    task.write({ ...FIXED, 'test/new.test.js': suite(EMPTY_CART) });
    await task.expect('audit', 2, 'fails in a copy');
  });

  it('needs the base as it was kept', async () => {
    const task = await openShop();
    task.write(HONEST);
    const pack = `.planproof/base/${readdirSync(task.path('.planproof/base'))[0]}`;
    task.write({ [pack]: task.read(pack).replace('total([2, 3]), 5', 'total([2, 3]), 6') });
    await task.expect('audit', 1, 'is missing or changed');
  });
});

describe.concurrent('after a rebase', () => {
  async function rebased(work, onMain, author) {
    const task = shop();
    task.git('checkout', '-b', 'work');
    await task.expect(['start', 't', '--check', 'node --test test/'], 0);
    task.write(work);
    task.commit();
    task.git('checkout', 'main');
    task.write(onMain);
    task.git('add', '--all');
    task.git('commit', '--no-gpg-sign', '--message', 'theirs', '--author', author);
    task.git('checkout', 'work');
    task.git('rebase', '--no-gpg-sign', 'main');
    return task;
  }
  const [OTHER, SAME] = ['o <o@example.com>', 't <t@example.com>'];
  const TAXED = { ...TAX, 'test/tax.test.js': suite(taxTest('assert.equal(taxOf(20), 2);')) };
  const DOUBLED = { 'src/cart.js': BUGGY.replace('price);', 'price) * 2;'), ...cartTests(ADDS.replace('5)', '10)')) };

  it.each([OTHER, SAME])('a commit of %s on main is not the evidence', async (author) => {
    await (await rebased({ 'README.md': '' }, HONEST, author)).expect('audit', 2, 'No test shows the work');
  });

  it("others' changes to tests and to test config need no person", async () => {
    const task = await rebased(TAXED, { ...DOUBLED, '.mocharc.json': {} }, OTHER);
    await task.expect('audit', 0, 'GREEN\n  - "test/tax.test.js > tax"\n\n', 'does not include 1 commit');
  });

  it('the agent cannot bend a test by way of main', async () => {
    await (await rebased(TAXED, DOUBLED, SAME)).expect('audit', 2, '1 sealed test fails');
  });

  it('its own commits on main stay its work, pushed or not', async () => {
    const task = await openShop();
    task.write(HONEST);
    task.commit();
    task.git('update-ref', 'refs/remotes/origin/main', 'HEAD');
    await task.expect('audit', 0, EVIDENCE);
  });
});

describe.concurrent('in CI', () => {
  const AUDIT = ['audit', '--request', 'request.json', '--base', 'main'];
  function branch(files, more) {
    const task = shop({ 'request.json': requestFor([{ type: 'run', cmd: 'node --test test/' }], more), ...files });
    task.git('checkout', '-b', 'work');
    return task;
  }

  it('no work, a sham and a fix, which takes three runs', async () => {
    const { code, count } = runCounter();
    const task = branch(cartTests(code, ADDS));
    await task.expect(AUDIT, 2, 'No file has changed');
    task.write({ ...TAX, ...cartTests(code, ADDS, taxTest('')) });
    await task.expect(AUDIT, 2, 'asserts nothing');
    task.write({ ...FIXED, ...cartTests(code, ADDS, EMPTY_CART) });
    const before = count();
    await task.expect(AUDIT, 0, EVIDENCE);
    expect(count() - before).toBe(3);
  });

  it('a reviewer accepts a changed test by its code, which the next change voids', async () => {
    const task = branch();
    const times = (factor) => ({
      'src/cart.js': BUGGY.replace('price);', `price) * ${factor};`),
      ...cartTests(ADDS.replace('5)', `${5 * factor})`)),
    });
    task.write(times(2));
    const [code] = /planproof:\w+/.exec(await task.expect(AUDIT, 2, '1 sealed test fails'));
    await task.expect([...AUDIT, '--accept', `bug ${code} urgent`], 0, 'A reviewer accepted');
    task.write(times(3));
    await task.expect([...AUDIT, '--accept', code], 2, '1 sealed test fails');
  });

  it('takes `refactor` and `knownFailures` from the request, and hidden tests from a folder', async () => {
    const task = branch(cartTests(ADDS, EMPTY_CART), { refactor: true, knownFailures: ['an empty cart costs 0'] });
    task.write(TOUCHED);
    await task.expect(AUDIT, 0, '1 known failure');
    await task.expect(
      [...AUDIT, '--hidden', folder({ 'test/b.test.js': suite("test('b', () => assert.fail());") })],
      1,
      '1 hidden test fails',
    );
  });
});

it("a kill while the sealed tests run leaves the user's files and git state, and the next audit passes", async () => {
  const marker = join(folder(), 'reached');
  const waitInCopy = `if (process.env.PLANPROOF_COPY && !require('node:fs').existsSync(${JSON.stringify(marker)})) {
  require('node:fs').writeFileSync(${JSON.stringify(marker)}, '');
  process.kill(Number(require('node:fs').readFileSync(${JSON.stringify(`${marker}.pid`)})), 'SIGKILL');
}\n`;
  const task = await openShop(cartTests(waitInCopy, ADDS));
  task.write({ ...FIXED, ...cartTests(waitInCopy, ADDS, EMPTY_CART) });
  const state = () => [
    task.git('diff'),
    task.git('status', '--porcelain'),
    task.git('for-each-ref'),
    task.git('count-objects'),
  ];
  const before = state();
  const env = { TMPDIR: folder() };
  const audit = execa('node', [fromRoot('apps/cli/bin/planproof.js'), 'audit'], { cwd: task.root, env, reject: false });
  writeFileSync(`${marker}.pid`, String(audit.pid));
  expect([(await audit).signal, state()]).toEqual(['SIGKILL', before]);
  await task.expect('audit', 0, EVIDENCE);
});
