// `pawl/checks`: what a generated checks.ts imports. An app has no need to.

export { sameJson } from '../merge-patch.js';
export { formats } from './formats.js';
export { keywordChecks } from './keywords.js';
export { compilePattern } from './patterns.js';
export { type Check, createCheck } from './queued-write.js';
export { backReference } from './schema.js';
export { shapeOf } from './shape.js';
export { jsonDecoder, textDecoder } from './text-values.js';

/** JSON Schema counts a text's length in code points. */
export const textLength = (text: string) => [...text].length;
