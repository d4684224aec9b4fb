export type Release = () => void;

interface Waiter {
  amount: number;
  grant(release: Release): void;
}

/**
 * Divides something scarce, such as connections or bytes, between tenants. A tenant gets more only
 * while it holds less than is still free: of 9 connections the first tenant can take 5, a second 2
 * and a third 1. So one tenant always leaves room for the others.
 */
export class Shares {
  used = 0;
  private readonly held = new Map<string, number>();
  /** A tenant that has just been served moves to the end. */
  private readonly queues = new Map<string, Set<Waiter>>();

  constructor(private readonly total: number) {}

  hasRoom(tenant: string): boolean {
    return (this.held.get(tenant) ?? 0) < this.total - this.used;
  }

  /** Takes `amount` whether or not there is room. A second call of the release does nothing. */
  take(tenant: string, amount = 1): Release {
    let left = amount;
    this.add(tenant, amount);
    return () => {
      this.add(tenant, -left);
      left = 0;
      if (this.queues.size > 0) this.serveWaiters();
    };
  }

  tryTake(tenant: string, amount = 1): Release | undefined {
    return this.hasRoom(tenant) ? this.take(tenant, amount) : undefined;
  }

  /** Waits for room, and gives undefined if there is none within `timeoutMs`. */
  async wait(tenant: string, timeoutMs: number, amount = 1): Promise<Release | undefined> {
    if (this.hasRoom(tenant)) return this.take(tenant, amount);
    const queue = this.queues.get(tenant) ?? new Set();
    this.queues.set(tenant, queue);
    return new Promise((resolve) => {
      const timer = setTimeout(() => {
        queue.delete(waiter);
        if (queue.size === 0) this.queues.delete(tenant);
        resolve(undefined);
      }, timeoutMs);
      const grant = (release: Release) => {
        clearTimeout(timer);
        resolve(release);
      };
      const waiter = { amount, grant };
      queue.add(waiter);
    });
  }

  private add(tenant: string, amount: number): void {
    const held = (this.held.get(tenant) ?? 0) + amount;
    this.used += amount;
    if (held > 0) this.held.set(tenant, held);
    else this.held.delete(tenant);
  }

  private serveWaiters(): void {
    for (const [tenant, queue] of this.queues) {
      if (this.used >= this.total) return;
      if (!this.hasRoom(tenant)) continue;
      const waiter = queue.values().next().value as Waiter;
      queue.delete(waiter);
      this.queues.delete(tenant);
      if (queue.size > 0) this.queues.set(tenant, queue);
      waiter.grant(this.take(tenant, waiter.amount));
    }
  }
}
