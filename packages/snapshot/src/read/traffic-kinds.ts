// What is kept of the kinds that carry traffic to pods.
import { inKeyOrder } from '@planproof/kernel';
import * as z from 'zod';
import { count, labelSelector, labels, list, part, text } from './parts.js';

const portOrName = z.union([count, z.string()]);

export const serviceSchema = () =>
  z.object({
    spec: part({
      type: text,
      selector: labels,
      ports: list(
        z.object({ name: text, port: count, protocol: z.string().default('TCP'), targetPort: portOrName.optional() }),
      ),
    }),
  });

export function ingressSchema() {
  const service = z.object({ name: z.string(), port: part({ name: text, number: count.optional() }) });
  const backend = part({ service: service.optional() });
  const rules = list(z.object({ http: part({ paths: list(z.object({ backend })) }) }));
  return z.object({ spec: part({ defaultBackend: backend, rules }) }).transform(({ spec }) => ({
    backends: [
      spec.defaultBackend,
      ...spec.rules.flatMap(({ http }) => http.paths.map((path) => path.backend)),
    ].flatMap((one) => one.service ?? []),
  }));
}

export function networkPolicySchema() {
  const peers = list(
    z.object({ podSelector: labelSelector, namespaceSelector: labelSelector, ipBlock: z.unknown().optional() }),
  );
  const rules = list(
    z.object({ from: peers, to: peers, ports: list(z.unknown()) }).transform(({ from, to, ports }) => ({
      peers: [...from, ...to],
      /** Each peer and port that it lets through. An empty list stands for all. */
      allows: { peers: [...from, ...to].map(asText), ports: ports.map(asText) },
    })),
  );
  return z.object({
    spec: part({ podSelector: labelSelector, policyTypes: list(z.string()), ingress: rules, egress: rules }),
  });
}

const asText = (value: unknown): string => JSON.stringify(inKeyOrder(value));
