import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { climbMeter } from '../../src/modules/trips/rules/climb.js';
import { withLodgingAdded } from '../../src/modules/trips/rules/lodging.js';
import { repace } from '../../src/modules/trips/rules/repace.js';
import { schedule } from '../../src/modules/trips/rules/schedule.js';
import {
  changesPacing,
  DEFAULT_SETTINGS,
  patchSettings,
} from '../../src/modules/trips/rules/settings.js';
import { withLabel, withRestDay } from '../../src/modules/trips/rules/stage-edits.js';
import { at, distances, eastward, kmOf, plan, problemOf, totalClimb, totalKm } from './routes.js';

const dates = (days) => ({
  startDate: '2027-06-01',
  endDate: `2027-06-${`${days}`.padStart(2, '0')}`,
});
const ids = (stages) => stages.map(({ id }) => id);

describe('climb', () => {
  it.each([
    ['a clean climb in small steps', [0, 1, 2, 3, 4, 5, 5.5], 5.5],
    ['two climbs', [100, 150, 120, 200], 130],
    ['noise', [10, 12, 10, 12.9, 10, 12], 0],
    ['a climb with a dip under 3 m', [0, 10, 8, 20], 20],
    ['a descent', [50, 40, 42, 30], 0],
  ])('of %s', (_, elevations, expected) => {
    const riseTo = climbMeter();
    expect(elevations.reduce((sum, ele) => sum + riseTo(ele), 0)).toBe(expected);
  });
});

describe('pacing', () => {
  it('makes each day shorter by the fatigue factor, also between two far points', () => {
    const { stages } = plan(eastward(271, { points: 2 }), dates(3));
    expect(distances(stages)).toEqual([100, 90, 81]);
    expect(kmOf(stages[1].endPoint)).toBeCloseTo(190, 3);
    expect(stages[2].startPoint).toEqual(stages[1].endPoint);
    expect(stages.map(({ date }) => date)).toEqual(['2027-06-01', '2027-06-02', '2027-06-03']);
  });

  it('takes the fewest days that keep to the maximum', () => {
    expect(distances(plan(eastward(152)).stages)).toEqual([80, 72]);
    expect(plan(eastward(152.01)).stages).toHaveLength(3);
    expect(distances(plan(eastward(160), { fatigueFactor: 1 }).stages)).toEqual([80, 80]);
  });

  it('charges a kilometre for each elevationPenalty metres of climb', () => {
    const hill = eastward(100, { eleAt: (km) => Math.min(km, 10) * 100 });
    const { stages } = plan(hill, { ...dates(2), fatigueFactor: 1 });
    expect(stages).toMatchObject([
      { distance: 40, elevation: 1000 },
      { distance: 60, elevation: 0 },
    ]);
  });

  it('gives a steep route more days than a flat one', () => {
    expect(plan(eastward(200)).stages).toHaveLength(3);
    expect(plan(eastward(200, { eleAt: (km) => km * 20 })).stages).toHaveLength(5);
  });

  it('leaves a short ride as one stage, however steep', () => {
    const { stages } = plan(eastward(70, { eleAt: (km) => km * 50 }));
    expect(stages).toMatchObject([{ distance: 70, elevation: 3500 }]);
  });

  it('spreads the fall over a long route', () => {
    const days = distances(plan(eastward(3000)).stages);
    expect(days).toHaveLength(70);
    expect(days).toEqual(days.toSorted((a, b) => b - a));
    expect(days.at(-1) / days[0]).toBeCloseTo(0.25, 3);
  });

  it('paces a route of no length', () => {
    expect(distances(plan([at(1), at(1)]).stages)).toEqual([0]);
    expect(distances(plan([at(1), at(1)], dates(3)).stages)).toEqual([0, 0, 0]);
  });

  it('cuts across the date line', () => {
    const route = [
      { lat: 0, lon: 179.5 },
      { lat: 0, lon: -179 },
    ];
    expect(plan(route, { ...dates(2), fatigueFactor: 1 }).stages[0].endPoint.lon).toBeCloseTo(
      -179.75,
    );
  });

  it('refuses more than 500 days', () => {
    const settings = { maxDistancePerDay: 1, fatigueFactor: 1 };
    expect(plan(eastward(500), settings).stages).toHaveLength(500);
    expect(problemOf(() => plan(eastward(501), settings)).code).toBe('too_many_stages');
  });

  it('adds up and keeps to the maximum for any route and settings', async () => {
    const step = fc.record({ km: fc.oneof(fc.nat(60), fc.constant(0.001)), ele: fc.nat(2000) });
    const settings = fc.record({
      maxDistancePerDay: fc.double({ min: 20, max: 300, noNaN: true }),
      fatigueFactor: fc.double({ min: 0.1, max: 1, noNaN: true }),
      elevationPenalty: fc.integer({ min: 10, max: 1000 }),
    });
    const property = fc.property(fc.array(step, { minLength: 2 }), settings, (steps, patch) => {
      let km = 0;
      const route = steps.map((next) => {
        km += next.km;
        return { ...at(km), ele: next.ele };
      });
      const { stages } = plan(route, patch);
      expect(Math.abs(totalKm(stages) - (km - steps[0].km))).toBeLessThan(0.001);
      expect(totalClimb(stages)).toBe(totalClimb(plan(route, dates(1)).stages));
      expect(Math.max(...distances(stages))).toBeLessThanOrEqual(patch.maxDistancePerDay + 1e-9);
      if (stages.length > 1) expect(Math.min(...distances(stages))).toBeGreaterThan(0);
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

describe('re-pacing', () => {
  const again = (trip, stages, patch = {}) =>
    repace(stages, { ...trip, settings: patchSettings(trip.settings, patch) });

  it('keeps ids, labels and rest days by their order', () => {
    const trip = plan(eastward(200));
    const edited = withLabel(withRestDay(trip.stages, 's1', 'rest'), 's2', 'Coast');
    const longer = again(trip, edited, { maxDistancePerDay: 60 });
    expect(ids(longer)).toEqual(['s1', 'rest', 's2', 's3', 's4']);
    expect(longer[2].label).toBe('Coast');
    expect(ids(again(trip, edited, { maxDistancePerDay: 120 }))).toEqual(['s1', 'rest', 's2']);
  });

  it('counts rest days among the days of the dates', () => {
    const trip = plan(eastward(200));
    const edited = withRestDay(trip.stages, 's1', 'rest');
    expect(ids(again(trip, edited, dates(3)))).toEqual(['s1', 'rest', 's2']);
    expect(ids(again(trip, edited, dates(2)))).toEqual(['s1', 's2']);
  });

  describe('with lodging', () => {
    const booked = (stageId, km) => {
      const trip = plan(eastward(200), { fatigueFactor: 1, maxDistancePerDay: 110 });
      const lodging = { id: 'inn', name: 'Inn', address: null, point: at(km, 1) };
      return { trip, stages: withLodgingAdded(trip.stages, trip.tape, { stageId, lodging }) };
    };

    it('ends a day at it when it is within reach', () => {
      const { trip, stages } = booked('s1', 95);
      expect(again(trip, stages)).toMatchObject([
        { distance: 95, accommodationId: 'inn', endPoint: at(95, 1) },
        { distance: 105, startPoint: at(95, 1) },
      ]);
    });

    it('hands it to the day that now ends there', () => {
      const { trip, stages } = booked('s2', 200);
      const paced = again(trip, stages, { maxDistancePerDay: 50 });
      expect(paced.map((stage) => stage.accommodationId)).toEqual([null, null, null, 'inn']);
      expect(paced.map((stage) => stage.accommodations.length)).toEqual([0, 0, 0, 1]);
    });

    it.each([
      ['is out of reach', 80, 130],
      ['would break the maximum', 95, 100],
    ])('keeps it only as a candidate when it %s', (_, km, maxDistancePerDay) => {
      const { trip, stages } = booked('s1', km);
      const [first] = again(trip, stages, { maxDistancePerDay });
      expect(first).toMatchObject({ distance: 100, accommodationId: null, accommodations: [{}] });
    });
  });
});

describe('settings', () => {
  const dated = patchSettings(DEFAULT_SETTINGS, dates(3));

  it('go back to their defaults on null', () => {
    const patch = { fatigueFactor: null, startDate: null, endDate: null };
    expect(patchSettings({ ...dated, fatigueFactor: 1 }, patch)).toEqual(DEFAULT_SETTINGS);
  });

  it.each([
    [{ endDate: '2027-05-31' }, 'dates_reversed'],
    [{ endDate: '2030-01-01' }, 'too_many_stages'],
    [{ startDate: '9999-12-31', endDate: null }, 'date_out_of_range'],
  ])('refuse %o', (patch, code) => {
    expect(problemOf(() => patchSettings(dated, patch)).code).toBe(code);
  });

  it('re-pace only when the ride changes', () => {
    const changes = (from, patch) => changesPacing(from, patchSettings(from, patch));
    expect(changes(DEFAULT_SETTINGS, { startDate: '2027-06-01' })).toBe(false);
    expect(changes(dated, { startDate: '2027-07-01', endDate: '2027-07-03' })).toBe(false);
    expect(changes(dated, { endDate: '2027-06-04' })).toBe(true);
    expect(changes(dated, { elevationPenalty: 60 })).toBe(true);
  });

  it('date the days back from an end date alone, and move the end date with the days', () => {
    const { stages } = plan(eastward(100), { endDate: '2028-03-01' });
    expect(stages.map(({ date }) => date)).toEqual(['2028-02-29', '2028-03-01']);
    expect(schedule(dated, stages).endDate).toBe('2027-06-02');
  });
});
