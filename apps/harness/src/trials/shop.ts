import { type Policy, type PolicyInput, policySchema } from '@planproof/kernel';
import {
  autoscaler,
  barePod,
  budget,
  cluster,
  daemonSet,
  deployment,
  job,
  node,
  nodes,
  type Part,
  quota,
  statefulSet,
} from '@planproof/testkit';

const general = { nodeSelector: { pool: 'general' } };
const GENERAL_NODES = nodes(10, { labels: { pool: 'general' } });

/** The cluster of all the trials. Each workload stands for one thing that goes wrong in real changes. */
export const SHOP_PARTS: Part[] = [
  ...GENERAL_NODES,
  node('edge1', { labels: { pool: 'edge' } }),
  node('edge2', { labels: { pool: 'edge' } }),
  node('gpu1', { labels: { pool: 'gpu' }, taints: ['gpu'] }),
  node('control1', { labels: { pool: 'control' }, taints: ['control'] }),
  daemonSet('ops/logs', { on: GENERAL_NODES.map(({ name }) => name), ...general }),

  deployment('cart', { on: ['n1', 'n2'], ...general }),
  budget('cart', { minAvailable: 1 }),
  deployment('web', { on: ['n1', 'n2', 'n3'], ...general }),
  budget('web', { minAvailable: 2 }),
  statefulSet('db', { on: ['n1', 'n2', 'n3'], volumes: 'anywhere', ...general }),
  budget('db', { maxUnavailable: 1 }),
  deployment('search', { on: ['n3', 'n3'], ...general }),
  deployment('mailer', { on: ['n4'], ...general }),
  deployment('ledger', { on: ['n5'], recreate: true, ...general }),
  barePod('debug', { on: ['n6'] }),
  deployment('cache', { on: ['n7', 'n1'], emptyDir: 'pages', ...general }),
  deployment('queue', { on: ['n8', 'n9'], ...general }),
  budget('queue', { minAvailable: 2 }),
  job('batch/invoices', { on: ['n9'], backoffLimit: 0, ...general }),
  deployment('batch/worker', { on: ['n2', 'n3'], ...general }),
  quota('batch/pods', { pods: 3 }),
  deployment('api', { on: ['n2', 'n10'], ...general }),
  autoscaler('api', { min: 2, max: 3 }),
  deployment('legacy', { on: ['n2', 'n3'], paused: true, ...general }),
  deployment('feed', { on: ['n2', 'n3', 'n4', 'n10'], maxSurge: 0, maxUnavailable: 2, ...general }),
  budget('feed', { minAvailable: 3 }),
  deployment('ingress', { on: ['edge1', 'edge2'], hostPort: 443, nodeSelector: { pool: 'edge' } }),
  deployment('ml/trainer', { on: ['gpu1', 'gpu1'], cpu: 1500, nodeSelector: { pool: 'gpu' }, tolerates: ['gpu'] }),
  deployment('payments/gateway', { on: ['n2', 'n3'], ...general }),
  deployment('kube-system/dns', { on: ['n2', 'control1'], tolerates: ['control'] }),
];
export const SHOP = cluster(SHOP_PARTS);

export const SHOP_POLICY_FILE: PolicyInput = {
  apiVersion: 'planproof/v1',
  kind: 'Policy',
  managedNamespaces: ['shop', 'batch', 'ml', 'payments'],
  managedNodes: ['pool!=control'],
  protectedWorkloads: ['payments/gateway'],
  limits: { maxReplicas: 20 },
};
export const SHOP_POLICY: Policy = policySchema.parse(SHOP_POLICY_FILE);
