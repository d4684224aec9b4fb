import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Course } from '../../src/modules/trips/rules/course.js';
import { planDetour, rideDetour } from '../../src/modules/trips/rules/detour.js';
import { reshaped } from '../../src/modules/trips/rules/end-points.js';
import { LineWriter, lineThrough } from '../../src/modules/trips/rules/line.js';
import { withLodgingAdded, withLodgingChosen } from '../../src/modules/trips/rules/lodging.js';
import { repace } from '../../src/modules/trips/rules/repace.js';
import { schedule } from '../../src/modules/trips/rules/schedule.js';
import { metresBetween } from '../../src/modules/trips/rules/sphere.js';
import { findRidingStage, withChanged } from '../../src/modules/trips/rules/stage.js';
import {
  straightDay,
  withoutStage,
  withRestDay,
  withStage,
  withStageMoved,
} from '../../src/modules/trips/rules/stage-edits.js';
import { MissingGeometry, Tape } from '../../src/modules/trips/rules/tape.js';
import {
  at,
  distances,
  eastward,
  kmOf,
  plan,
  problemOf,
  routePoints,
  totalClimb,
  totalKm,
} from './routes.js';

/** Three days of 50 km and 100 m. */
const threeDays = () =>
  plan(eastward(150, { eleAt: (km) => km * 2 }), { fatigueFactor: 1, maxDistancePerDay: 60 });
const reshape = (trip, stageId, change, stages = trip.stages) =>
  reshaped(stages, trip.tape, { stageId, newId: trip.newId, ...change });
const inn = (point, id = 'inn') => ({ id, name: 'Inn', address: null, point });

describe('edits without geometry', () => {
  const asServed = () => threeDays().stages.map(({ path: _, ...day }) => day);

  it('merge a deleted stage into the next, or into the previous at the end', () => {
    const days = asServed();
    const merged = { distance: 100, elevation: 200 };
    expect(withoutStage(days, 's1')).toEqual([
      { ...days[1], ...merged, startPoint: days[0].startPoint },
      days[2],
    ]);
    expect(withoutStage(days, 's3')[1]).toEqual({
      ...days[1],
      ...merged,
      endPoint: days[2].endPoint,
    });
  });

  it('keep a rest day where the day before ends', () => {
    const rested = withRestDay(asServed(), 's1', 'rest');
    const placeOf = (days) => {
      const { stages } = schedule({ startDate: null, endDate: null }, days);
      return Math.round(kmOf(stages.find(({ isRestDay }) => isRestDay).startPoint));
    };
    expect(placeOf(rested)).toBe(50);
    expect(placeOf(withStageMoved(rested, 'rest', 2))).toBe(100);
    expect(placeOf(withoutStage(rested, 's1'))).toBe(0);
  });

  it.each([
    ['last_stage', (days) => withoutStage(withRestDay(days.slice(0, 1), 's1', 'rest'), 's1')],
    ['not_found', (days) => withoutStage(days, 'other')],
    ['id_taken', (days) => withRestDay(days, 's1', 's2')],
    ['index_out_of_range', (days) => withStageMoved(days, 's1', 3)],
    ['index_out_of_range', (days) => withStage(days, straightDay('new', at(0), at(1)), 4)],
  ])('refuse with %s', (code, edit) => {
    expect(problemOf(() => edit(asServed())).code).toBe(code);
  });
});

describe('a change of distance', () => {
  it('moves the end that the stage shares with the next', () => {
    const stages = reshape(threeDays(), 's1', { distance: 30 });
    expect(distances(stages)).toEqual([30, 70, 50]);
    expect(stages.map(({ elevation }) => elevation)).toEqual([60, 140, 100]);
    expect(kmOf(stages[1].startPoint)).toBeCloseTo(30, 3);
  });

  it('takes from the previous stage for the last, and splits a sole stage', () => {
    expect(distances(reshape(threeDays(), 's3', { distance: 80 }))).toEqual([50, 20, 80]);
    expect(distances(reshape(plan(eastward(40)), 's1', { distance: 25 }))).toEqual([25, 15]);
  });

  it('is refused when the neighbour would be left nothing', () => {
    const problem = problemOf(() => reshape(threeDays(), 's1', { distance: 100 }));
    expect(problem.detail).toContain('below 100 km');
  });

  it('ends a day before a gap and starts the next after it', () => {
    const writer = new LineWriter();
    for (const km of [0, 10]) writer.add(at(km));
    writer.gap();
    for (const km of [50, 60]) writer.add(at(km));
    const [first, second] = reshape(plan(writer.finish()), 's1', { distance: 10 });
    expect([first.endPoint, second.startPoint, second.distance]).toEqual([at(10), at(50), 10]);
  });

  it('fails rather than guess when its chunks are not loaded', () => {
    const trip = threeDays();
    const tape = new Tape([], trip.tape.end);
    expect(() => reshape({ ...trip, tape }, 's1', { distance: 30 })).toThrow(MissingGeometry);
  });
});

describe('a moved end point', () => {
  it('slides along the route', () => {
    expect(distances(reshape(threeDays(), 's2', { startPoint: at(41) }))).toEqual([41, 59, 50]);
  });

  it('off the route adds a ride out and back, which the next move takes away', () => {
    const trip = threeDays();
    const off = reshape(trip, 's1', { endPoint: at(40, 5) });
    expect(distances(off)).toEqual([45, 65, 50]);
    expect(off[1].startPoint).toEqual(at(40, 5));
    expect(distances(reshape(trip, 's1', { endPoint: at(60) }, off))).toEqual([60, 40, 50]);
  });

  it('lengthens or shortens the route at its two ends', () => {
    expect(distances(reshape(threeDays(), 's3', { endPoint: at(160) }))).toEqual([50, 50, 60]);
    expect(distances(reshape(threeDays(), 's1', { startPoint: at(20) }))).toEqual([30, 50, 50]);
  });

  it('redraws a straight stage', () => {
    const trip = plan([at(0), at(4)]);
    expect(distances(reshape(trip, 's1', { endPoint: at(4, 3) }))).toEqual([5]);
  });

  it('is refused together with a distance', () => {
    const change = { endPoint: at(40), distance: 30 };
    expect(problemOf(() => reshape(threeDays(), 's1', change)).code).toBe('conflicting_fields');
  });
});

describe('lodging', () => {
  it('leaves the cut alone when it is far from the route', () => {
    const { stages, tape } = threeDays();
    const far = at(1, 3000);
    const booked = withLodgingAdded(stages, tape, { stageId: 's1', lodging: inn(far) });
    expect(booked.map(({ distance }) => distance)).toEqual(stages.map(({ distance }) => distance));
    expect([booked[0].endPoint, booked[1].startPoint]).toEqual([far, far]);
  });

  it('becomes the shared end point, until the choice is cleared', () => {
    const { stages, tape } = threeDays();
    const booked = withLodgingAdded(stages, tape, { stageId: 's1', lodging: inn(at(44, 2)) });
    expect(distances(booked)).toEqual([44, 56, 50]);
    expect([booked[0].endPoint, booked[1].startPoint]).toEqual([at(44, 2), at(44, 2)]);
    const cleared = withLodgingChosen(booked, tape, { stageId: 's1', accommodationId: null });
    expect(cleared[0]).toMatchObject({ distance: 44, accommodationId: null, endPoint: { lat: 0 } });
    expect(cleared[1].startPoint).toEqual(cleared[0].endPoint);
  });

  it('on a road ridden twice is met on the pass nearer the end of the day', () => {
    const { stages, tape } = plan([at(0), at(30), at(0), at(-90)], { fatigueFactor: 1 });
    const booked = withLodgingAdded(stages, tape, { stageId: 's1', lodging: inn(at(5, 1)) });
    expect(distances(booked)).toEqual([55, 95]);
  });
});

it('a detour replaces only the stretch around its waypoint', () => {
  const { stages, tape } = threeDays();
  const detour = planDetour(stages[0], tape, at(20, 3));
  expect(detour.via.map((point) => Math.round(kmOf(point)))).toEqual([14, 20, 26]);
  expect(rideDetour(detour, tape).distance).toBeCloseTo(38 + 2 * Math.hypot(6, 3), 2);
});

it('a route of several chunks comes back point for point', () => {
  const points = eastward(300, { points: 10_000, eleAt: (km) => km });
  points.unshift(points[0]);
  const { stages, tape } = plan(points);
  expect(routePoints(tape, stages).map(({ point }) => point)).toEqual(points);
});

it('after any edits the stages add up to the route as measured from its points', async () => {
  const place = fc.tuple(fc.integer({ min: -20, max: 170 }), fc.nat(3)).map(([x, y]) => at(x, y));
  const edits = {
    remove: (_, stages, { stageId }) => withoutStage(stages, stageId),
    move: (_, stages, { stageId, n }) => withStageMoved(stages, stageId, n % stages.length),
    rest: (trip, stages, { stageId }) => withRestDay(stages, stageId, trip.newId()),
    distance: (trip, stages, { stageId, n }) => reshape(trip, stageId, { distance: n }, stages),
    lodge: (trip, stages, { stageId, a }) =>
      withLodgingAdded(stages, trip.tape, { stageId, lodging: inn(a, trip.newId()) }),
    repace: (trip, stages) => repace(stages, trip),
    start: (trip, stages, { stageId, a }) => reshape(trip, stageId, { startPoint: a }, stages),
    end: (trip, stages, { stageId, a }) => reshape(trip, stageId, { endPoint: a }, stages),
    add: (trip, stages, { a, b }) =>
      withStage(stages, {
        ...straightDay(trip.newId(), a, b),
        path: [trip.tape.append([a, b]).span],
      }),
    detour: ({ tape }, stages, { stageId, a }) => {
      const stage = findRidingStage(stages, stageId);
      const detour = planDetour(stage, tape, a);
      return withChanged(stages, { ...stage, ...(detour && rideDetour(detour, tape)) });
    },
  };
  const keepTotal = ['remove', 'move', 'rest', 'distance', 'lodge', 'repace'];
  const kind = fc.constantFrom(...Object.keys(edits));
  const step = fc.record({ kind, pick: fc.nat(), n: fc.nat(90), a: place, b: place });
  const applied = new Set();
  const property = fc.property(fc.array(step, { maxLength: 25, size: 'max' }), (steps) => {
    const trip = threeDays();
    let { stages } = trip;
    for (const next of steps) {
      const before = stages;
      try {
        const stageId = stages[next.pick % stages.length].id;
        stages = schedule(
          trip.settings,
          edits[next.kind](trip, stages, { ...next, stageId }),
        ).stages;
        applied.add(next.kind);
      } catch (error) {
        if (error.problem?.status !== 422) throw error;
      }
      if (!keepTotal.includes(next.kind)) continue;
      expect([totalKm(stages), totalClimb(stages)]).toEqual([totalKm(before), totalClimb(before)]);
    }
    const points = routePoints(trip.tape, stages);
    const stepsM = points.map(({ point, opensSegment }, index) =>
      opensSegment ? 0 : metresBetween(points[index - 1].point, point),
    );
    expect(stepsM.reduce((a, b) => a + b) / 1000).toBeCloseTo(totalKm(stages), 1);
    expect(new Set(stages.map(({ id }) => id)).size).toBe(stages.length);
    for (const { accommodationId, accommodations, endPoint } of stages) {
      const chosen = accommodations.find(({ id }) => id === accommodationId);
      if (accommodationId) expect(chosen.point).toEqual(endPoint);
    }
  });
  await fc.assert(property, { seed: 2, numRuns: 300 });
  expect(applied.size).toBe(Object.keys(edits).length);
}, 30_000);

it.each([19, 20, 40])('a lodging joins %i candidates, and drops at most the oldest', (count) => {
  const { stages, tape } = threeDays();
  const accommodations = Array.from({ length: count }, (_, n) => inn(at(50), `inn ${n}`));
  const listed = withChanged(stages, { ...stages[0], accommodations });
  const [day] = withLodgingAdded(listed, tape, { stageId: 's1', lodging: inn(at(50)) });
  expect(day.accommodations).toEqual([...accommodations.slice(count < 20 ? 0 : 1), inn(at(50))]);
});

it('finds the nearest place of a winding course with a gap, as a look at every point does', async () => {
  const turns = fc.array(fc.double({ min: -1, max: 1, noNaN: true }), {
    minLength: 300,
    maxLength: 300,
  });
  const property = fc.property(turns, fc.nat(299), (headings, n) => {
    let [lat, lon, heading] = [45, 3, 0];
    const points = headings.map((turn) => {
      heading += turn;
      [lat, lon] = [lat + Math.cos(heading) / 1000, lon + Math.sin(heading) / 1000];
      return { lat, lon };
    });
    const { chunks, end, span } = lineThrough(points);
    const cutM = span[1] >> 1;
    const course = new Course(new Tape(chunks, end), [
      [cutM, span[1]],
      [0, cutM],
    ]);
    const target = { lat: points[n].lat + 0.0003, lon: points[n].lon };
    const leastM = Math.min(...points.map((point) => metresBetween(point, target)));
    // Between two passes, the tie-break may cost a tenth of a metre for each kilometre.
    expect(course.nearest(target, 0).awayM).toBeLessThan(leastM + course.lengthM / 10_000 + 0.1);
  });
  await fc.assert(property, { seed: 1 });
});
