import { dayMs, violation } from 'pawl/protocol';
import { checkStageCount } from './stage.js';

export interface Settings {
  startDate: string | null;
  endDate: string | null;
  maxDistancePerDay: number;
  fatigueFactor: number;
  elevationPenalty: number;
}

export type SettingsPatch = { [Name in keyof Settings]?: Settings[Name] | null };

export const DEFAULT_SETTINGS: Settings = {
  startDate: null,
  endDate: null,
  maxDistancePerDay: 80,
  fatigueFactor: 0.9,
  elevationPenalty: 50,
};

/** The number of days that the dates fix, when both are set. */
export function daysOf({ startDate, endDate }: Settings): number | undefined {
  if (startDate === null || endDate === null) return undefined;
  return (Date.parse(endDate) - Date.parse(startDate)) / dayMs + 1;
}

/** A merge patch, in which null puts a setting back to its default. */
export function patchSettings(current: Settings, patch: SettingsPatch): Settings {
  const patched = <Name extends keyof Settings>(name: Name) =>
    patch[name] === undefined ? current[name] : (patch[name] ?? DEFAULT_SETTINGS[name]);
  const settings = {
    startDate: patched('startDate'),
    endDate: patched('endDate'),
    maxDistancePerDay: patched('maxDistancePerDay'),
    fatigueFactor: patched('fatigueFactor'),
    elevationPenalty: patched('elevationPenalty'),
  };
  for (const name of ['startDate', 'endDate'] as const) checkYear(patch[name], `/${name}`);
  const days = daysOf(settings) ?? 1;
  const pointer = patch.endDate === undefined ? '/startDate' : '/endDate';
  if (days < 1) {
    const detail = `The trip would end (${settings.endDate}) before it starts (${settings.startDate}).`;
    throw violation('dates_reversed', detail, pointer);
  }
  checkStageCount(days, 'Bring the dates closer together.', pointer);
  return settings;
}

/** Keeps every day of the trip within four-digit years, whatever is added to it later. */
function checkYear(date: string | null | undefined, pointer: string): void {
  if (date && (date < '1900' || date >= '3000')) {
    throw violation('date_out_of_range', 'The year must be from 1900 to 2999.', pointer);
  }
}

/** Moving both dates alike, or setting only one, changes no day's ride. */
export function changesPacing(before: Settings, after: Settings): boolean {
  return (
    daysOf(before) !== daysOf(after) ||
    before.maxDistancePerDay !== after.maxDistancePerDay ||
    before.fatigueFactor !== after.fatigueFactor ||
    before.elevationPenalty !== after.elevationPenalty
  );
}
