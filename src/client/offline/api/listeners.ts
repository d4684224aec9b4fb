/** The app's subscribers. Changes in one run of synchronous code lead to one call of each. */
export class Listeners {
  private readonly listeners = new Set<() => void>();
  private isScheduled = false;

  constructor(private readonly onError: (error: unknown) => void) {}

  /** Returns the function that unsubscribes. */
  add(listener: () => void): () => void {
    // Wrapped, so that one function can be subscribed twice.
    const own = () => listener();
    this.listeners.add(own);
    return () => this.listeners.delete(own);
  }

  notify(): void {
    if (this.isScheduled) return;
    this.isScheduled = true;
    queueMicrotask(() => {
      this.isScheduled = false;
      for (const listener of this.listeners) {
        try {
          listener();
        } catch (error) {
          this.onError(error);
        }
      }
    });
  }
}
