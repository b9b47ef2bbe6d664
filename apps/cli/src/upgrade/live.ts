import { upgrade } from '@planproof/executor';
import { printable } from '@planproof/input';
import type { Snapshot } from '@planproof/kernel';
import { forecastReport, upgradeReport } from '@planproof/report';
import { PROGRESS, tell } from '@planproof/report/messages';
import { commandOption } from '../apply/change.js';
import { attended, questionOf, settingsOf } from '../apply/operator.js';
import { ProgressView } from '../apply/progress.js';
import { warnOfPolicySlips } from '../check/suggestions.js';
import { EXIT, type Io } from '../frame/io.js';
import { loadPolicy } from '../load/policy-file.js';
import type { Call } from '../table/index.js';
import { hasTerminal } from '../terminal/ask.js';
import { printJson, printReport } from '../terminal/print.js';
import { nodesToUpgrade, widthOf } from './dry-run.js';
import { waveProgress } from './progress.js';

export interface UpgradeCall {
  args: string[];
  options: Call<'upgrade'>['options'];
}

/** `planproof upgrade` on the live cluster. Returns the exit code. */
export async function runUpgrade({ args, options }: UpgradeCall, io: Io): Promise<number> {
  const { resume, retire, parallel, selector } = options;
  const maintain = commandOption(options.maintain);
  // A slip must not wait for a large cluster to load.
  widthOf(parallel, 1);
  const policy = await loadPolicy(options.policy, io);
  const settings = { ...(await settingsOf(options, io)), policy, maintain };
  const { context, server } = settings.cluster;
  const isJson = options.format === 'json';
  const view = new ProgressView(io.stderr);
  const question = questionOf(`${resume ? 'Resume' : 'Run'} this upgrade`, settings);
  const onStop = tell(PROGRESS.stopsUpgrade);

  const result = await attended({ question, onStop, view }, io, (attendance) =>
    upgrade({
      ...settings,
      ...attendance,
      nodes: resume && selector === undefined ? args : (snapshot: Snapshot) => nodesToUpgrade(snapshot, args, selector),
      parallel: parallel === undefined ? undefined : (count) => widthOf(parallel, count),
      resume,
      retire,
      acceptDowntime: options['accept-downtime'],
      acceptDataLoss: options['accept-data-loss'],
      onSnapshot: (snapshot) => warnOfPolicySlips(policy, snapshot, io),
      onForecast(forecast, past) {
        const report = forecastReport({ forecast, past, cluster: { context, server } });
        // A person who is asked must see the forecast, wherever the result goes.
        if (hasTerminal(io) && (isJson || !io.stdout.isTTY)) printReport(report, 'text', { ...io, stdout: io.stderr });
        if (!isJson) printReport(report, 'text', io);
      },
      onProgress: waveProgress(view),
      onSetback: (reason) => view.print(`${printable(`  ${tell(PROGRESS.setback, { reason })}`)}\n`),
    }),
  );
  if (isJson) printJson(result, io);
  else {
    io.stdout.write('\n');
    printReport(upgradeReport({ result, cluster: { context, server } }), 'text', io);
  }
  return result.outcome === 'done' ? EXIT.passed : EXIT.failed;
}
