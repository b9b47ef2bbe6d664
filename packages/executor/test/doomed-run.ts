// Runs a plan in a process of its own, which kills itself at the first point of the given kinds that it reaches.
import { connect } from '@planproof/cluster';
import { EvidenceLog } from '@planproof/evidence';
import { apply } from '../src/index.js';

const { workspace, killAt, ...options } = JSON.parse(process.argv[2]);
const die = () => process.kill(process.pid, 'SIGKILL');

class DoomedLog extends EvidenceLog {
  override append(entry) {
    const isMade = entry.data.outcomes?.some(({ result, status }) => result === 'made' && status !== undefined);
    if (killAt.includes('write') && isMade) die();
    const record = super.append(entry);
    if (killAt.includes(entry.type) || killAt.includes(entry.data.writes?.[0].field)) die();
    return record;
  }
}

console.log(JSON.stringify(await apply({ ...options, cluster: await connect(), log: new DoomedLog(workspace) })));
