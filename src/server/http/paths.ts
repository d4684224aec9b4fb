// From OpenAPI's path templates to the router's.

/** The router takes only word characters in a name. */
export const routerName = (name: string) =>
  name.replace(/\W/g, (char) => `_${char.charCodeAt(0)}_`);

/** Text and parameter names in turn, beginning and ending with text. */
const piecesOf = (path: string) => path.split(/\{([^}]+)\}/);

/** A parameter that another follows in its segment ends at the first separator, so no match backtracks. */
function valuePattern(pieces: string[], index: number): string {
  const after = pieces[index + 1] ?? '';
  const isLast = after.includes('/') || index + 2 === pieces.length;
  return isLast ? '[^/]+' : `[^/\\x${after.charCodeAt(0).toString(16)}]+`;
}

export function routeOf(path: string): string {
  const pieces = piecesOf(path);
  const written = pieces.map((piece, index) => {
    if (index % 2 === 0) return piece.replaceAll(':', '::');
    const endsSegment = /^(\/|$)/.test(pieces[index + 1] ?? '');
    const pattern = valuePattern(pieces, index).replace('/', '\\x2f');
    return `:${routerName(piece)}${endsSegment ? '' : `(${pattern})`}`;
  });
  return written.join('');
}

export function patternOf(path: string): RegExp {
  const pieces = piecesOf(path);
  const written = pieces.map((piece, index) =>
    index % 2 === 0 ? RegExp.escape(piece) : valuePattern(pieces, index),
  );
  return new RegExp(`^${written.join('')}$`);
}
