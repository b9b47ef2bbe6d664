import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import type { Lab } from './lab.js';

/** A path to the lab's API server that a test can break. */
export interface Link {
  /** Of the user `operator`, through this link. */
  kubeconfig: string;
  /** Drops every connection, and each new one until `mend`. */
  cut(): void;
  mend(): void;
  close(): void;
}

export async function openLink({ plane, kubeconfig }: Lab): Promise<Link> {
  const sockets = new Set<Socket>();
  let isCut = false;
  const server = createServer((client) => {
    if (isCut) return void client.destroy();
    const upstream = connect(plane.port, '127.0.0.1');
    for (const [from, to] of [
      [client, upstream],
      [upstream, client],
    ] as const) {
      sockets.add(from);
      from
        .on('error', () => {})
        .on('close', () => to.destroy())
        .pipe(to);
    }
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { user } = JSON.parse(readFileSync(kubeconfig, 'utf8')).users[0];
  const cut = (): void => {
    isCut = true;
    for (const socket of sockets) socket.destroy();
    sockets.clear();
  };
  return {
    kubeconfig: plane.writeKubeconfig('operator', user, (server.address() as AddressInfo).port),
    cut,
    mend: () => {
      isCut = false;
    },
    close: () => {
      cut();
      server.close();
    },
  };
}
