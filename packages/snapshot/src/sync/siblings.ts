// A new pod is its new template, plus what admission added to the live pods, and nothing of the old template.
import { type Amounts, firstOf } from '../quantity.js';
import type { Container, PodSpec } from '../read/pod-spec.js';

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

const isSameAmounts = (a: Amounts, b: Amounts): boolean =>
  a.size === b.size && [...a].every(([name, amount]) => b.get(name) === amount);

/** Whether a webhook, such as the Vertical Pod Autoscaler's, set its size. A limit is the default request. */
const wasResized = ({ resources: live }: Container, { resources: { requests, limits } }: Container): boolean =>
  !isSameAmounts(live.requests, firstOf([requests, limits])) || !isSameAmounts(live.limits, limits);

/** What admission would make of `template`, if it made `sibling` of `oldTemplate`: at each size that it may give it. */
export function rebased(sibling: PodSpec, oldTemplate: PodSpec, template: PodSpec): PodSpec[] {
  const namedIn = (spec: PodSpec, { name }: Container): Container | undefined =>
    [...spec.containers, ...spec.initContainers].find((one) => one.name === name);
  const containersOf = (list: 'containers' | 'initContainers', resized: boolean): Container[] => [
    ...template[list].map((container) => {
      const [live, old] = [namedIn(sibling, container), namedIn(oldTemplate, container)];
      const keepsSize = resized && live && old && !sibling.hasRangeDefaults && wasResized(live, old);
      return keepsSize ? { ...container, resources: live.resources } : container;
    }),
    ...sibling[list].filter((container) => !namedIn(oldTemplate, container) && !namedIn(template, container)),
  ];
  const withAdded = <Item>(of: (spec: PodSpec) => Item[]): Item[] => [
    ...of(template),
    ...of(sibling).filter((item) => !of(oldTemplate).some((old) => isSame(old, item))),
  ];
  // The server writes `matchLabelKeys` into a live pod's terms, so those are told by their place.
  const withAppended = <Term>(of: (spec: PodSpec) => Term[]): Term[] => [
    ...of(template),
    ...of(sibling).slice(of(oldTemplate).length),
  ];
  const setByAdmission = <Key extends keyof PodSpec>(key: Key): PodSpec[Key] =>
    isSame(sibling[key], oldTemplate[key]) ? template[key] : (sibling[key] ?? template[key]);
  const addedSelector = Object.entries(sibling.nodeSelector).filter(([key]) => !(key in oldTemplate.nodeSelector));
  const isSameRuntime = template.runtimeClassName === oldTemplate.runtimeClassName;
  const isSameClass = template.priorityClassName === oldTemplate.priorityClassName;
  const admitted = {
    ...template,
    nodeSelector: { ...template.nodeSelector, ...(isSameRuntime && Object.fromEntries(addedSelector)) },
    nodeAffinity: setByAdmission('nodeAffinity'),
    tolerations: isSameRuntime ? withAdded((spec) => spec.tolerations) : template.tolerations,
    podAffinity: withAppended((spec) => spec.podAffinity),
    podAntiAffinity: withAppended((spec) => spec.podAntiAffinity),
    topologySpreadConstraints: withAppended((spec) => spec.topologySpreadConstraints),
    localVolumes: withAdded((spec) => spec.localVolumes),
    inlineDrivers: withAdded((spec) => spec.inlineDrivers),
    schedulerName: setByAdmission('schedulerName'),
    securityLevel: Math.max(
      template.securityLevel,
      sibling.securityLevel > oldTemplate.securityLevel ? sibling.securityLevel : 0,
    ),
    ...(isSameRuntime && { overhead: sibling.overhead }),
    ...(isSameClass && {
      priority: sibling.priority,
      priorityClassName: sibling.priorityClassName,
      preemptionPolicy: sibling.preemptionPolicy,
    }),
  };
  return [false, true].map((resized) => ({
    ...admitted,
    containers: containersOf('containers', resized),
    initContainers: containersOf('initContainers', resized),
  }));
}
