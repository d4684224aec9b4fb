// A JavaScript realm with what an app has under Expo SDK 59, React Native 0.89 and Hermes 260318099.

import { readFileSync } from 'node:fs';
import { constants, createContext, runInContext } from 'node:vm';

const members = (owner, names) => names.split(' ').map((name) => `${owner}.${name}`);

/**
 * What V8 has and Hermes has not, going by `include/hermes/VM/NativeFunctions.def` and
 * `lib/InternalJavaScript` in its source. React Native adds an array's `toSorted`.
 */
export const missingBuiltIns = [
  ...'Atomics SharedArrayBuffer WebAssembly Temporal Float16Array'.split(' '),
  ...'DisposableStack AsyncDisposableStack SuppressedError'.split(' '),
  ...'Array.fromAsync Iterator.concat Math.f16round Promise.try RegExp.escape'.split(' '),
  'RegExp.prototype.unicodeSets',
  ...members('JSON', 'rawJSON isRawJSON'),
  ...members('ArrayBuffer.prototype', 'maxByteLength resizable resize'),
  ...members('ArrayBuffer.prototype', 'transfer transferToFixedLength'),
  ...members('DataView.prototype', 'getFloat16 setFloat16'),
  ...members('Map.prototype', 'getOrInsert getOrInsertComputed'),
  ...members('WeakMap.prototype', 'getOrInsert getOrInsertComputed'),
  ...members('Uint8Array', 'fromBase64 fromHex'),
  ...members('Uint8Array.prototype', 'setFromBase64 setFromHex toBase64 toHex'),
  // These are inherited, so they go for every typed array.
  ...members('Uint8Array.prototype', 'toReversed toSorted with'),
  ...members('Intl', 'DisplayNames DurationFormat ListFormat Locale PluralRules'),
  ...members('Intl', 'RelativeTimeFormat Segmenter supportedValuesOf'),
];

/** Node's own stand in for these. A new realm has no other global of Node or of the web. */
const provided = {
  byHermes: 'atob btoa TextDecoder',
  // Libraries/Core and src/private/setup
  byReactNative: `AbortController AbortSignal Blob CustomEvent DOMException Event EventTarget File
    FormData clearInterval clearTimeout console performance queueMicrotask setInterval setTimeout
    structuredClone`,
  // src/winter/runtime.native.ts and virtual/streams.js
  byExpo: `ReadableStream TextDecoderStream TextEncoderStream TransformStream URL URLSearchParams
    WritableStream`,
};

/** React Native's `Headers`, `Request` and `Response` are this very package. */
const whatwgFetch = readFileSync('node_modules/whatwg-fetch/dist/fetch.umd.js', 'utf8');

/** As in `expo/src/winter/fetch`, it takes only these fields from a request. */
function expoFetch({ url, method, headers, signal, redirect, _noBody, _bodyInit }) {
  const body = _noBody ? undefined : _bodyInit;
  return fetch(url, { method, headers: [...headers], signal, redirect, body });
}

function remove(realm, path) {
  const names = path.split('.');
  const name = names.pop();
  let owner = names.reduce((object, part) => object[part], realm);
  while (owner && !Object.hasOwn(owner, name)) owner = Object.getPrototypeOf(owner);
  if (!owner) throw new Error(`${path} is not in V8, so it need not be listed.`);
  delete owner[name];
}

export function createRuntime() {
  const context = createContext(constants.DONT_CONTEXTIFY, {
    codeGeneration: { strings: false, wasm: false },
  });
  const run = (code) => runInContext(code, context);
  const realm = run('globalThis');
  for (const path of missingBuiltIns) remove(realm, path);
  for (const name of Object.values(provided).join(' ').split(/\s+/)) realm[name] = globalThis[name];
  realm.TextEncoder = class {
    encode = (text) => new realm.Uint8Array(new TextEncoder().encode(text));
  };
  realm.window = realm.self = realm;
  run(whatwgFetch);
  realm.fetch = expoFetch;
  return { realm, run };
}
