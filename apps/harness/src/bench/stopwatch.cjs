// Runs a command and writes its milliseconds to descriptor 3. To start a process takes longer the more memory its
// parent holds, so the benchmark, which holds clusters, leaves that to this small one.
const { spawnSync } = require('node:child_process');
const { writeSync } = require('node:fs');

const [limit, file, ...args] = process.argv.slice(2);
const start = process.hrtime.bigint();
const { status, error } = spawnSync(file, args, { stdio: 'inherit', timeout: Number(limit), killSignal: 'SIGKILL' });
writeSync(3, String(Number(process.hrtime.bigint() - start) / 1e6));
if (error) console.error(error.message);
process.exitCode = status ?? 1;
