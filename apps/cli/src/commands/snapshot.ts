import { printable, printableJson } from '@planproof/input';
import { EXIT, type Io } from '../frame/io.js';
import { loadCluster } from '../load/cluster.js';
import { clusterNameOf } from '../load/cluster-name.js';
import type { Call } from '../table/index.js';
import { writeOutput } from '../terminal/output.js';

export async function run({ options }: Call<'snapshot'>, io: Io): Promise<number> {
  const snapshot = await loadCluster(options, io);
  writeOutput(options.output, `${printableJson(snapshot)}\n`, io);
  const name = await clusterNameOf(options, io);
  if ('server' in name) io.stderr.write(`${printable(`Context ${name.context}, at ${name.server}.`)}\n`);
  io.stderr.write(
    `Snapshot ${snapshot.digest}. Nodes: ${snapshot.nodes.length}. Workloads: ${snapshot.workloads.length}.\n`,
  );
  return EXIT.passed;
}
