import { realSchedule, type Schedule } from '../../timers.js';

export interface Clock {
  /** The device's own time, which may be wrong and may jump. */
  wallMs(): number;
  /** Never goes back, but restarts with the process and may stand still during sleep. */
  monotonicMs(): number;
  schedule: Schedule;
}

export const realClock: Clock = {
  wallMs: () => Date.now(),
  monotonicMs: () => performance.now(),
  schedule: realSchedule,
};

/** A reading of the wall clock, with the estimate of the server's time at that moment. */
export type TimeMark = [wallMs: number, serverMs: number];

const driftMs = 1000;

/**
 * Estimates the server's time: that of the last sync, plus the time since by whichever of the two
 * clocks has advanced more. So neither sleep nor turning the clock back stops it.
 */
export class ServerTime {
  private base = { wallMs: 0, monotonicMs: 0, serverMs: 0 };

  constructor(private readonly clock: Clock) {
    this.set(0);
  }

  private set(serverMs: number): void {
    this.base = { wallMs: this.clock.wallMs(), monotonicMs: this.clock.monotonicMs(), serverMs };
  }

  nowMs(): number {
    const byWall = this.clock.wallMs() - this.base.wallMs;
    const byMonotonic = this.clock.monotonicMs() - this.base.monotonicMs;
    if (Math.abs(byWall - byMonotonic) < driftMs)
      return Math.floor(this.base.serverMs + byMonotonic);
    this.set(this.base.serverMs + Math.max(byWall, byMonotonic));
    return Math.floor(this.base.serverMs);
  }

  mark(serverMs = this.nowMs()): TimeMark {
    return [this.clock.wallMs(), serverMs];
  }

  /** Continues from a stored mark. Only a mark from a sync may move the time back. */
  adopt([wallMs, serverMs]: TimeMark, synced: boolean): void {
    const estimateMs = serverMs + Math.max(0, this.clock.wallMs() - wallMs);
    if (synced || estimateMs > this.nowMs() + driftMs) this.set(estimateMs);
  }
}
