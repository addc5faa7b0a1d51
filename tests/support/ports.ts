import { once } from 'node:events';
import { type AddressInfo, createServer, type Server } from 'node:net';

const usedPorts = new Set<number>();

/** Listens on loopback. No port is used twice, so a browser has nothing stored for the origin. */
export async function listenOnFreshPort(server: Server): Promise<number> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  if (usedPorts.has(port)) {
    server.close();
    return listenOnFreshPort(server);
  }
  usedPorts.add(port);
  return port;
}

/** For a program that cannot pick its own. */
export async function findFreePort(): Promise<number> {
  const server = createServer();
  const port = await listenOnFreshPort(server);
  await once(server.close(), 'close');
  return port;
}
