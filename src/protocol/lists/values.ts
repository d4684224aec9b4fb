import { normalCode, textKey } from './text.js';

/** How a list compares a field. An array is an enum, in its order. */
export type FieldType = keyof typeof valueTypes | readonly string[];

export type ListValue = string | number | boolean;

/** Keys of one type compare with `<` and `===`. */
export type SortKey = ListValue | bigint;

interface ValueType {
  /** Completes "must be …". */
  expected: string;
  /** Gives the normal form of a parameter's text, or undefined if it is none of this type. */
  read(text: string): ListValue | undefined;
  /** The key of a row's value that is not null. A queued write's value may have any form. */
  key(value: unknown): SortKey;
  /** Values are equal only if their texts are, though others share a key. */
  exact?: true;
}

const decimal = /^([+-]?\d{1,60})(?:\.(\d{1,40}))?$/;
const instant = /^[\d-]{10}[T ]([01]\d|2[0-3]):\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/i;

/** The form in which the server serves an instant. */
function normalInstant(value: unknown): string {
  const text = String(value);
  if (text.length === 24 && text[10] === 'T' && text[23] === 'Z') return text;
  return new Date(text.toUpperCase().replace(' ', 'T')).toJSON() ?? text;
}

/** `Date` would take 30 February for a day in March, and PostgreSQL has no year 0. */
const isDate = (text: string) =>
  /^(?!0000)\d{4}-\d\d-\d\d$/.test(text) && !!new Date(text).toJSON()?.startsWith(text);

const text: ValueType = {
  expected: 'text without NUL or broken Unicode',
  read: (text) => (text.isWellFormed() && !text.includes('\0') ? text : undefined),
  key: (value) => textKey(String(value)),
  exact: true,
};

const number = (expected: string, isValid: (value: number) => boolean): ValueType => ({
  expected,
  read: (text) => (/^[\d.e+-]+$/i.test(text) && isValid(Number(text)) ? Number(text) : undefined),
  key: Number,
});

const valueTypes = {
  text,
  code: { ...text, read: (code) => text.read(normalCode(code)) },
  id: {
    expected: 'a UUID',
    read: (text) =>
      /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text) ? text.toLowerCase() : undefined,
    key: (value) => String(value).toLowerCase(),
  },
  integer: number('a whole number', Number.isSafeInteger),
  number: number('a number', Number.isFinite),
  decimal: {
    expected: 'a decimal number, such as 12.50',
    read: (text) => (decimal.test(text) ? text : undefined),
    key(value) {
      const [, whole = '0', fraction = ''] =
        /^([+-]?\d+)(?:\.(\d{0,40}))?/.exec(String(value)) ?? [];
      return BigInt(whole + fraction.padEnd(40, '0'));
    },
  },
  boolean: {
    expected: 'true or false',
    read: (text) => (text === 'true' || text === 'false' ? text === 'true' : undefined),
    key: Boolean,
  },
  date: {
    expected: 'a date, such as 2027-03-01',
    read: (text) => (isDate(text) ? text : undefined),
    key: String,
  },
  instant: {
    expected:
      'an RFC 3339 time with an offset, such as 2027-03-01T10:00:00Z. In a URL, write + as %2B',
    read(text) {
      if (!instant.test(text) || !isDate(text.slice(0, 10))) return undefined;
      const normal = new Date(text.toUpperCase().replace(' ', 'T')).toJSON();
      return normal && isDate(normal.slice(0, 10)) ? normal : undefined;
    },
    key: normalInstant,
  },
} satisfies Record<string, ValueType>;

export const valueTypeOf = (type: FieldType): ValueType =>
  typeof type === 'string'
    ? valueTypes[type]
    : {
        expected: `one of ${type.join(', ')}`,
        read: (text) => (type.includes(text) ? text : undefined),
        key: (value) => type.indexOf(value as string),
      };

/** Whether `.gt` and the like mean something for it. */
export const hasRanges = (type: FieldType) => type !== 'id' && type !== 'boolean';
