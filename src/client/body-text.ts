/** `JSON.stringify` writes NaN and an invalid date as null, which would clear a field. As text they are refused. */
export const bodyText = (body: unknown) =>
  JSON.stringify(body, function (this: Record<string, unknown>, key, value) {
    const isInvalid =
      typeof value === 'number'
        ? !Number.isFinite(value)
        : value === null && this[key] instanceof Date;
    return isInvalid ? String(this[key]) : value;
  });
