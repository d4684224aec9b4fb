import { requestTimeoutMs } from './http.js';

/** How much one request may carry. It halves at each time-out, and doubles at each quick answer. */
export class SizeLimit {
  value: number;

  constructor(
    private readonly least: number,
    private readonly most: number,
  ) {
    this.value = most;
  }

  /** `failed` is the size that was too much, if that is known to be below the limit. */
  shrink(failed = this.value): void {
    this.value = Math.max(this.least, Math.min(this.value, failed) >> 1);
  }

  answeredIn(tookMs: number): void {
    if (tookMs < requestTimeoutMs / 4) this.value = Math.min(this.most, this.value * 2);
  }
}
