/* Calendar dates are `YYYY-MM-DD`, which compare as text and which `Date` reads as UTC. */

export const dayMs = 86_400_000;

/** The date in UTC at an instant. */
export const dateAt = (utcMs: number) => new Date(utcMs).toISOString().slice(0, 10);

export const addDays = (date: string, days: number) => dateAt(Date.parse(date) + days * dayMs);
