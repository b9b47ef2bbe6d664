import type { WordList } from '../language/words.js';

export const words: WordList = {
  nouns: 'forecast hour minute upgrade wave',
  others: 'about later likely widest',
};

export const FORECAST = {
  title: 'Upgrade forecast: {nodes} {nodes|node|nodes} in {waves} {waves|wave|waves}',
  blockedTitle:
    'Upgrade forecast: {done} of {nodes} {nodes|node|nodes} in {waves} {waves|wave|waves}, {blocked} blocked',
  heading: 'WAVES',
  past: 'The upgrade has done {nodesDone} of its {nodes} {nodes|node|nodes}. This forecast is for the rest.',
  width: 'The widest wave has {widest} {widest|node|nodes}, and `--parallel` permits {parallel}.',
  time: 'The waves take about {time}, if a pod starts in {startSeconds} {startSeconds|second|seconds} and the maintenance takes {maintainSeconds}.',
  timeOfDrains: 'The waves take about {time}, if a pod starts in {startSeconds} {startSeconds|second|seconds}.',
  churn:
    'They move {pods} {pods|pod|pods}, with {restarts} {restarts|restart|restarts} and {spares} temporary {spares|replica|replicas}.',
  onlyFirst:
    'Only the first wave is Proved. The others are a forecast, from a likely place for each pod. The upgrade proves each wave before it runs it.',
  moreWaves: '{count} more {count|wave follows|waves follow}.',
  downtimeHint: 'With `--accept-downtime`, workloads that cannot move with a ready pod go down for a time.',
  dataHint: 'With `--accept-data-loss`, pods lose the data that does not follow them.',
  columns: { wave: 'Wave', nodes: 'Nodes', pods: 'Pods', time: 'Time', names: 'Names' },
  number: '{count}',
  seconds: '{count} seconds',
  minutes: '{count} minutes',
  hours: '{count} hours',
} as const;

/** The harm that the approval of an upgrade covers. */
export const UPGRADE_HARMS = {
  downtime: 'DOWNTIME: {count} {count|workload|workloads} can have no ready pod for a time{where}.',
  deleted: 'LOSS: the upgrade can evict {count} {count|pod|pods} that nothing replaces{where}.',
  dataLoss: 'DATA LOSS: the upgrade can lose the data of {count} {count|workload|workloads}{where}.',
} as const;
