import * as fc from 'fast-check';
import { inMemory } from './device.js';
import { deviceSteps, signIn } from './device-steps.js';
import { failOver, startLag } from './failover-steps.js';
import { checkDevice } from './invariants.js';
import { checkHistory } from './model.js';
import { scenario } from './scenario.js';
import { createWorld } from './world.js';
import { writeSteps } from './write-steps.js';

const steps = { ...writeSteps, ...deviceSteps };

/** A call that never settles is a failure with a seed, like any other. */
function unlessStuck(what, work) {
  let timer;
  const stuck = new Promise((_, reject) => {
    timer = setTimeout(() => reject(new Error(`It is stuck in ${JSON.stringify(what)}.`)), 30_000);
  });
  return Promise.race([work, stuck]).finally(() => clearTimeout(timer));
}

function actorOf(world, device, tabIndex = 0) {
  const tab = device.tabs[tabIndex];
  return { world, device, tab, client: tab.client };
}

async function takeTurn(world, turn) {
  const device = world.devices[turn.device];
  const actor = actorOf(world, device);
  if (['locked', 'sign_in_needed'].includes(actor.client.status().state)) {
    device.online = true;
    await signIn(actor, device.user);
  }
  for (const step of turn.steps) {
    device.diskFailsAfter = step.diskFailsAfter;
    await unlessStuck(step, steps[step.do](actorOf(world, device, step.tab), step));
    device.diskFailsAfter = undefined;
    await checkDevice(world, device);
    world.reached('steps');
  }
}

/** The faults end. Each user comes back to each device, and then all tabs must agree with the server. */
async function heal(world) {
  const sync = (actor) => steps.sync(actor, { faults: [] });
  for (const device of world.devices) {
    const actor = actorOf(world, device);
    device.online = true;
    await steps.deliverLate(actor);
    for (const user of world.users.keys()) {
      await signIn(actor, user);
      await sync(actor);
      for (const { mutationId, problem } of actor.client.refused())
        world.writes.find((write) => write.mutationId === mutationId).refusal = problem.code;
    }
  }
  for (const device of world.devices)
    for (const tabIndex of device.tabs.keys()) await sync(actorOf(world, device, tabIndex));
}

/** What happens to the database before each turn, by the turn's index. */
function timetable(failovers) {
  const idle = (count) => Array.from({ length: count });
  return failovers.flatMap(({ after, lagTurns }) => [
    ...idle(after),
    startLag,
    ...idle(lagTurns - 1),
    failOver,
  ]);
}

async function play(server, { turns, restartServerAt, failovers }, reached, platform) {
  const databaseSteps = timetable(failovers);
  const world = await createWorld(server, reached, platform);
  try {
    for (const device of world.devices) {
      await signIn(actorOf(world, device), 0);
      await device.tabs[0].sync();
      await device.catchUp();
    }
    for (const [index, turn] of turns.entries()) {
      if (index === restartServerAt) {
        await unlessStuck('a restart', server.restart());
        reached('the server restarted');
      }
      await databaseSteps[index]?.(world);
      await takeTurn(world, turn);
    }
    await unlessStuck('the last syncs', heal(world));
    await checkHistory(world);
    reached('runs');
  } finally {
    for (const device of world.devices) await unlessStuck('closing', device.close());
  }
}

/** Plays generated scenarios. Gives fast-check's report, and how often each state was reached. */
export async function simulate(server, parameters, platform = inMemory) {
  const counts = {};
  const reached = (state) => Object.assign(counts, { [state]: (counts[state] ?? 0) + 1 });
  const property = fc.property(scenario, (given) => play(server, given, reached, platform));
  const report = Promise.withResolvers();
  await fc.assert(property, {
    // The caller gets the report of a failure, in place of an error.
    noDefaultPlugins: true,
    // Bias would spend the few runs of a quick check on short scenarios.
    plugins: [fc.unbiased(), () => ({ onAllRunsComplete: report.resolve })],
    ...parameters,
  });
  return { report: await report.promise, counts };
}
