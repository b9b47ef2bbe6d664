import type { UpgradeProgress } from '@planproof/executor';
import { PROGRESS, tell } from '@planproof/report/messages';
import { type ProgressView, some } from '../apply/progress.js';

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
    // The upgrade may end after this, so the time of its other nodes would mislead.
    const isPuttingBack = !wave && step !== undefined;
    const status = tell(PROGRESS.nodesDone, { nodesDone, nodes }) + (isPuttingBack ? '' : timeLeft(secondsLeft));
    const between = tell(isPuttingBack ? PROGRESS.toRest : PROGRESS.between);
    const phase = wave ? tell(PROGRESS.wave, { number: wave.number, nodes: some(wave.nodes) }) : between;
    if (phase !== shown) view.head(`${phase} (${status})`);
    shown = phase;
    view.wait(waitingFor ?? step?.waitingFor, step?.workloads ?? [], [`  ${status}`]);
  };
}
