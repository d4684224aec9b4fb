import { addDays, dateAt } from 'pawl/protocol';
import { defineJob, runJob } from 'pawl/server';
import { type Trip, trips } from '../kinds.js';
import { isForecastFor } from '../rules/schedule.js';
import type { Weather } from '../rules/stage.js';
import { type ServiceOptions, ServiceRefusal } from '../services/ask-service.js';
import { FORECAST_DAYS, forecast } from '../services/forecaster.js';

/** With `dueOn` it is that day's refresh of all forecasts; without, it fetches the missing ones. */
export const fetchWeather = defineJob<{ tripId: string; dueOn?: string }>('trips.weather');

/** It asks for up to 16 days, one after the other, and each answer may take 10 s. */
const TIMEOUT_MS = 180_000;

/** Tomorrow while a coming day is within the horizon, or else the day when the first will be. */
function nextRefresh({ stages }: Trip, today: string): string | null {
  const coming = stages.find(({ date }) => date && date > today)?.date;
  if (!coming) return null;
  const inReach = addDays(coming, 1 - FORECAST_DAYS);
  return inReach > today ? inReach : addDays(today, 1);
}

export const weatherJob = (forecaster: ServiceOptions) =>
  runJob(
    fetchWeather,
    async ({ tripId, dueOn }, { load, write, signal, log }) => {
      const seen = await load(trips.find(tripId));
      if (!seen || (dueOn && dueOn !== seen.weatherDueOn)) return;
      // A refresh counts from its own day, even if this clock is behind the database's.
      const clockDay = dateAt(Date.now());
      const today = dueOn && dueOn > clockDay ? dueOn : clockDay;
      const horizon = addDays(today, FORECAST_DAYS);
      const found: Weather[] = [];
      for (const { date, endPoint, weather } of seen.stages) {
        if (!date || date < today || date >= horizon || (weather && !dueOn)) continue;
        try {
          const answer = await forecast({ ...forecaster, signal }, endPoint, date);
          if (answer) found.push(answer);
        } catch (error) {
          if (!(error instanceof ServiceRefusal)) throw error;
          // It would refuse the other days too. The next daily refresh asks again.
          log.warn(`${error.message} The trip's forecasts stay as they are.`);
          break;
        }
      }
      await write({
        name: 'fetchWeather',
        locks: trips.find(tripId),
        apply(trip, unit) {
          if (!trip) return undefined;
          // A day that has moved since gets nothing here: the edit that moved it queued its own job.
          const stages = trip.stages.map((stage) => {
            const weather = found.find((answer) => isForecastFor(stage, answer));
            return weather ? { ...stage, weather } : stage;
          });
          const weatherDueOn = nextRefresh(trip, today);
          if (weatherDueOn && weatherDueOn !== trip.weatherDueOn) {
            const runAt = `${weatherDueOn}T00:00:00.000Z`;
            unit.enqueue(fetchWeather, { tripId, dueOn: weatherDueOn }, { runAt });
          }
          return { ...trip, stages, weatherDueOn };
        },
      });
    },
    { timeoutMs: TIMEOUT_MS },
  );
