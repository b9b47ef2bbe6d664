// Fails a node or a zone in the lab, and holds what happens against the survey's answer.
import { isTerminating } from '@planproof/cluster';
import { nameOf } from '@planproof/kernel';
import type { Loss } from '@planproof/planner';
import type { Lab } from '@planproof/testkit/lab';

export interface Aftermath {
  /** They had a ready pod, and for a time had none. */
  down: string[];
  /** They gained a pod that no node takes. */
  pending: string[];
  /** They end with fewer ready pods, as a StatefulSet does, which makes no new one. */
  short: string[];
}

/** `domain` is `node/NAME` or `zone/NAME`. */
export async function failDomain(lab: Lab, domain: string): Promise<Aftermath> {
  const unscheduled = (object: string): number =>
    lab.pods.ofWorkload(object).filter((pod) => !pod.spec?.nodeName && !isTerminating(pod)).length;
  const { lowestReady, stop } = lab.record();
  const before = Object.keys(lowestReady)
    .sort()
    .map((object) => ({ object, ready: lab.pods.readyCount(object), pending: unscheduled(object) }));
  await (domain.startsWith('zone/') ? lab.failZone(nameOf(domain)) : lab.failNodes([nameOf(domain)]));
  // A quiet moment is not yet the end: a ReplicaSet's controller may be behind with its replacements.
  const isReplaced = ({ object, ready, pending }: (typeof before)[number]): boolean =>
    object.startsWith('statefulset/') ||
    lab.pods.ofWorkload(object).filter((pod) => !isTerminating(pod)).length >= ready + pending ||
    lab.mirror
      .list('ReplicaSet')
      .some((set) => isRefused(set) && nameOf(object).startsWith(`${set.metadata.namespace}/`));
  await lab.until(() => before.every(isReplaced), 'a replacement for each lost pod');
  await lab.rest();
  stop();
  const those = (test: (one: (typeof before)[number]) => boolean): string[] =>
    before.filter(test).map(({ object }) => object);
  return {
    down: those(({ object, ready }) => ready > 0 && lowestReady[object] === 0),
    pending: those(({ object, pending }) => unscheduled(object) > pending),
    short: those(({ object, ready }) => lab.pods.readyCount(object) < ready),
  };
}

/** A quota or admission refuses its new pods. */
const isRefused = ({ status }: { status?: { conditions?: { type: string }[] } }): boolean =>
  status?.conditions?.some(({ type }) => type === 'ReplicaFailure') ?? false;

/** `down` must be exact. `stranded` says "can", so it may name more. */
export function mistakesOf({ down, stranded }: Loss, seen: Aftermath): string[] {
  const beyond = (some: string[], others: string[]): string[] => some.filter((object) => !others.includes(object));
  return [
    ...beyond(seen.down, down).map((object) => `${object} went down, and is not in down`),
    ...beyond(down, seen.down).map((object) => `${object} stayed up, and is in down`),
    ...beyond([...new Set([...seen.pending, ...seen.short])], stranded).map(
      (object) => `${object} did not come back, and is not in stranded`,
    ),
  ];
}
