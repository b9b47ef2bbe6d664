import { InputError } from '@planproof/input';
import type { Snapshot } from '@planproof/kernel';
import type { NewNodes } from '@planproof/planner';
import { namedNodes } from './asked-goal.js';

const MOST_NEW_NODES = 5000;

/** Reads `--add-nodes 2:n1,1:n4`. */
export function newNodesOf(values: string | readonly string[] | undefined, snapshot: Snapshot): NewNodes[] {
  const additions = [values ?? []].flat().flatMap((value) =>
    value.split(',').flatMap((part) => {
      const [, count, name] = /^\s*([1-9]\d*)\s*:\s*([^\s:]+)\s*$/.exec(part) ?? [];
      if (name !== undefined)
        return namedNodes(snapshot, [name]).map((node) => ({ count: Number(count), like: node.name }));
      const fix = 'Write COUNT:NODE, such as 2:worker-1 for two nodes like worker-1, in its zone.';
      throw new InputError({ cause: `--add-nodes cannot be "${part}"`, fix });
    }),
  );
  if (additions.reduce((total, { count }) => total + count, 0) <= MOST_NEW_NODES) return additions;
  throw new InputError({ cause: `--add-nodes names more than ${MOST_NEW_NODES} nodes, which no cluster can have` });
}
