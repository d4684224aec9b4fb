import { afterAll, vi } from 'vitest';

// The worker's next file must not inherit what this one has replaced.
afterAll(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
  vi.unstubAllEnvs();
});
