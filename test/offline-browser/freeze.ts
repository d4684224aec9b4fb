// This runs in the page.
let isFrozen = false;

// Firefox delivers a channel's messages even during a synchronous request, so they are dropped.
globalThis.BroadcastChannel = class extends BroadcastChannel {
  constructor(name) {
    super(name);
    this.addEventListener('message', (event) => isFrozen && event.stopImmediatePropagation());
  }
};

let openTransactions = 0;
const { transaction } = IDBDatabase.prototype;
IDBDatabase.prototype.transaction = function (...given) {
  const tx = transaction.apply(this, given);
  openTransactions++;
  for (const end of ['complete', 'abort']) tx.addEventListener(end, () => openTransactions--);
  return tx;
};

/**
 * Blocks the tab in a synchronous request. As in a tab that the browser froze, timers and answers
 * wait, and a lock stays held. It starts between transactions, since one would block the other tabs.
 */
export function freezeUntilAnswered(url) {
  setTimeout(() => {
    if (openTransactions > 0) return freezeUntilAnswered(url);
    const request = new XMLHttpRequest();
    request.open('GET', url, false);
    isFrozen = true;
    request.send();
    isFrozen = false;
  }, 100);
}
