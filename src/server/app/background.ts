import type { FastifyBaseLogger } from 'fastify';
import { maintenanceDeadlineMs } from '../db/deadlines.js';
import { startWorker, type Worker } from '../features/jobs/worker.js';
import { keepingFor, prune, pruneJob, schedulePruning } from '../features/pruning/prune.js';
import { channel } from '../schema/triggers.js';
import type { Kernel } from './kernel.js';

const upkeepEveryMs = 600_000;

/** What a server does beside answering requests: it listens for signals and runs jobs. */
export async function startBackground(kernel: Kernel, log: FastifyBaseLogger): Promise<Worker> {
  const { db } = kernel.store;
  const warn = (err: unknown) => log.warn({ err }, 'upkeep failed');

  await db.listen(channel, kernel.hub.receive, kernel.hub.closeStreams);

  const keeping = keepingFor(kernel.retentionMs);
  const pruning = {
    name: pruneJob,
    run: () => prune(db, keeping),
    timeoutMs: maintenanceDeadlineMs,
  };
  const runners = [...kernel.modules.flatMap((module) => module.jobs ?? []), pruning];
  await schedulePruning(db);
  const timer = setInterval(() => schedulePruning(db).catch(warn), upkeepEveryMs).unref();

  const worker = startWorker(db, { runners, contextOf: kernel.contextOf, log });
  return {
    wake: worker.wake,
    stop() {
      clearInterval(timer);
      return worker.stop();
    },
  };
}
