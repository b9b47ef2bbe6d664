import { nameOf } from '@planproof/kernel';
import { namespaceOf, podsOf } from '../inventory.js';
import type { Blocker } from '../proposal.js';
import { subjectsOf } from '../propose/symptoms.js';
import type { Site, Task } from '../propose/task.js';

/** The task's nodes that a blocker is about: itself, or those that hold its pods. */
export function hostsOf({ sites, workloads }: Task, blocker: Blocker): Site[] {
  const { object } = blocker;
  if (object.startsWith('node/')) return sites.filter(({ node }) => node.name === nameOf(object));
  const named = subjectsOf(blocker).flatMap((subject) => workloads.get(subject) ?? []);
  if (named.length > 0) return sites.filter(({ residents }) => named.some((workload) => residents.has(workload)));
  return sites.filter(({ residents, index }) =>
    [...residents].some((workload) =>
      podsOf(workload).some(
        ({ node, name }) => node === index && object === `pod/${namespaceOf(workload.object)}/${name}`,
      ),
    ),
  );
}
