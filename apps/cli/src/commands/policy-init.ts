import { EXIT, type Io } from '../frame/io.js';
import { loadCluster } from '../load/cluster.js';
import { draftPolicy } from '../policy/draft.js';
import type { Call } from '../table/index.js';
import { refuseExisting, writeOutput } from '../terminal/output.js';

export async function run({ options }: Call<'policy init'>, io: Io): Promise<number> {
  refuseExisting(options.output, io);
  writeOutput(options.output, draftPolicy(await loadCluster(options, io)), io);
  return EXIT.passed;
}
