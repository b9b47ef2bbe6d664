/** A Service port that has a ready endpoint before a sync keeps one. */
import { qualified, type ServicePart, splitName } from '@planproof/testkit';
import { type Form, isInForce, objectOf, ofKind } from './forms.js';
import type { Model } from './model.js';
import { type Breach, controllerOf, initialState, isHealthy, isOutOfService, type Pod, type State } from './state.js';
import { hasLabels } from './template.js';
import type { Workload, World } from './world.js';

export interface ServedPort {
  object: string;
  port: number;
  /** The Service before and after. */
  forms: Form<ServicePart>[];
  /** A target's number says nothing of whether a pod listens there, unless pods declared it and now declare others. */
  isDeclared: boolean;
  backends: Workload[];
}

export function servedPortsOf(world: World): ServedPort[] {
  if (world.writes.length === 0) return [];
  const start = initialState(world);
  const services = ofKind(world.forms, 'Service');
  return services
    .filter((form) => isInForce(start, form) && !world.accepted.includes(objectOf(form.part)))
    .flatMap(({ part }) =>
      Object.keys(part.targets).map((key): ServedPort => {
        const port = Number(key);
        const pods = start.pods.filter((pod) => isEndpoint(pod, part, port, false));
        return {
          object: objectOf(part),
          port,
          forms: services.filter((form) => qualified(form.part.name) === qualified(part.name)),
          isDeclared: pods.every((pod) => pod.template.spec.ports && isEndpoint(pod, part, port, true)),
          backends: [...new Set(pods.map(({ workload }) => workload))],
        };
      }),
    )
    .filter(({ backends }) => backends.length > 0);
}

/** FindPort in k8s.io/endpointslice: a named target is looked up in each pod. */
function isEndpoint(pod: Pod, service: ServicePart, port: number, mustBeDeclared: boolean): boolean {
  const { labels, spec } = pod.template;
  const target = service.targets[port];
  if (target === undefined || !isHealthy(pod) || !hasLabels(labels, service.selector)) return false;
  if (pod.workload.namespace !== splitName(service.name).namespace) return false;
  if (typeof target === 'string') return !!spec.ports?.[target];
  return !mustBeDeclared || !spec.ports || [...Object.values(spec.ports), spec.hostPort].includes(target);
}

function isServed(state: State, { forms, port, isDeclared }: ServedPort): boolean {
  const service = forms.find((form) => isInForce(state, form))?.part;
  return !!service && state.pods.some((pod) => isEndpoint(pod, service, port, isDeclared));
}

/** After a pod of `workload` went, or with none given, after a write. */
export function lostEndpoint({ servedPorts }: Model, state: State, workload?: Workload): Breach | undefined {
  const isExcused = ({ backends }: ServedPort): boolean =>
    (workload && isOutOfService(state, workload)) ||
    backends.some((each) => each.mayHaveDowntime || each.mayScaleToZero);
  const lost = servedPorts.find((served) => !isServed(state, served) && !isExcused(served));
  return lost && { rule: 'endpoints', object: lost.object };
}

/** Downtime ends. Only a port whose workload is given up may be left with no endpoint. */
export function endpointLostForGood({ servedPorts }: Model, state: State): Breach | undefined {
  const isGivenUp = (workload: Workload): boolean => controllerOf(state, workload).replicas === 0;
  const lost = servedPorts.find((served) => !isServed(state, served) && !served.backends.some(isGivenUp));
  return lost && { rule: 'endpoints', object: lost.object };
}
