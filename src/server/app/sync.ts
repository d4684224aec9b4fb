import type { operations } from '../../protocol/generated/kernel.js';
import { Refusal } from '../../protocol/index.js';
import { databaseFailure, databaseOutage, wasRefused } from '../db/errors.js';
import { refreshAll, refreshFailed } from '../features/replicas/refresh.js';
import { action, type Handlers } from '../model/handlers.js';
import { Serialized } from '../model/operation-io.js';
import type { Kernel } from './kernel.js';

/** A device's whole sync in one request: its push, and then the pages of its replicas. */
export const syncHandlers = (late: () => Kernel): Handlers<operations> => ({
  push: action(async ({ actor, body }, { bodyBytes, beforePage }) => {
    const kernel = late();
    const { mayRead, ...pushed } = await kernel.push(actor, body, bodyBytes);
    const answer = { ...pushed, nonce: body.nonce };
    if (!body.refresh || !mayRead || pushed.stalled) return answer;
    const output = kernel.endpoints.find(({ builtInId }) => builtInId === 'push')?.outputs[0];
    try {
      await beforePage();
      const pages = await refreshAll(kernel, actor, body.refresh);
      return new Serialized(`${output?.serialize(answer).slice(0, -1)},${pages}}`);
    } catch (err) {
      // The outcomes must reach the device all the same.
      if (body.mutations.length === 0) throw err;
      if (err instanceof Refusal) return { ...answer, refreshProblem: err.problem };
      if (databaseFailure(err) && !wasRefused(err))
        return { ...answer, refreshProblem: databaseOutage() };
      kernel.log.error({ err }, 'the replicas could not be read');
      return { ...answer, refreshProblem: refreshFailed };
    }
  }),
});
