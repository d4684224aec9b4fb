// JavaScript rounds an integer past 2^53 as it parses it. Here such a one becomes Infinity, which
// no schema allows, so the validator refuses it and names its field.

const longInteger = /^[+-]?\d{16,}$/;

function isRounded(literal: string): boolean {
  if (!longInteger.test(literal)) return false;
  const number = Number(literal);
  return !Number.isSafeInteger(number) && String(number) !== literal;
}

export const exactNumber = (literal: string) => (isRounded(literal) ? Infinity : Number(literal));

const [quote, backslash] = [0x22, 0x5c];
const isDigit = (code: number) => code >= 0x30 && code <= 0x39;
const inNumber = (code: number) =>
  isDigit(code) || code === 0x2e || code === 0x2d || code === 0x2b || (code | 0x20) === 0x65;

/** Strings are skipped. The length stays, so that a syntax error names the right position. */
function withoutRounded(json: string): string {
  let [made, copied] = ['', 0];
  for (let at = 0; at < json.length; at++) {
    const code = json.charCodeAt(at);
    if (code === quote) {
      for (at++; at < json.length && json.charCodeAt(at) !== quote; at++)
        if (json.charCodeAt(at) === backslash) at++;
    } else if (isDigit(code)) {
      const start = at;
      while (inNumber(json.charCodeAt(at + 1))) at++;
      if (at - start < 15 || code === 0x30 || !isRounded(json.slice(start, at + 1))) continue;
      made += json.slice(copied, start) + '1e999'.padEnd(at + 1 - start);
      copied = at + 1;
    }
  }
  return made + json.slice(copied);
}

/** Few texts have 16 digits in a row that are no fraction, and only those are searched. */
export const parseJson = (json: string): unknown =>
  JSON.parse(/(?:^|[^\d.])\d{16}/.test(json) ? withoutRounded(json) : json);
