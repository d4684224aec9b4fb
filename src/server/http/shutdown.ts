import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { FastifyInstance } from 'fastify';

export interface ShutdownSettings {
  /** How long a server that is told to stop serves on, with /health failing. */
  drainSeconds: number;
  /** How long it then waits for requests in flight. */
  stopSeconds: number;
}

const sweepEveryMs = 50;

/**
 * Makes `close()` serve on while a balancer notices, then end each connection as soon as it has
 * nothing in flight, and the rest at a deadline. Node closes idle connections only once.
 */
export function closeGracefully(
  app: FastifyInstance,
  { drainSeconds, stopSeconds }: ShutdownSettings,
) {
  const { server } = app;
  const sockets = new Set<Socket>();
  server.on('connection', (socket) => {
    sockets.add(socket);
    socket.once('close', () => sockets.delete(socket));
  });
  app.addHook('preClose', async () => {
    if (!server.listening) return;
    await sleep(drainSeconds * 1000);
    const deadlineMs = performance.now() + stopSeconds * 1000;
    const timer = setInterval(() => {
      server.closeIdleConnections();
      // Node does not count a connection as idle before its first request.
      for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
      if (performance.now() > deadlineMs) server.closeAllConnections();
    }, sweepEveryMs).unref();
    server.once('close', () => clearInterval(timer));
  });
}

/** Closes on SIGINT or SIGTERM. The same signal again ends the process at once. */
export function closeOnSignals(
  app: FastifyInstance,
  { drainSeconds, stopSeconds }: ShutdownSettings,
) {
  const giveUp = () => {
    app.log.error('a job or a query did not end in time; another server will run the job again');
    process.exit(1);
  };
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.once(signal, () => {
      setTimeout(giveUp, (drainSeconds + stopSeconds + 5) * 1000).unref();
      void app.close();
    });
  }
}
