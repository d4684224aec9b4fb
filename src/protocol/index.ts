export * from './caps.js';
export * from './events.js';
export * from './freeze.js';
export * from './ids.js';
export * from './merge-patch.js';
export * from './problems.js';
export * from './sync.js';
export * from './version-tags.js';
