import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** Stands between a server and its database on loopback, and can make a connection go silent. */
export async function startTcpProxy(databaseUrl: string) {
  const target = new URL(databaseUrl);
  const sockets = new Set<Socket>();
  let silencing: { matches(bytes: Buffer): boolean; done(): void } | undefined;

  const server = createServer({ noDelay: true }, (client) => {
    const database = connect({ port: Number(target.port), host: target.hostname, noDelay: true });
    let isSilent = false;
    client.on('data', (bytes: Buffer) => {
      if (!isSilent && silencing?.matches(bytes)) {
        isSilent = true;
        silencing.done();
        silencing = undefined;
      }
      if (!isSilent) database.write(bytes);
    });
    database.on('data', (bytes) => isSilent || client.write(bytes));
    for (const socket of [client, database]) {
      sockets.add(socket.on('error', () => {}));
      socket.once('close', () => {
        sockets.delete(socket);
        client.destroy();
        database.destroy();
      });
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = new URL(target);
  url.port = String((server.address() as AddressInfo).port);

  return {
    url: url.href,
    /** The next connection that sends `text` passes nothing on from then, and stays open. Resolves at that moment. */
    silenceAt: (text: string) =>
      new Promise<void>((done) => {
        silencing = { matches: (bytes) => bytes.includes(text), done };
      }),
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
