import { printableJson } from '@planproof/input';
import { EXIT, type Io } from '../frame/io.js';
import { loadCluster } from '../load/cluster.js';
import type { Call } from '../table/index.js';
import { writeOutput } from '../terminal/output.js';

export async function run({ options }: Call<'snapshot'>, io: Io): Promise<number> {
  const snapshot = await loadCluster(options, io);
  writeOutput(options.output, `${printableJson(snapshot)}\n`, io);
  io.stderr.write(
    `Snapshot ${snapshot.digest}. Nodes: ${snapshot.nodes.length}. Workloads: ${snapshot.workloads.length}.\n`,
  );
  return EXIT.passed;
}
