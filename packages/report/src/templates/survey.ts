import type { WordList } from '../language/words.js';

export const words: WordList = {
  nouns: 'answer gate map note part pool risk survey',
  verbs: 'fall/fell judge narrow restart stay',
  others: 'alone planned pending plain stuck unknown up worst',
};

export const SURVEY = {
  title: 'Survey of {nodes} {nodes|node|nodes} and {workloads} {workloads|workload|workloads}',
  notes: 'NOTES',
  narrowed: 'Only {scope}.',
  narrowHint:
    'To see more of one part, name an object, or use `--namespace` or `--selector`. `--format html` has a map.',
  drains:
    'Nodes: `kubectl drain` is Proved for {plain}, {planned} {planned|needs|need} a plan, {blocked} {blocked|is|are} blocked, and {unknown} {unknown|is|are} unknown.',
  risks:
    'Workloads: {down} {down|goes|go} down if one node fails, and {stuck} cannot replace a pod or finish a rollout now.',
  secondReplicas:
    'If {count|it|they} can run two pods, give {count} {count|workload|workloads} a second replica: {names}.',
  secondReplicasGain: 'Then {count|it stays|they stay} up when a node fails.',
} as const;

export const DRAINS = {
  heading: 'DRAIN ONE NODE',
  plain: '`kubectl drain` is Proved for {count} {count|node|nodes}: {names}.',
  planned: '{count} {count|node needs|nodes need} `planproof propose drain`: {names}.',
  atRisk:
    'There, `kubectl drain` is a risk to {count} {count|workload or PodDisruptionBudget|workloads and PodDisruptionBudgets}: {names}.',
  blocked: '{count} {count|node is|nodes are} blocked: {names}.',
  unknown: 'The model cannot judge {count} {count|node|nodes}: {names}.',
  byOthers: 'Only other workloads block {count} of these nodes.',
  causes: 'WHAT BLOCKS A DRAIN',
  map: 'Each node, by zone and pool.',
  none: 'none',
  keys: { plain: '`kubectl drain` is Proved', planned: 'needs a plan', blocked: 'blocked', unknown: 'unknown' },
} as const;

export const LOSSES = {
  heading: 'IF A NODE OR A ZONE FAILS',
  noNodeLoss: 'No workload goes down with one node.',
  nodeLoss: '{count} {count|workload goes|workloads go} down with one node: {names}.',
  worstNode: 'The worst is {object}, which takes {count} down.',
  nodeStranded:
    'After the loss of one node, {count} {count|workload|workloads} can have a pod that does not come back: {names}.',
  noZones: 'No node has a zone label, so the survey cannot judge the loss of a zone.',
  zoneHolds: 'Zone {zone}: no workload goes down.',
  zoneDown: 'Zone {zone}: {count} {count|workload goes|workloads go} down: {names}.',
  zoneStranded: '{count} can have a pod that does not come back: {names}.',
  moreZones: '{count} more {count|zone takes|zones take} the same or fewer down.',
  figure: 'What the loss of each zone takes, of {count} {count|workload|workloads}.',
  keys: {
    lost: 'down, and can stay down',
    down: 'down until a new pod starts',
    stranded: 'up, but a pod can stay Pending',
    up: 'up',
  },
  list: 'Zone {zone}, {what}: {count}',
} as const;

export const STUCK = {
  heading: 'WHAT DOES NOT COME BACK',
  none: 'Each workload can replace its pods and finish a rollout.',
  others: '{count} more {count|is|are} stuck for other causes: {names}.',
  by: '{object} is stuck.',
  aRestart: 'its next restart',
  same: 'The same holds for {count} more: {names}.',
  notJudged: 'The model cannot judge the restart of {count} {count|workload|workloads}: {names}.',
} as const;

export const GATE = {
  heading: 'GATE',
  passes: '{gate} passes.',
  fails: '{gate} fails for {count}: {names}.',
  unknown: '{gate} is unknown for {count}: {names}.',
} as const;
