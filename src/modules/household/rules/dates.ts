import { addDays } from 'pawl/protocol';

/** 1 is Monday and 7 is Sunday, as in ISO 8601. */
export const weekdayOf = (date: string) => new Date(date).getUTCDay() || 7;

export const mondayOf = (date: string) => addDays(date, 1 - weekdayOf(date));
