// Nodes that made a wave stop are left for later, then tried alone, and at last given up. So every upgrade ends.
import { isReady, type Pod, staysOnNode } from '@planproof/cluster';
import type { Session } from '../session.js';
import type { Stop } from '../stop.js';

const DEFERRED = 2;
const GIVEN_UP = 4;

export class Setbacks {
  readonly #nodes = new Map<string, { weight: number; reason: string }>();

  /** The nodes that still hold a pod of a workload that did not come to rest are to blame. If none does, the wave's are. */
  note(stop: Stop, wave: string[], todo: string[], session?: Session): void {
    const culprits = stop.code === 'timeout' && session ? hostsOfStuck(session, todo) : [];
    for (const node of culprits.length > 0 ? culprits : wave) {
      const weight = (this.#nodes.get(node)?.weight ?? 0) + (culprits.length > 0 ? DEFERRED : 1);
      this.#nodes.set(node, { weight, reason: stop.message });
    }
  }

  /** The nodes to plan from, in turn, each time with the most of them in one wave. */
  turns(nodes: string[], width: number): { candidates: string[]; width: number }[] {
    const between = (least: number, limit: number): string[] =>
      nodes.filter((node) => {
        const weight = this.#nodes.get(node)?.weight ?? 0;
        return weight >= least && weight < limit;
      });
    return [
      { candidates: between(0, DEFERRED), width },
      { candidates: between(DEFERRED, GIVEN_UP), width: 1 },
    ].filter(({ candidates }) => candidates.length > 0);
  }

  reasonOf(node: string): string | undefined {
    return this.#nodes.get(node)?.reason;
  }
}

function hostsOfStuck(session: Session, nodes: string[]): string[] {
  const { pods, run } = session;
  const stuck = new Set([...run.moving.values()].flatMap((it) => (session.unsettled([it]) ? it.workload : [])));
  const mustMove = (pod: Pod): boolean => !staysOnNode(pod) && (isReady(pod) || !!pod.metadata.deletionTimestamp);
  return nodes.filter((node) =>
    pods.onNode(node).some((pod) => mustMove(pod) && stuck.has(pods.workloadOf(pod) ?? '')),
  );
}
