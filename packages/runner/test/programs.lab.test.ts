import { chmodSync, existsSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { folder, node, run, write } from './support.js';

describe('under bubblewrap, a check', () => {
  const isolate = { hide: [] };

  it('cannot read a hidden folder or file, which it can read with no sandbox', async () => {
    // Not under /tmp, which the sandbox replaces whatever is hidden.
    const outside = write(mkdtempSync('/var/tmp/planproof-'), { 'home/key': 'secret', keyfile: 'secret' });
    onTestFinished(() => rmSync(outside, { recursive: true }));
    const hide = [join(outside, 'home'), join(outside, 'keyfile')];
    for (const file of ['home/key', 'keyfile']) {
      const reads = node(`console.log(fs.readFileSync(${JSON.stringify(join(outside, file))}, "utf8"))`, {
        output_regex: 'secret',
      });
      expect((await run(reads, { isolate })).outcome).toBe('passed');
      expect((await run(reads, { isolate: { hide } })).outcome).toBe('failed');
    }
  });

  it('cannot read the environment of the auditor', async () => {
    const reads = node(`assert(fs.readFileSync("/proc/${process.pid}/environ").length > 0)`);
    expect([(await run(reads)).outcome, (await run(reads, { isolate })).outcome]).toEqual(['passed', 'failed']);
  });

  it('can write the workspace, but not its state', async () => {
    const workspace = folder({ '.planproof/plan.json': '' });
    expect(await run(node('fs.writeFileSync("built", "")'), { workspace, isolate })).toEqual({ outcome: 'passed' });
    expect(existsSync(join(workspace, 'built'))).toBe(true);
    expect((await run(node('fs.writeFileSync(".planproof/plan.json", "")'), { workspace, isolate })).output).toContain(
      'EROFS',
    );
  });

  it('does not take the exit code of a sandbox that failed for its own', async () => {
    const program = join(folder({ tool: '#!/bin/sh\nexit 1' }), 'tool');
    chmodSync(program, 0o755);
    const check = { type: 'run', argv: [program], expect_exit: 1 };
    expect((await run(check)).outcome).toBe('passed');
    expect((await run(check, { isolate: { hide: [program] } })).cause).toBe('no-sandbox');
    expect((await run(node('process.exit(1)', { expect_exit: 1 }), { isolate })).outcome).toBe('passed');
  });

  it('still has its time limit', async () => {
    expect((await run(node('setInterval(() => {}, 99)', { timeout: 0.3 }), { isolate })).cause).toBe('timeout');
  });
});

it('pytest imports the project, and fails when a test does or when there is none', async () => {
  const workspace = folder({
    'lib.py': 'N = 1',
    'tests/test_a.py': 'import lib\ndef test_one(): assert lib.N == 1\ndef test_two(): assert lib.N == 2',
  });
  expect(await run({ type: 'pytest', args: '-k one' }, { workspace })).toEqual({
    outcome: 'passed',
    isCut: false,
    tests: [{ file: 'tests/test_a.py', name: 'test_one', status: 'passed' }],
  });
  expect(await run({ type: 'pytest' }, { workspace })).toMatchObject({ cause: 'tests-failed', found: 1 });
  expect(await run({ type: 'pytest', args: ['-k', 'absent'] }, { workspace })).toMatchObject({
    cause: 'exit-code',
    found: 5,
  });
});
