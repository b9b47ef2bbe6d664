import type { UpgradeProgress } from '@planproof/executor';
import type { ProgressView } from '../apply/progress.js';
import { some } from '../apply/result.js';

function timeLeft(seconds: number | undefined): string {
  if (seconds === undefined) return '';
  if (seconds < 90) return `, about ${Math.max(10, 10 * Math.round(seconds / 10))} s left`;
  return seconds < 7200
    ? `, about ${Math.round(seconds / 60)} min left`
    : `, about ${(seconds / 3600).toFixed(1)} h left`;
}

/** One lasting line for each wave, and what it waits for. A wave has too many steps for a line each. */
export function waveProgress(view: ProgressView): (progress: UpgradeProgress) => void {
  let shown = '';
  return ({ nodes, nodesDone, wave, secondsLeft, step, waitingFor }) => {
    const status = `${nodesDone} of ${nodes} nodes done${timeLeft(secondsLeft)}`;
    const between = step ? 'Bringing the cluster to rest' : 'Between waves';
    const phase = wave ? `Wave ${wave.number}: ${some(wave.nodes)}` : between;
    if (phase !== shown) view.head(`${phase} (${status})`);
    shown = phase;
    view.wait(waitingFor ?? step?.waitingFor, step?.workloads ?? [], [`  ${status}`]);
  };
}
