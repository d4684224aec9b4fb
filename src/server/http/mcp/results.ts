import type { CallToolResult } from '@modelcontextprotocol/server';
import { v7 } from 'uuid';
import { isObject, type Problem, problem } from '../../../protocol/index.js';
import { isJsonType } from '../../contract/media-types.js';
import { mostAnswerBytes, type RestAnswer } from './dispatch.js';
import type { Tool } from './tools.js';

const texts = (...all: (string | false | undefined)[]) =>
  all.flatMap((text) => (text ? { type: 'text' as const, text } : []));

/** What an agent should do next, where the problem's own detail does not say it. */
function adviceFor({ newId, idSource }: Tool, { code, status, retryAfterSeconds }: Problem) {
  if (code === 'version_mismatch')
    return 'Nothing was changed. Read the record and check that your change is still needed, before you send it with the new version.';
  if (newId && (code === 'already_exists' || code === 'id_taken'))
    return 'Read the record with this id. If it is the one that you meant to create, an earlier call took effect: do not create it again under a new id.';
  if (code === 'invalid_id')
    return `A tool needs the id. Take one from ${idSource}, or use ${v7()}.`;
  if (retryAfterSeconds) return `Wait ${retryAfterSeconds} s, and send the same arguments again.`;
  if (status >= 500) return 'The call may have taken effect. Read the record before you try again.';
  return undefined;
}

export function refusalResult(tool: Tool, found: Problem): CallToolResult {
  const advice = adviceFor(tool, found);
  const structuredContent = { ...found, ...(advice && { advice }) };
  return { isError: true, content: texts(JSON.stringify(structuredContent)), structuredContent };
}

function tooLargeResult(tool: Tool, { headers }: RestAnswer, versionNote?: string): CallToolResult {
  const fact = `The answer has more than ${mostAnswerBytes} bytes, so it is left out.`;
  // An error would invite the agent to repeat a write that has been applied.
  if (tool.endpoint.method !== 'get') {
    const place = !!headers.location && `The record is at ${headers.location}.`;
    return { content: texts(`The call took effect. ${fact}`, versionNote, place) };
  }
  const way = tool.parameters.has('limit') ? 'Pass a lower `limit`.' : 'Ask for less, or use REST.';
  return refusalResult(tool, problem('answer_too_large', `${fact} ${way}`));
}

/** The headers that the contract gives this answer, such as a redirect's `Location`. */
function headersNote({ endpoint }: Tool, { status, headers }: RestAnswer): string {
  const declared = endpoint.successes.find((success) => success.status === status)?.headers ?? [];
  return declared
    .map(({ name }) => [name, headers[name.toLowerCase()]])
    .flatMap(([name, value]) => (value === undefined ? [] : `${name}: ${value}`))
    .join('\n');
}

export function resultOf(tool: Tool, answer: RestAnswer): CallToolResult {
  const { status, headers, text } = answer;
  const type = String(headers['content-type']);
  if (status >= 400) {
    // A hook of the app around the plugin can answer in any form.
    return text && type.startsWith('application/problem+json')
      ? refusalResult(tool, JSON.parse(text))
      : { isError: true, content: texts(`The server answered with status ${status}.`, text) };
  }
  const version = /^"(\d+)"$/.exec(String(headers.etag))?.[1];
  const versionNote = version && `The record is at version ${version}.`;
  if (text === undefined) return tooLargeResult(tool, answer, versionNote);
  const note = headersNote(tool, answer);
  if (text === '') return { content: texts(`Done, with status ${status}.`, versionNote, note) };
  const json = isJsonType(type) ? JSON.parse(text) : undefined;
  return {
    content: texts(text, json?.version === undefined && versionNote, note),
    ...(isObject(json) && { structuredContent: json }),
  };
}
