import { expect, it } from 'vitest';
import { folder, planproof } from './cli.js';

it('JSON output escapes what could steer a terminal, and keeps its value', async () => {
  const task = 'a\u009b2J\u202eb\u2028\u007f\u{e0041}é';
  const cwd = folder({ 'fail.cjs': 'process.exit(1)' });
  await planproof(['start', task, '--check', 'node fail.cjs'], { cwd });
  const { stdout } = await planproof(['status', '--format', 'json'], { cwd });
  expect(stdout).toContain('a\\u009b2J\\u202eb\\u2028\\u007f\\udb40\\udc41é');
  expect(stdout.replaceAll('\n', '')).not.toMatch(/[\p{C}\p{Zl}]/u);
  expect(JSON.stringify(JSON.parse(stdout))).toContain(task);
});
