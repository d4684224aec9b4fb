import { fullFormats } from 'ajv-formats/dist/formats.js';

const signed = (bits: number) => [-(2 ** (bits - 1)), 2 ** (bits - 1) - 1] as const;
const unsigned = (bits: number) => [0, 2 ** bits - 1] as const;

/** The least and the greatest value of each integer format. */
export const integerFormats: Record<string, readonly [number, number] | undefined> = {
  int8: signed(8),
  int16: signed(16),
  int32: signed(32),
  int64: signed(64),
  uint8: unsigned(8),
  uint16: unsigned(16),
  uint32: unsigned(32),
  uint64: unsigned(64),
};

/** A number that JavaScript cannot hold travels as a string, with the number's format. */
function integerText(name: string) {
  const bits = Number(/\d+/.exec(name));
  const wrap = name.startsWith('u') ? BigInt.asUintN : BigInt.asIntN;
  return (text: string) => /^-?\d{1,20}$/.test(text) && wrap(bits, BigInt(text)) === BigInt(text);
}

const base64 = (text: string) => text.length % 4 === 0 && /^[a-z\d+/]*={0,2}$/i.test(text);

/** Every format that Pawl knows, with its check of a string. `true` means that there is none. */
export const formats = {
  ...fullFormats,
  ...Object.fromEntries(Object.keys(integerFormats).map((name) => [name, integerText(name)])),
  // The library's own check passes a text of which any one line is valid.
  byte: base64,
  base64,
  base64url: /^[\w-]*={0,2}$/,
  decimal: /^-?\d+(\.\d+)?$/,
  html: true,
  commonmark: true,
} as const;
