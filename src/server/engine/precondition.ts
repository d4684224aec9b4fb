import {
  type IfMatch,
  type Problem,
  parseIfMatch,
  problem,
  versionTag,
} from '../../protocol/index.js';

export const isProblem = (ifMatch: IfMatch | Problem | undefined): ifMatch is Problem =>
  typeof ifMatch === 'object' && 'code' in ifMatch;

export function readIfMatch(
  header: string | undefined,
  guarded: boolean,
): IfMatch | Problem | undefined {
  if (header === undefined) {
    if (!guarded) return undefined;
    return problem(
      'precondition_required',
      'Send the version that you last read, in quotes, such as If-Match: "7".',
    );
  }
  return (
    parseIfMatch(header) ??
    problem(
      'invalid_if_match',
      'If-Match takes a version in double quotes, such as If-Match: "7", a list of those, or *.',
    )
  );
}

/** What `If-Match` has against a target at `version`, if anything. */
export function preconditionProblem(
  ifMatch: IfMatch | Problem | undefined,
  version: number | undefined,
): Problem | undefined {
  if (ifMatch === undefined || isProblem(ifMatch)) return ifMatch;
  if (version === undefined) {
    return problem(
      'unversioned_target',
      'This target has no version to compare. Leave out If-Match.',
    );
  }
  if (ifMatch === '*' || ifMatch.strong.includes(String(version))) return undefined;
  const detail =
    ifMatch.strong.length === 0
      ? `A weak tag (W/) never matches; a proxy may have weakened the ETag. Send the body's version as a strong tag. The current one is ${versionTag(version)}.`
      : `The current version is ${version}. Read the record again and redo the change.`;
  return problem('version_mismatch', detail, { currentVersion: version });
}

export const readIfNoneMatch = (header: string | undefined): IfMatch | Problem | undefined =>
  header === undefined
    ? undefined
    : (parseIfMatch(header) ??
      problem('bad_request', 'If-None-Match takes *, a tag in double quotes, or a list of tags.'));

/**
 * What a write's `If-None-Match` has against its target, if anything (RFC 9110, section 13.1.2).
 * The target is null if it does not exist yet, and undefined if the operation has none.
 */
export function noneMatchProblem(
  tags: IfMatch | Problem | undefined,
  target: { version?: number } | null | undefined,
): Problem | undefined {
  if (tags === undefined || isProblem(tags)) return tags;
  if (target === null) return undefined;
  const currentVersion = target?.version;
  if (!target || (tags !== '*' && currentVersion === undefined))
    return problem(
      'unversioned_target',
      'This target has no version to compare. Leave out If-None-Match.',
    );
  if (tags !== '*' && ![...tags.strong, ...tags.weak].includes(String(currentVersion)))
    return undefined;
  const detail =
    tags === '*' ? 'The record exists.' : `The record is at version ${currentVersion}.`;
  return problem('precondition_failed', `${detail} If-None-Match rules that out.`, {
    currentVersion,
  });
}
