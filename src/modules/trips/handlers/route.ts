import { type Db, type Handlers, read, Streamed, timeBudget } from 'pawl/server';
import type { operations } from '../../../generated/schema.js';
import { loadChunks } from '../geometry.js';
import { writeGpx } from '../gpx/write-gpx.js';
import { type Trip, trips } from '../kinds.js';
import { Course, type RoutePoint } from '../rules/course.js';
import { routeOf, totalsOf } from '../rules/stage.js';
import { Tape } from '../rules/tape.js';

const BLOCK_CHARS = 64 * 1024;

async function pointsOf(trip: Trip, db: Db): Promise<Iterable<RoutePoint>> {
  const route = routeOf(trip.stages);
  return new Course(new Tape(await loadChunks(db, trip, route), trip.tapeEnd), route).points();
}

/** Gathers pieces into blocks, and lets other requests run between them. */
async function* inBlocks(pieces: Iterable<string>): AsyncGenerator<string> {
  // A pause costs a stream almost nothing, so the budget is small.
  const pause = timeBudget(2);
  let block = '';
  for (const piece of pieces) {
    block += piece;
    if (block.length < BLOCK_CHARS) continue;
    yield block;
    block = '';
    await pause();
  }
  yield block;
}

function* routeJson({ version, stages }: Trip, route: Iterable<RoutePoint>): Generator<string> {
  const { distance, elevation } = totalsOf(stages);
  yield `{"version":${version},"distance":${distance},"elevation":${elevation},"points":[`;
  const gaps: number[] = [];
  let index = 0;
  for (const { point, opensSegment } of route) {
    if (opensSegment && index > 0) gaps.push(index);
    yield (index++ > 0 ? ',' : '') + JSON.stringify(point);
  }
  yield `],"gaps":[${gaps}]}`;
}

export const routeHandlers = {
  getTripRoute: read({
    record: ({ params }) => trips.read(params.tripId),
    query: async (_, trip, db) => new Streamed(inBlocks(routeJson(trip, await pointsOf(trip, db)))),
  }),

  exportTripGpx: read({
    record: ({ params }) => trips.read(params.tripId),
    query: async (_, trip, db) =>
      new Streamed(inBlocks(writeGpx(trip, await pointsOf(trip, db))), `${trip.title}.gpx`),
  }),
} satisfies Handlers<operations>;
