import { spawnSync } from 'node:child_process';
import { chownSync, cpSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { noWait, objects } from '../src/demo/shop.js';
import { folder } from './cli.js';

const CHECK = ['check', 'plan.json', '--cluster', 'dump.json'];
const REFUTED = { status: 1, stdout: expect.stringContaining('Plan "no-wait": Refuted'), stderr: '' };
const OTHER_USER = 12345;
const isRoot = process.getuid?.() === 0;
const isCache = (path) => basename(path).startsWith('compiled-');

/** A copy of the built package that has never run. */
function install(dump = objects) {
  const root = folder({ 'plan.json': noWait, 'dump.json': dump });
  for (const part of ['package.json', 'bin', 'dist']) {
    const from = fileURLToPath(new URL(`../${part}`, import.meta.url));
    cpSync(from, join(root, part), { recursive: true, filter: (path) => !isCache(path) });
  }
  const dist = join(root, 'dist');
  const cache = join(dist, 'compiled-check');
  return {
    dist,
    cache,
    caches: () => readdirSync(dist).filter(isCache),
    /** A cache is replaced whenever a chunk was compiled without it. */
    version: () => statSync(cache, { bigint: true }).mtimeNs,
    run(argv = CHECK, env = {}) {
      const options = { cwd: root, env: { ...process.env, NODE_DISABLE_COMPILE_CACHE: '', ...env }, encoding: 'utf8' };
      const { status, stdout, stderr } = spawnSync(process.execPath, ['bin/planproof.js', ...argv], options);
      return { status, stdout, stderr };
    },
  };
}

it('the first run keeps the compiled code, and the next run uses all of it for the same result', () => {
  const { run, cache, caches, version } = install();
  const first = run();
  const written = version();
  expect(first).toEqual(REFUTED);
  expect(run()).toEqual(first);
  expect({ caches: caches(), version: version() }).toEqual({ caches: ['compiled-check'], version: written });
  expect(statSync(cache).mode & 0o022).toBe(0);
});

it('the next few command lines that differ add to the compiled code, and later ones leave it', () => {
  const { run, version } = install();
  const rewrites = Array.from({ length: 9 }, (_, index) => {
    const before = index > 0 && version();
    expect(run(['check', `${'./'.repeat(index)}plan.json`, '--cluster', 'dump.json'])).toEqual(REFUTED);
    return version() !== before;
  });
  expect(rewrites).toEqual([...Array(8).fill(true), false]);
});

it('a large dump, for which V8 is set otherwise, leaves compiled code that the next run can use', () => {
  const unused = (_, index) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: `unused-${index}` } });
  const { run, version } = install([...objects, ...Array.from({ length: 1000 }, unused)]);
  expect(run()).toEqual(REFUTED);
  const written = version();
  expect(run()).toEqual(REFUTED);
  expect(version()).toBe(written);
});

it('a chunk that was edited runs as edited, though its length is the same', () => {
  const { run, dist } = install();
  run();
  for (const name of readdirSync(dist).filter((it) => it.endsWith('.cjs'))) {
    writeFileSync(join(dist, name), readFileSync(join(dist, name), 'utf8').replaceAll('CAUTION', 'CAREFUL'));
  }
  expect(run().stdout).toContain('CAREFUL');
});

it.each([
  ['empty', () => ''],
  ['cut short', (bytes) => bytes.subarray(0, bytes.length / 2)],
  ['of another form', () => '[1]\n'],
  ['changed in its code', (bytes) => Buffer.from(bytes.toString('latin1').replaceAll('CAUTION', 'CAREFUL'), 'latin1')],
])('a cache that is %s changes no result, and is replaced', (_, damage) => {
  const { run, cache } = install();
  const first = run();
  const damaged = Buffer.from(damage(readFileSync(cache)));
  writeFileSync(cache, damaged);
  expect(run()).toEqual(first);
  expect(readFileSync(cache).equals(damaged)).toBe(false);
});

it('a cache that V8 rejects changes no result, and is replaced', () => {
  const { run, version } = install();
  const first = run();
  const written = version();
  expect(run(CHECK, { NODE_OPTIONS: '--disallow-code-generation-from-strings' })).toEqual(first);
  expect(version()).not.toBe(written);
});

it('a cache that cannot be written changes no result, and leaves nothing behind', () => {
  const { run, cache, caches } = install();
  mkdirSync(cache);
  expect(run()).toEqual(REFUTED);
  expect(caches()).toEqual(['compiled-check']);
});

it('nothing is kept from an unusable call, or with NODE_DISABLE_COMPILE_CACHE', () => {
  const { run, caches } = install();
  expect([run(['chek']).status, run(['check', 'missing.json']).status]).toEqual([64, 64]);
  expect(run(CHECK, { NODE_DISABLE_COMPILE_CACHE: '1' })).toEqual(REFUTED);
  expect(caches()).toEqual([]);
});

// Only root can give a file to another user.
it.runIf(isRoot)("another user's cache is not used, and another user's package is not written to", () => {
  const { run, dist, cache, version } = install();
  run();
  const written = version();
  chownSync(dist, OTHER_USER, OTHER_USER);
  expect(run()).toEqual(REFUTED);
  expect(version()).toBe(written);

  chownSync(dist, 0, 0);
  chownSync(cache, OTHER_USER, OTHER_USER);
  expect(run()).toEqual(REFUTED);
  expect(statSync(cache).uid).toBe(0);
});
