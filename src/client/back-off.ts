const firstMs = 500;
const maxMs = 30_000;

/**
 * The wait after some failures in a row. It doubles each time, with jitter, so that devices do not
 * all retry at once.
 */
export const backOffMs = (failures: number, random = Math.random) =>
  Math.min(firstMs * 2 ** (failures - 1), maxMs) * (0.5 + random() / 2);
