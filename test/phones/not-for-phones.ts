// Shows that the check of the client's source can fail. It never runs.

export const uses = [
  crypto.subtle,
  localStorage,
  globalThis.document,
  new BroadcastChannel(''),
  new Intl.Segmenter(),
  new Uint8Array().toSorted(),
  new Map().getOrInsert(1, 2),
  Array.fromAsync([]),
  /[\p{L}--a]/v,
];
