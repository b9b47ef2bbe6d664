import { rmSync } from 'node:fs';
import { build } from 'esbuild';
import { execaNode } from 'execa';
import { MAX_STATES } from '../oracle/explore.js';
import { fromRoot } from '../paths.js';
import type { Tally } from './tally.js';

export interface Range {
  from: number;
  cases: number;
  shards: number;
  maxStates?: number;
}

/** Splits a range of cases among processes. A bundle runs a good deal faster than sources under a loader. */
export async function inShards({ from, cases, shards, maxStates = MAX_STATES }: Range): Promise<Tally[]> {
  const outfile = fromRoot(`coverage/shard-${process.pid}.cjs`);
  await build({
    entryPoints: [fromRoot('apps/harness/src/comparison/shard.ts')],
    outfile,
    bundle: true,
    platform: 'node',
    tsconfig: fromRoot('tsconfig.json'),
  });
  const startOf = (shard: number): number => from + Math.floor((cases * shard) / shards);
  const runs = Array.from({ length: shards }, async (_, shard) => {
    const args = [startOf(shard), startOf(shard + 1) - startOf(shard), maxStates].map(String);
    // The search makes many short-lived states.
    return JSON.parse((await execaNode(outfile, args, { nodeOptions: ['--max-semi-space-size=64'] })).stdout);
  });
  return Promise.all(runs).finally(() => rmSync(outfile));
}
