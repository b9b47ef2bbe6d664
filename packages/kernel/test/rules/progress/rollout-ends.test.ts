import { describe } from 'vitest';
import { DB, does, nodes, proves, refutes, restart, statefulSet, WEB, wait, web } from '../../support.js';

const db = (options) => statefulSet('db', { on: ['n1', 'n2'], ...options });

describe.each([
  ['paused', WEB, web(['n1', 'n2'], { paused: true }), web(['n1', 'n2'])],
  ['on-delete', DB, db({ onDelete: true }), db()],
  ['partition', DB, db({ partition: 1 }), db()],
])('a rollout', (reason, object, held, free) => {
  const steps = [restart(object), wait()];
  refutes(`one that is held: ${reason}`, [nodes(2), held], steps, [does(1, `progress: ${reason}`, object)]);
  proves(`its twin: ${reason}`, [nodes(2), free], steps);
});
