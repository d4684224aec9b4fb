/**
 * The `If-Match` tag of a record with a pending edit. The server has not set that edit's version
 * yet, so the tag names the edit, and the next guarded write is sent with `after` in its place.
 */
export const afterTag = (mutationId: string) => `"after:${mutationId}"`;

/** Returns the mutation id in an `afterTag`, and undefined for any other tag. */
export const parseAfterTag = (tag: string) => /^"after:([\da-f-]{36})"$/.exec(tag)?.[1];
