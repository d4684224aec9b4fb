/** A media type without its parameters, in lower case. */
export const essenceOf = (type = '') => (type.split(';', 1)[0] as string).trim().toLowerCase();

export const jsonType = 'application/json';
export const urlEncodedType = 'application/x-www-form-urlencoded';
export const multipartType = 'multipart/form-data';

export const isJsonType = (type: string) => /[/+]json$/.test(essenceOf(type));
export const isXmlType = (type: string) => /[/+]xml$/.test(essenceOf(type));
export const isFormType = (type: string) =>
  [urlEncodedType, multipartType].includes(essenceOf(type));

/** Whether `type` is `range`, or within one such as `image/*`. Both are essences. */
export function isWithin(range: string, type: string): boolean {
  if (range === type) return true;
  const [start = '', end] = range === '*/*' ? ['', ''] : range.split('*');
  return end !== undefined && type.includes('/') && type.startsWith(start) && type.endsWith(end);
}

/** The `Content-Type` of an answer. Only text has a charset. */
export function contentTypeOf(type: string): string {
  if (type.includes('*')) return 'application/octet-stream';
  const isText = type.startsWith('text/') || isJsonType(type) || isXmlType(type);
  return isText && !/;\s*charset=/i.test(type) ? `${type}; charset=utf-8` : type;
}
