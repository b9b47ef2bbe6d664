import { execFileSync } from 'node:child_process';
import { closeSync, constants, openSync, readFileSync, readSync } from 'node:fs';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { PassThrough, Writable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { expect, it, onTestFinished, vi } from 'vitest';
import { directOutput } from '../src/frame/direct-output.js';
import { folder } from './cli.js';

function open(path, flags) {
  const descriptor = openSync(path, flags);
  onTestFinished(() => closeSync(descriptor));
  return descriptor;
}

it('a file is written with no stream', () => {
  const path = join(folder(), 'out');
  const openStream = vi.fn();
  const output = directOutput(open(path, 'w'), openStream);
  output.write('Zürich ');
  output.write('😀');
  expect(readFileSync(path, 'utf8')).toBe('Zürich 😀');
  expect(output.writableLength).toBe(0);
  expect(openStream).not.toHaveBeenCalled();
});

it('a device, which may be a terminal, gets the stream', () => {
  const stream = new PassThrough();
  expect(directOutput(open(devNull, 'w'), () => stream)).toBe(stream);
});

it('what a full pipe does not take goes to the stream, in order, and counts as queued until then', async () => {
  const path = join(folder(), 'pipe');
  execFileSync('mkfifo', [path]);
  const pipe = open(path, constants.O_RDWR | constants.O_NONBLOCK);
  const streamed = [];
  const stream = new Writable({ write: (chunk, _, done) => setImmediate(done, void streamed.push(chunk)) });
  const output = directOutput(pipe, () => stream);
  const long = Array.from({ length: 500_000 }, (_, index) => index).join(' ');
  output.write(long);
  output.end('the end');
  expect(output.writableLength).toBeGreaterThan(0);
  await finished(output);

  const buffer = Buffer.alloc(long.length);
  const piped = buffer.subarray(0, readSync(pipe, buffer));
  expect(streamed).toHaveLength(2);
  expect(Buffer.concat([piped, ...streamed]).toString() === `${long}the end`).toBe(true);
});
