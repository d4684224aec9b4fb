import { addDays } from 'pawl/protocol';
import type { Settings } from './settings.js';
import { samePlace } from './sphere.js';
import { type Day, isRiding, type Weather } from './stage.js';

type Dates = Pick<Settings, 'startDate' | 'endDate'>;

/**
 * Completes any edit with what follows from the order of the days: their numbers and dates, where
 * the rest days are spent, and the end date. A forecast for another day or place is dropped.
 */
export function schedule<S extends Day>({ startDate, endDate }: Dates, days: readonly S[]) {
  const firstDate = startDate ?? (endDate && addDays(endDate, 1 - days.length));
  let place = days.find(isRiding)?.startPoint;
  const stages = days.map((day, index): S => {
    const endPoint = day.isRestDay && place ? place : day.endPoint;
    const startPoint = day.isRestDay ? endPoint : day.startPoint;
    const date = firstDate && addDays(firstDate, index);
    place = endPoint;
    const weather = isForecastFor({ date, endPoint }, day.weather) ? day.weather : null;
    return { ...day, dayNumber: index + 1, date, startPoint, endPoint, weather };
  });
  return { stages, endDate: endDate && (stages.at(-1)?.date ?? endDate) };
}

export const isForecastFor = (day: Pick<Day, 'date' | 'endPoint'>, weather: Weather | null) =>
  weather?.date === day.date && samePlace(weather.point, day.endPoint);
