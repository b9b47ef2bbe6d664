import { survey } from '@planproof/planner';
import { surveyReport } from '@planproof/report';
import { toSnapshot } from '@planproof/snapshot';
import { EXIT, type Io } from '../frame/io.js';
import { printJson, printReport, type ReportFormat } from '../terminal/print.js';
import { namespaceObject, node, service } from './shop.js';

const ZONES = ['a', 'a', 'b', 'b', 'c', 'c'];

/** Each workload has one flaw that a real cluster has too, but for the first. */
export const objects: object[] = [
  namespaceObject,
  ...ZONES.map((zone, index) => node(`n${index + 1}`, { 'topology.kubernetes.io/zone': zone })),
  ...service('checkout', ['n1', 'n3', 'n5']),
  ...service('cart', ['n1', 'n2']),
  ...service('search', ['n3']),
  ...service('ledger', ['n4', 'n5', 'n6'], { budget: { maxUnavailable: 0 }, strategy: { type: 'Recreate' } }),
  ...service('reports', ['n2', 'n6'], { podSpec: { nodeSelector: { disk: 'ssd' } } }),
];

export function demoSurvey(format: ReportFormat | 'json' | undefined, io: Io): number {
  const result = survey({ snapshot: toSnapshot(objects) });
  const isText = format === undefined || format === 'text';
  if (isText) io.stdout.write('A shop runs on six nodes in three zones, and all of its pods are ready.\n\n');
  if (format === 'json') printJson(result, io);
  else printReport(surveyReport({ survey: result, isLive: true, isLong: true }), format, io);
  if (isText) io.stdout.write('\nFor your own cluster, run `planproof survey`. It only reads.\n');
  return EXIT.passed;
}
