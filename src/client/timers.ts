/**
 * Runs `callback` after `delayMs`, and returns the function that cancels it. Tests pass a virtual
 * one.
 */
export type Schedule = (callback: () => void, delayMs: number) => () => void;

export const realSchedule: Schedule = (callback, delayMs) => {
  const timer = setTimeout(callback, delayMs);
  return () => clearTimeout(timer);
};
