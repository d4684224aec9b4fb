import type { PgColumn } from 'drizzle-orm/pg-core';

/** Says why a column cannot hold a value as it is. */
export type ColumnCheck = (value: unknown) => string | undefined;

/** PostgreSQL would round such a number, and the answer and the trail would differ from what is stored. */
function numericCheck(precision: number | undefined, scale: number): ColumnCheck {
  return (value) => {
    const [, whole, fraction = ''] =
      /^[+-]?(?=\.?\d)0*(\d*)(?:\.(\d*?)0*)?$/.exec(String(value).slice(0, 1100)) ?? [];
    if (whole === undefined) return 'must be a decimal number';
    if (precision === undefined) return undefined;
    if (fraction.length > scale) return `must have at most ${scale} decimals`;
    return whole.length > precision - scale
      ? `must be below ${10 ** (precision - scale)}`
      : undefined;
  };
}

/** For the column types that have a size. */
export function columnCheckOf(column: PgColumn): ColumnCheck | undefined {
  const [, type, size, scale = 0] =
    /^(numeric|varchar|char)(?:\((\d+)(?:, ?(\d+))?\))?$/.exec(column.getSQLType()) ?? [];
  if (type === 'numeric') return numericCheck(size ? Number(size) : undefined, Number(scale));
  if (!size) return undefined;
  return (value) =>
    [...String(value)].length > Number(size) ? `must have at most ${size} characters` : undefined;
}
