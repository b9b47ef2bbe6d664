import { setTimeout as sleep } from 'node:timers/promises';
import { type Call, type Cluster, describeRefusal } from '@planproof/cluster';
import type { KubeObject } from '../index.js';

/** Makes a call that must succeed. Admission works from caches, so it can refuse for a moment what it will accept. */
export async function must<Body = KubeObject>(cluster: Cluster, call: Call): Promise<Body> {
  for (let tries = 1; ; tries++) {
    const answer = await cluster.send<Body>(call);
    if (answer.ok) return answer.body;
    const mayPass = [403, 404, 429, 500].includes(answer.status) && tries < 10;
    if (!mayPass) throw new Error(`${call.method ?? 'GET'} ${call.path}: ${describeRefusal(answer)}`);
    await sleep(100 * tries);
  }
}
