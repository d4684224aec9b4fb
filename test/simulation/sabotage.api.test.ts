import { afterEach, expect, test, vi } from 'vitest';
import * as precondition from '../../src/server/engine/precondition.js';
import { useServer } from '../support/server.js';
import { simulate } from './simulate.js';
import { simulatedApi } from './world.js';

// The simulation is worth something only if it can fail. Each test breaks the server from outside.
const server = useServer({ api: simulatedApi });

afterEach(() => {
  vi.restoreAllMocks();
});

/** Puts `push(actor, request, real)` in the place of the server's own. */
function patchPush(push) {
  const real = server.kernel.push;
  vi.spyOn(server.kernel, 'push').mockImplementation((actor, request) =>
    push(actor, request, real),
  );
}

async function firstFailure(parameters) {
  const given = { numRuns: 40, seed: 1, endOnFailure: true, ...parameters };
  // A restart would undo the patch.
  const { report } = await simulate({ ...server, restart() {} }, given);
  expect(report.failed, 'the simulation noticed nothing').toBe(true);
  return { message: report.errorInstance.message, path: report.counterexamplePath };
}

test('it fails when the server forgets what a repeated mutation did', async () => {
  patchPush(async (actor, request, real) => {
    for (const { id } of request.mutations)
      await server.sql('delete from pawl.outcomes where id = $1::uuid', id);
    return real(actor, request);
  });
  expect((await firstFailure()).message).toMatch(
    /^G5: a write took effect(, and its| twice)|^G10: a lost write both took effect/,
  );
});

test('it fails when the server swaps two mutations of a push', async () => {
  const swapped = ([a, b, ...rest]) => [{ ...b, seq: a.seq }, { ...a, seq: b.seq }, ...rest];
  patchPush(async (actor, request, real) => {
    if (request.mutations.length < 2) return real(actor, request);
    const answer = await real(actor, { ...request, mutations: swapped(request.mutations) });
    return { ...answer, results: swapped(answer.results) };
  });
  expect((await firstFailure()).message).toMatch(/^G5: writes took effect out of order/);
});

test('it fails when the server says that it has applied a lost write again, and has not', async () => {
  patchPush(async (actor, request, real) => {
    const isLost = ({ resent }) => resent && !resent.refusedAs;
    const mutations = request.mutations.map((mutation) =>
      isLost(mutation) ? { ...mutation, tooLarge: true } : mutation,
    );
    const answer = await real(actor, { ...request, mutations });
    const results = answer.results.map((result, index) =>
      isLost(request.mutations[index])
        ? { seq: result.seq, id: result.id, outcome: 'applied' }
        : result,
    );
    return { ...answer, results };
  });
  expect((await firstFailure()).message).toMatch(/^G10: a lost \w+ neither came back/);
});

test('it fails when the server compares no versions, and the seed replays that', async () => {
  vi.spyOn(precondition, 'preconditionProblem').mockReturnValue(undefined);
  const failure = await firstFailure();
  expect(failure.message).toMatch(/^G1: an edit replaced what its author had not seen/);
  expect(await firstFailure({ numRuns: 1, path: failure.path })).toEqual(failure);
});
