import type { Snapshot } from '@planproof/kernel';
import type { Forecast, PlannedWave, WaveInput } from '@planproof/planner';
import type { Progress, Settings } from '../options.js';

export interface UpgradeProgress {
  nodes: number;
  nodesDone: number;
  /** The wave under way. Its number counts from 1. */
  wave?: { number: number; nodes: string[] } | undefined;
  /** From the waves so far. Absent until the second. */
  secondsLeft: number | undefined;
  /** The step under way, of a wave or of the way back from one that stopped. */
  step?: Progress | undefined;
  /** What it waits for between waves. */
  waitingFor?: string | undefined;
}

export interface UpgradeOptions extends Omit<Settings, 'onProgress'> {
  /** The nodes, or how to pick them from the live cluster. A resume has those of its upgrade, and refuses others. */
  nodes: string[] | ((snapshot: Snapshot) => string[]);
  /** The most nodes in a wave, or that number from the count of all nodes. Default: 1, or on a resume as before. */
  parallel?: number | ((nodes: number) => number) | undefined;
  /** Leaves each node cordoned and empty. It is maintained only if there is a command. */
  retire?: boolean | undefined;
  acceptDowntime?: boolean | undefined;
  acceptDataLoss?: boolean | undefined;
  resume?: boolean | undefined;
  /** Another planner. None is trusted: the executor proves each wave itself, and holds it to the approval. */
  planWave?: ((input: WaveInput) => PlannedWave) | undefined;
  onSnapshot?: ((snapshot: Snapshot) => void) | undefined;
  /** What the person is asked to approve, and on a resume what came before it. Called before `person.approves`. */
  onForecast?: ((forecast: Forecast, past?: { nodes: number; nodesDone: number; waves: number }) => void) | undefined;
  onProgress?: ((progress: UpgradeProgress) => void) | undefined;
  /** A wave has stopped for this reason, and the upgrade will put its changes back and go on. */
  onSetback?: ((reason: string) => void) | undefined;
}
