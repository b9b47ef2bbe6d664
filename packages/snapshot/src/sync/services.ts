// Which pods each port of a Service sends traffic to: k8s.io/endpointslice/utils.go.
import type { LostTarget, ServicePort } from '@planproof/kernel';
import type { Kept } from '../read/kinds.js';
import { equalTo } from '../read/parts.js';
import type { Container } from '../read/pod-spec.js';
import type { Store } from '../read/store.js';
import { type Blueprint, type DraftWorkload, isLeaving } from '../resolve/drafts.js';
import type { Population } from '../resolve/population.js';
import type { Stage } from './stage.js';

type Service = Kept<'Service'>;
type Port = Service['spec']['ports'][number];

/** A headless Service needs no port. This one stands for its addresses. */
const ANY_PORT: Port = { name: '', port: 0, protocol: 'TCP' };

const declaredBy = ({ specs }: Blueprint): Container['listens'] =>
  specs.flatMap(({ containers, initContainers }) =>
    [...containers, ...initContainers.filter(({ restartPolicy }) => restartPolicy === 'Always')].flatMap(
      (one) => one.listens,
    ),
  );

/** The number that the port's target has in this pod, if the pod declares it. */
function declaredTarget(blueprint: Blueprint, { port, targetPort = port, protocol }: Port): number | undefined {
  const key = typeof targetPort === 'string' ? 'name' : 'containerPort';
  return declaredBy(blueprint).find((one) => one[key] === targetPort && one.protocol === protocol)?.containerPort;
}

/**
 * A pod need not declare a port that is named by number, and is an endpoint even if nothing listens there. So a number
 * that no pod declares counts only while it stays as it is, and one that the pods declare today must stay declared.
 */
function listensOn(blueprint: Blueprint, port: Port, today: { port: Port; pods: Blueprint[] }): boolean {
  const { targetPort = port.port } = port;
  if (port === ANY_PORT || declaredTarget(blueprint, port) !== undefined) return true;
  if (typeof targetPort === 'string' || targetPort !== (today.port.targetPort ?? today.port.port)) return false;
  const own = today.pods.filter(({ group }) => group.workload === blueprint.group.workload);
  const isUndeclared = (one: Blueprint): boolean => declaredTarget(one, today.port) === undefined;
  return declaredBy(blueprint).length === 0 || (own.length > 0 ? own : today.pods).every(isUndeclared);
}

export class Services {
  private forms = 0;

  constructor(
    private readonly population: Population,
    private readonly indexOf: ReadonlyMap<DraftWorkload, number>,
  ) {}

  /** It notes in each blueprint the forms that it serves, so call it before the shapes are made. */
  portsIn(
    { number, before, store }: Stage,
    changed: ReadonlySet<DraftWorkload>,
    namespaces: ReadonlySet<string>,
  ): ServicePort[] {
    return before.all('Service').flatMap((service) => {
      const { namespace, name } = service.metadata;
      if (!namespaces.has(namespace)) return [];
      const next = store.get('Service', name, namespace);
      const [selected, selectedNext] = [this.selectedBy(service), this.selectedBy(next)];
      if (next === service && !selected.some(({ group }) => changed.has(group.workload))) return [];
      const pods = selected.filter(({ stage }) => (stage?.number ?? 0) < number);
      return (service.spec.ports.length > 0 ? service.spec.ports : [ANY_PORT]).map((port) => {
        const isSame = (other: Port): boolean => other.port === port.port && other.protocol === port.protocol;
        const nextPort = next && (port === ANY_PORT ? port : next.spec.ports.find(isSame));
        const serving = selected.filter((one) => listensOn(one, port, { port, pods }));
        const servingNext = nextPort ? selectedNext.filter((one) => listensOn(one, nextPort, { port, pods })) : [];
        const workloads = new Set(
          [...serving, ...servingNext].map(({ group }) => this.indexOf.get(group.workload) ?? 0),
        );
        return {
          object: `service/${namespace}/${name}`,
          port: `${port.port}/${port.protocol}`,
          before: this.formServedBy(serving),
          after: nextPort && this.formServedBy(servingNext),
          workloads: [...workloads],
        };
      });
    });
  }

  private selectedBy(service: Service | undefined): Blueprint[] {
    const selector = equalTo(service?.spec.selector ?? {});
    if (!service || selector.length === 0 || service.spec.type === 'ExternalName') return [];
    return this.population.select([service.metadata.namespace], selector).filter((one) => !isLeaving(one));
  }

  private formServedBy(blueprints: readonly Blueprint[]): number {
    for (const blueprint of blueprints) blueprint.serves = [...(blueprint.serves ?? []), this.forms];
    return this.forms++;
  }
}

function* lostTargetsIn(store: Store, namespaces: ReadonlySet<string>): Generator<LostTarget> {
  for (const { metadata, backends } of store.all('Ingress')) {
    const { namespace, name } = metadata;
    // With this port, the AWS load balancer controller reads the name as that of an action.
    for (const backend of namespaces.has(namespace)
      ? backends.filter(({ port }) => port.name !== 'use-annotation')
      : []) {
      const service = store.get('Service', backend.name, namespace)?.spec;
      const { number, name: portName } = backend.port;
      const isNamed = (port: Port): boolean => (number ? port.port === number : port.name === portName);
      if (service?.type === 'ExternalName' || service?.ports.some(isNamed)) continue;
      const target = {
        object: `service/${namespace}/${backend.name}`,
        ...(service && { name: `${number ?? portName}` }),
      };
      yield { object: `ingress/${namespace}/${name}`, target };
    }
  }
  for (const [kind, kindId] of [
    ['HorizontalPodAutoscaler', 'horizontalpodautoscaler'],
    ['ScaledObject', 'scaledobject.keda.sh'],
  ] as const) {
    for (const { metadata, spec } of store.all(kind)) {
      const [{ namespace }, { kind: targetKind, name }] = [metadata, spec.scaleTargetRef];
      if (!namespaces.has(namespace) || (targetKind !== 'Deployment' && targetKind !== 'StatefulSet')) continue;
      if (store.get(targetKind, name, namespace)) continue;
      yield {
        object: `${kindId}/${namespace}/${metadata.name}`,
        target: { object: `${targetKind.toLowerCase()}/${namespace}/${name}` },
      };
    }
  }
}

/** Only those that the sync causes. */
export function lostTargetsOf({ before, store }: Stage, namespaces: ReadonlySet<string>): LostTarget[] {
  const old = new Set([...lostTargetsIn(before, namespaces)].map((one) => JSON.stringify(one)));
  return [...lostTargetsIn(store, namespaces)].filter((one) => !old.has(JSON.stringify(one)));
}
