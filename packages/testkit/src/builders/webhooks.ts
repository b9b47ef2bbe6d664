import { type KubeObject, object } from './objects.js';
import type { Json } from './parts.js';

/** A webhook `NAME.example` that must admit each new pod, and its Service for the pods of `system/NAME`. */
export function webhook(name: string, fields: Json = {}): KubeObject[] {
  const service = { namespace: 'system', name };
  const rules = [{ apiGroups: [''], operations: ['CREATE'], resources: ['pods'] }];
  const webhooks = [{ name: `${name}.example`, failurePolicy: 'Fail', clientConfig: { service }, rules, ...fields }];
  return [
    object('v1', 'Service', service, { spec: { selector: { app: name } } }),
    object('admissionregistration.k8s.io/v1', 'ValidatingWebhookConfiguration', { name }, { webhooks }),
  ];
}
