import { rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { asList, cluster, deployment, node } from '@planproof/testkit';
import { expect, it, vi } from 'vitest';
import { loadCluster } from '../src/load/cluster.js';
import { loadOrReuseCluster } from '../src/load/kept-snapshot.js';
import { folder } from './cli.js';

vi.mock('../src/load/cluster.js', { spy: true });
vi.mock('node:fs', async (original) => {
  const fs = await original();
  return { ...fs, statSync: vi.fn(fs.statSync) };
});

const dumpOf = (name) => JSON.stringify(asList(cluster(node(name), deployment('web', { on: [name] }))));

function server() {
  const cwd = folder({ 'dump.json': dumpOf('n1'), 'other.json': dumpOf('n2') });
  const io = { cwd, env: {}, stderr: {}, kept: {} };
  const load = (cluster = 'dump.json', more = {}) => loadOrReuseCluster({ cluster }, { ...io, ...more });
  return { io, file: join(cwd, 'dump.json'), load, nodeOf: async (...args) => (await load(...args)).nodes[0].name };
}

it('an unchanged dump is resolved once, and only where snapshots are kept', async () => {
  const { load } = server();
  expect(await load()).toBe(await load());
  expect(await load('dump.json', { kept: undefined })).not.toBe(await load());
});

it('a changed dump is read again, though its size and all its times are the same', async () => {
  const { file, nodeOf } = server();
  const stats = statSync(file, { bigint: true });
  await vi.mocked(statSync).withImplementation(
    () => stats,
    async () => {
      expect(await nodeOf()).toBe('n1');
      writeFileSync(file, dumpOf('n2'));
      expect(await nodeOf()).toBe('n2');
    },
  );
});

it('a dump that changes while it is read is not kept, even if the change is undone', async () => {
  const { io, file, nodeOf } = server();
  vi.mocked(loadCluster).mockImplementationOnce(async (options) => {
    writeFileSync(file, dumpOf('n2'));
    const snapshot = await loadCluster(options, io);
    await new Promise((resolve) => setTimeout(resolve, 20));
    writeFileSync(file, dumpOf('n1'));
    return snapshot;
  });
  expect(await nodeOf()).toBe('n2');
  expect(io.kept.dump).toBeUndefined();
  expect(await nodeOf()).toBe('n1');
});

it('another file, standard input and a missing file get no kept snapshot', async () => {
  const { file, load, nodeOf } = server();
  const piped = (name) => nodeOf('-', { stdin: Readable.from([Buffer.from(dumpOf(name))]) });
  expect([await nodeOf('other.json'), await piped('n3'), await piped('n4'), await nodeOf()]).toEqual([
    'n2',
    'n3',
    'n4',
    'n1',
  ]);
  rmSync(file);
  await expect(load()).rejects.toThrow('there is no such file');
});

it('a kept dump is still refused beside a context', async () => {
  const { io, load } = server();
  await load();
  await expect(loadOrReuseCluster({ cluster: 'dump.json', context: 'prod' }, io)).rejects.toThrow('two clusters');
});
