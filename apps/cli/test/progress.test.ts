import { execFileSync } from 'node:child_process';
import { closeSync, constants, openSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { withCheckProgress } from '../src/task/task.js';
import { folder } from './cli.js';

it.each([
  ['a pipe of its own', 'other-pipe', true],
  ['the pipe that takes the report, as for tee', 'pipe', false],
  ['a file', 'file', false],
])('progress of a long check, where standard error is %s', async (_, target, isShown) => {
  const cwd = folder({ file: '' });
  execFileSync('mkfifo', ['pipe', 'other-pipe'], { cwd });
  const [stdout, stderr] = ['pipe', target].map((name) => ({
    fd: openSync(join(cwd, name), constants.O_RDWR),
    write: vi.fn(),
  }));
  vi.useFakeTimers();
  onTestFinished(() => {
    vi.useRealTimers();
    for (const { fd } of [stdout, stderr]) closeSync(fd);
  });
  await withCheckProgress({ cwd, env: {}, stdout, stderr } as never, {}, async ({ onCheck }) => {
    onCheck?.({ check: 'npm test', number: 1, total: 1 });
    vi.advanceTimersByTime(20_000);
  });
  expect(stderr.write.mock.calls).toEqual(isShown ? [[expect.stringContaining('check 1 of 1: npm test')]] : []);
});
